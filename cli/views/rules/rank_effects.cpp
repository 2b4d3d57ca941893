#include "cli/views/rules/rank_effects.hpp"

#include <cstdint>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/entries/changes.hpp"

namespace perksim::cli {
namespace {

struct RankPayout {
  std::string_view singular;
  std::string_view plural;
  std::int64_t amount;
};

std::vector<RankPayout> payouts_of_rank(const Entry& entry, Rank rank) {
  std::vector<RankPayout> payouts{{"reroll", "rerolls", entry.payout(RuleChange::Rule::rerolls)},
                                  {"banish", "banishes", entry.payout(RuleChange::Rule::banishes)},
                                  {"point", "points", entry.points_paid_by(rank)}};
  std::erase_if(payouts, [](const RankPayout& payout) { return payout.amount == 0; });
  return payouts;
}

bool is_paid_out(const RuleChange& change) {
  using enum RuleChange::Rule;
  return change.rule == rerolls || change.rule == banishes || change.rule == points;
}

}  // namespace

std::vector<std::string> ids_of_entries(const Design& design, std::span<const EntryIndex> entries) {
  std::vector<std::string> ids;
  ids.reserve(entries.size());
  for (const EntryIndex entry : entries) ids.push_back(design.entries[entry].id);
  return ids;
}

std::string change_text(const RuleChange& change) {
  return change.path + " " + amount_text(change);
}

std::string payout_text(const Entry& entry, Rank rank) {
  std::vector<std::string> paid;
  for (const RankPayout& payout : payouts_of_rank(entry, rank)) {
    paid.push_back(count_of(payout.amount, payout.singular, payout.plural));
  }
  return paid.empty() ? "" : join_with_and(paid);
}

std::vector<std::string> rank_effects(const Design& design, const Entry& entry, Rank rank) {
  std::vector<std::string> effects;
  if (rank == 1 && !entry.replaces.empty()) {
    effects.push_back("replaces " + join_with_and(ids_of_entries(design, entry.replaces)));
  }
  std::vector<std::string> changes;
  for (const RuleChange& change : entry.changes) {
    if (!is_paid_out(change)) changes.push_back(change_text(change));
  }
  if (!changes.empty()) effects.push_back("changes " + join(changes, ", "));
  if (const std::string paid = payout_text(entry, rank); !paid.empty()) {
    effects.push_back("pays " + paid);
  }
  return effects;
}

void add_rank_effects(JsonValue& json, const Design& design, const Entry& entry, Rank rank) {
  if (rank == 1 && !entry.replaces.empty()) {
    json.add("replaces", JsonValue::list(ids_of_entries(design, entry.replaces)));
  }
  JsonValue::Object changes;
  for (const RuleChange& change : entry.changes) {
    if (!is_paid_out(change)) changes.emplace_back(change.path, amount_text(change));
  }
  if (!changes.empty()) json.add("changes", std::move(changes));
  JsonValue::Object paid;
  for (const RankPayout& payout : payouts_of_rank(entry, rank)) {
    paid.emplace_back(payout.plural, payout.amount);
  }
  if (!paid.empty()) json.add("pays", std::move(paid));
}

}  // namespace perksim::cli
