#include "tests/support/every_state.hpp"

#include <algorithm>
#include <unordered_set>

#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

/// No `until_level` of a small design is higher.
constexpr Level last_window = 6;

class StateSearch {
 public:
  StateSearch(const Design& design, Pace pace, const std::function<void(const Holdings&)>& visit)
      : design_(design), pace_(pace), visit_(visit), dealt_at_(design.upgrade_count) {
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      for (Level level = 1; level <= design.levels; ++level) {
        if (can_be_dealt(design, design.entries[upgrade], level))
          dealt_at_[upgrade].push_back(level);
      }
    }
  }

  /// The choices up to that of level `settled` are used up.
  void explore(const Holdings& holdings, Level settled) {
    visit_(holdings);
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      if (holdings.blocks(entry) != 0 || holdings.rank(entry) == 6) continue;
      if (design_.entries[entry].is_skill) {
        buy(holdings, settled, entry);
      } else {
        pick(holdings, settled, entry);
      }
    }
    const Level level = holdings.level();
    if (level >= design_.levels && (pace_ != Pace::endless || level == limits::levels)) return;
    const Level next = level < std::max(design_.levels, last_window) ? level + 1 : limits::levels;
    const Level now_settled = pace_ == Pace::prompt ? level : settled;
    if (is_new(holdings, none, next, now_settled)) {
      Holdings later = holdings;
      later.reach_level(next);
      explore(later, now_settled);
    }
  }

 private:
  bool is_new(const Holdings& holdings, EntryIndex gained, Level level, Level settled) {
    std::string key{static_cast<char>(level), static_cast<char>(settled)};
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      key += static_cast<char>(holdings.rank(entry) + (entry == gained ? 1 : 0));
    }
    return seen_.insert(key).second;
  }

  void buy(const Holdings& holdings, Level settled, EntryIndex skill) {
    const Points price = design_.entries[skill].cost_of(holdings.rank(skill) + 1);
    const Points in_hand = design_.points_per_level * holdings.level() - holdings.spent(none);
    if (pace_ != Pace::endless && price > in_hand) return;
    if (pace_ == Pace::prompt && settled == holdings.level()) return;
    if (!is_new(holdings, skill, holdings.level(), settled)) return;
    Holdings richer = holdings;
    richer.gain(skill);
    richer.spend(design_.entries[skill].branch, price);
    explore(richer, settled);
  }

  void pick(const Holdings& holdings, Level settled, EntryIndex upgrade) {
    const auto choice = std::ranges::upper_bound(dealt_at_[upgrade], settled);
    if (choice == dealt_at_[upgrade].end() || *choice > holdings.level()) return;
    const Level now_settled = pace_ == Pace::endless ? 0 : *choice;
    if (!is_new(holdings, upgrade, holdings.level(), now_settled)) return;
    Holdings richer = holdings;
    richer.gain(upgrade);
    explore(richer, now_settled);
  }

  const Design& design_;
  Pace pace_;
  const std::function<void(const Holdings&)>& visit_;
  std::vector<std::vector<Level>> dealt_at_;
  std::unordered_set<std::string> seen_;
};

}  // namespace

bool can_be_dealt(const Design& design, const Entry& upgrade, Level level) {
  return std::ranges::any_of(sources_at(design, level), [&](const SourceChance& chance) {
    const std::vector<double> odds = stated_odds(design, chance.source, level);
    const auto has_odds = [&](RarityIndex rarity) {
      return odds[rarity] > 0 || !design.tricks.rarity_weights;
    };
    const bool is_drawn = upgrade.is_drawn() && std::ranges::any_of(upgrade.rarities, has_odds);
    return belongs_to(upgrade, chance.source) && (is_drawn || upgrade.fallback);
  });
}

void for_every_state(const Design& design, Pace pace,
                     const std::function<void(const Holdings&)>& visit) {
  Holdings start(design);
  const Level last = pace == Pace::endless ? limits::levels : design.levels;
  // Waiting for the last level loses nothing, unless something closes before it.
  const bool must_hurry = std::ranges::any_of(
      design.entries, [](const Entry& entry) { return entry.until_level != no_limit; });
  start.reach_level(pace == Pace::prompt || must_hurry ? 1 : last);
  StateSearch(design, pace, visit).explore(start, 0);
}

}  // namespace perksim
