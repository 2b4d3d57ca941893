#include "cli/views/common/design_text.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The player's few strongest likes or, if it has none, its dislikes.
std::string taste_in_words(const Design& design, const Player& player) {
  std::vector<std::pair<double, std::string>> named;
  named.reserve(player.tags.size() + player.entries.size());
  for (const auto& tag : player.tags)
    named.emplace_back(tag.appeal, "#" + design.tags[tag.of].text);
  for (const auto& entry : player.entries)
    named.emplace_back(entry.appeal, design.entries[entry.of].id);
  const bool likes = std::ranges::any_of(named, [](const auto& one) { return one.first > 1; });
  std::erase_if(named, [&](const auto& one) { return likes ? one.first <= 1 : one.first == 1; });
  if (named.empty()) return "likes everything alike";
  std::ranges::stable_sort(named, {},
                           [&](const auto& one) { return likes ? -one.first : one.first; });

  constexpr std::size_t most = 3;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(named.size(), most); ++i) names.push_back(named[i].second);
  if (named.size() > most) names.push_back(with_commas(named.size() - most) + " more");
  return (likes ? "likes " : "dislikes ") + join_with_and(names);
}

}  // namespace

const std::string& entry_name(const Entry& entry) {
  return entry.name.empty() ? entry.id : entry.name;
}

bool has_distinct_name(const Entry& entry) { return fold(entry_name(entry)) != fold(entry.id); }

std::string id_at_rank(const Entry& entry, Rank rank) {
  return rank > 1 ? fmt::format("{}:{}", entry.id, rank) : entry.id;
}

std::string replaced_text(const Design& design, EntryIndex replaced) {
  std::vector<std::string> successors;
  for (const Entry& entry : design.entries) {
    if (std::ranges::binary_search(entry.replaces, replaced)) successors.push_back(entry.id);
  }
  return successors.size() == 1 ? "replaced by " + successors.front() : "replaced";
}

JsonValue guarantee_counts_json(const Design& design, std::span<const int> counts) {
  JsonValue json = JsonValue::object();
  for (std::size_t index = 0; index < counts.size(); ++index) {
    json.add(design.rarities[design.pity->guarantees[index].rarity].id, counts[index]);
  }
  return json;
}

std::string why_dead(const Design& design, const ShownCard& shown) {
  const Entry& upgrade = design.entries[shown.card.upgrade];
  switch (shown.dead) {
    case DeadCause::requirement: return "needs " + describe(upgrade.requirement);
    case DeadCause::slot: return "its slot is full";
    case DeadCause::level:
      return shown.is_past ? fmt::format("only until level {}", upgrade.until_level)
                           : fmt::format("needs level {}", upgrade.min_level);
    case DeadCause::replaced: return replaced_text(design, shown.card.upgrade);
    default: return std::string(dead_cause_names[static_cast<std::size_t>(shown.dead)]);
  }
}

std::string player_habit(const Design& design, Policy policy) {
  switch (policy.kind) {
    case Policy::Kind::random: return "picks at random";
    case Policy::Kind::synergy: return "goes for tags that it owns";
    case Policy::Kind::greedy: return "goes for the highest value";
    case Policy::Kind::build: return "aims for that build";
    case Policy::Kind::taste: break;
  }
  return taste_in_words(design, design.players[policy.player]);
}

Style rarity_style(RarityIndex rarity) {
  constexpr std::array styles{Style::plain,   Style::good,    Style::blue,
                              Style::magenta, Style::warning, Style::cyan};
  return rarity == none ? Style::plain : styles[std::min<std::size_t>(rarity, styles.size() - 1)];
}

Text rarity_text(const Design& design, RarityIndex rarity) {
  return rarity == none ? faint("fallback")
                        : Text(design.rarities[rarity].id, rarity_style(rarity));
}

Badge rarity_badge(const Design& design, RarityIndex rarity) {
  return {rarity_text(design, rarity).unstyled(),
          rarity == none ? Colour{Colour::Kind::muted} : Colour{Colour::Kind::tier, rarity}};
}

Text rarities_text(const Design& design, const Entry& upgrade) {
  const auto& rarities = upgrade.rarities;
  if (rarities.size() < 2) return rarity_text(design, rarities.empty() ? none : rarities.front());
  return rarity_text(design, rarities.front()) + (rarities.size() == 2 ? " or " : " to ") +
         rarity_text(design, rarities.back());
}

std::string rare_card(const Design& design) {
  if (design.rare_tier == none) return "rare card";
  const bool is_last = design.rare_tier + 1 == design.rarities.size();
  const std::string& id = design.rarities[design.rare_tier].id;
  const bool is_number = id.find_first_not_of("0123456789") == std::string::npos;
  if (is_number) return "card of rarity " + id + (is_last ? "" : " or better");
  return is_last ? id + " card" : "card that is " + id + " or better";
}

}  // namespace perksim::cli
