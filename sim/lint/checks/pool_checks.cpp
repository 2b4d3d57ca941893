#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// `its source "boss"` or `its sources "boss", "elite"`.
template <class Items, class Indices>
std::string named(std::string_view one, std::string_view many, const Items& items,
                  const Indices& indices) {
  std::vector<std::string> ids;
  ids.reserve(indices.size());
  for (const auto index : indices) ids.push_back(in_quotes(items[index].id));
  return fmt::format("its {} {}", ids.size() == 1 ? one : many, join(ids, ", "));
}

void report_never_offered(Inquiry& inquiry, EntryIndex upgrade) {
  const Design& design = inquiry.design();
  const Entry& entry = design.entries[upgrade];
  const auto report = [&](const std::string& reason, std::string hint) -> Finding& {
    return inquiry.report(codes::never_offered, upgrade, {},
                          fmt::format("{} is never offered: {}", in_quotes(entry.id), reason),
                          std::move(hint));
  };
  const auto wins = [&](SourceIndex source) { return inquiry.facts().levels_won(source) > 0; };
  if (!entry.fallback && !entry.is_drawn()) {
    report("its weight is 0", "if that is not meant, give it a weight").severity = Severity::note;
  } else if (!entry.sources.empty() && std::ranges::none_of(entry.sources, wins)) {
    report(fmt::format("no level from 1 to {} goes to {}", design.levels,
                       named("source", "sources", design.sources, entry.sources)),
           "check the levels that it covers; where several sources cover one, the last wins");
  } else {
    report(fmt::format("the odds of {} are 0 {}",
                       named("rarity", "rarities", design.rarities, entry.rarities),
                       entry.sources.empty()
                           ? "at every level"
                           : "in " + named("source", "sources", design.sources, entry.sources)),
           "give that rarity odds, or set this upgrade's weight to 0 if it is meant to stay out");
  }
}

/// Whether only some sources offer an upgrade, and they do.
bool is_confined(const Facts& facts, EntryIndex upgrade) {
  const Entry& entry = facts.design().entries[upgrade];
  return !entry.sources.empty() && !entry.damaged && facts.is_on_offer(upgrade);
}

/// No fewer than the levels at which some confined upgrade can be picked.
std::int64_t levels_of_confined(const Facts& facts) {
  const Design& design = facts.design();
  std::set<SourceIndex> sources;
  for (EntryIndex upgrade = 0; upgrade < design.upgrade_count; ++upgrade) {
    const auto& own = design.entries[upgrade].sources;
    if (is_confined(facts, upgrade)) sources.insert(own.begin(), own.end());
  }
  std::int64_t levels = 0;
  for (const SourceIndex source : sources) levels += facts.levels_won(source);
  return levels;
}

/// An upper bound on the picks of one run. Upgrades are put in groups of which only so many can be
/// owned, and each group counts with its deepest members.
class PickCount {
 public:
  enum class Among : std::uint8_t { all, those_of_every_source };

  PickCount(const Facts& facts, Among among)
      : design_(facts.design()), left_(design_.entries.size()) {
    for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
      // One that is kept out by mistake has a finding of its own, so it counts.
      const bool is_starter = facts.start(upgrade) > 0 && !facts.is_on_offer(upgrade);
      const Entry& entry = design_.entries[upgrade];
      if (among == Among::those_of_every_source && is_confined(facts, upgrade)) continue;
      if (entry.damaged || (entry.is_drawn() && !is_starter)) {
        left_[upgrade] = std::max(0, facts.limit(upgrade) - facts.start(upgrade));
      }
    }
    for (const StartingRank& owned : design_.start) picks_ += std::exchange(left_[owned.entry], 0);
    count_slots(facts);
    count_shared_names();
    count_rivals();
    picks_ += std::accumulate(left_.begin(), left_.end(), std::int64_t{0});
  }

  std::int64_t picks() const { return picks_; }

 private:
  void count_group(const std::vector<EntryIndex>& members, std::int64_t room) {
    std::vector<Rank> ranks;
    ranks.reserve(members.size());
    for (const EntryIndex member : members) ranks.push_back(std::exchange(left_[member], 0));
    std::ranges::sort(ranks, std::greater{});
    const auto end = ranks.begin() + std::clamp<std::int64_t>(room, 0, std::ssize(ranks));
    picks_ += std::accumulate(ranks.begin(), end, std::int64_t{0});
  }

  void count_slots(const Facts& facts) {
    std::vector<std::vector<EntryIndex>> members(design_.slots.size());
    std::vector<int> taken(design_.slots.size());
    for (EntryIndex entry = 0; entry < design_.entry_count(); ++entry) {
      const SlotIndex slot = design_.entries[entry].slot;
      if (slot == none || design_.entries[entry].damaged) continue;
      if (facts.start(entry) > 0) ++taken[slot];
      if (left_[entry] > 0) members[slot].push_back(entry);
    }
    for (SlotIndex slot = 0; slot < members.size(); ++slot) {
      const int room = design_.slots[slot].capacity - taken[slot];
      if (std::ssize(members[slot]) > room) count_group(members[slot], room);
    }
  }

  /// Those that provide a name and exclude it.
  void count_shared_names() {
    std::vector<std::vector<EntryIndex>> members(design_.names.size());
    for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
      for (const Exclusion& exclusion : design_.entries[upgrade].excludes) {
        if (std::ranges::binary_search(design_.names[exclusion.name].holders, upgrade)) {
          members[exclusion.name].push_back(upgrade);
        }
      }
    }
    for (const auto& group : members) count_group(group, 1);
  }

  /// Those that all exclude each other by id, gathered greedily.
  void count_rivals() {
    std::vector<std::vector<EntryIndex>> rivals(design_.upgrade_count);
    for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
      for (const Exclusion& exclusion : design_.entries[upgrade].excludes) {
        if (exclusion.name >= design_.upgrade_count || exclusion.name == upgrade) continue;
        rivals[upgrade].push_back(exclusion.name);
        rivals[exclusion.name].push_back(upgrade);
      }
    }
    for (auto& list : rivals) std::ranges::sort(list);
    for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
      if (left_[upgrade] == 0 || rivals[upgrade].empty()) continue;
      std::vector<EntryIndex> group{upgrade};
      for (const EntryIndex rival : rivals[upgrade]) {
        const auto opposes = [&](EntryIndex member) {
          return std::ranges::binary_search(rivals[rival], member);
        };
        if (left_[rival] > 0 && std::ranges::all_of(group, opposes)) group.push_back(rival);
      }
      count_group(group, 1);
    }
  }

  const Design& design_;
  std::vector<Rank> left_;  ///< ranks that no group has counted yet
  std::int64_t picks_ = 0;
};

void check_dryness(Inquiry& inquiry) {
  const Design& design = inquiry.design();
  if (!design.levels_stated || design.upgrade_count == 0 || inquiry.facts().rules_damaged()) return;
  if (std::ranges::any_of(design.entries, &Entry::fallback)) return;
  const Facts& facts = inquiry.facts();
  std::int64_t picks = PickCount(facts, PickCount::Among::all).picks();
  if (const std::int64_t levels = levels_of_confined(facts); levels > 0) {
    picks =
        std::min(picks, levels + PickCount(facts, PickCount::Among::those_of_every_source).picks());
  }
  if (picks >= design.levels) return;
  inquiry.report(
      codes::pool_runs_dry, design.place,
      fmt::format("the pool holds at most {} for a run of {}, so it runs dry by level {}",
                  count_of(picks, "pick"), count_of(design.levels, "level"), picks + 1),
      R"(add ranks or upgrades, or a fallback such as {"id": "heal", "fallback": true})");
}

}  // namespace

void check_pool(Inquiry& inquiry) {
  for (EntryIndex upgrade = 0; upgrade < inquiry.design().upgrade_count; ++upgrade) {
    if (inquiry.facts().is_on_offer(upgrade) || inquiry.facts().start(upgrade) > 0) continue;
    if (inquiry.prove(Verdict::unoffered, upgrade)) report_never_offered(inquiry, upgrade);
  }
  check_dryness(inquiry);
}

}  // namespace perksim
