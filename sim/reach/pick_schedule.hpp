#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/reach/enablers.hpp"

namespace perksim {

/// A pick's number among all that a run can have, from 1. Where each level gives one pick, a turn
/// is a level.
using Turn = std::int64_t;

inline constexpr Turn no_turn = std::int64_t{1} << 60;

/// The picks of the luckiest run, in order, and the sources that can deal each. Every source occurs
/// that might, and gives its most choices. A level has the picks of the rival that gives most, and
/// then those of each extra source.
class PickSchedule {
 public:
  /// What one source can deal at one level.
  struct Offer {
    SourceIndex source = level_up_source;
    RaritySet stated = 0;  ///< the rarities that have odds as the design states them
    RaritySet raised = 0;  ///< the others, that a change can give odds
    Turn first = 0;
    Turn end = 0;    ///< one past its last turn
    int copies = 0;  ///< how many ranks of one upgrade it can give
  };

  PickSchedule(const Design& design, Tricks tricks, const Enablers& enablers);

  /// Levels past the design's last count as full of all the sources that go on.
  Turn first_turn(Level level) const {
    if (is_one_a_level_) return level;
    const Level after = design_.levels + 1;
    return level <= after ? first_turns_[level] : first_turns_[after] + (level - after) * later_;
  }
  /// The number of turns up to and including those of a level.
  Turn turns_by(Level level) const {
    return level > design_.levels ? first_turn(level) + later_ - 1 : first_turn(level + 1) - 1;
  }
  /// `no_limit` for a turn past every level.
  Level level_of(Turn turn) const {
    return turn < std::ssize(levels_by_turn_) ? levels_by_turn_[turn] : find_level_of(turn);
  }
  bool is_one_a_level() const { return is_one_a_level_; }

  /// For a level of the design. It is empty if the design has no upgrades.
  std::span<const Offer> offers_at(Level level) const { return offers_[level]; }
  /// The first of a level's offers that passes a test, or null. The test must fail for the sources
  /// that the upgrade does not belong to, so that a card of one source among a thousand can skip
  /// the others.
  template <class Test>
  const Offer* first_offer_for(const Entry& upgrade, Level level, Test test) const;
  /// A source's offers at all levels together, without their turns.
  const Offer& whole_run_of(SourceIndex source) const { return whole_runs_[source]; }
  /// The number of levels at which a source can deal a hand.
  Level levels_of(SourceIndex source) const { return source_levels_[source]; }
  /// How many of the turns from `turn` to the end of the level `last` a source can deal.
  Turn turns_of(SourceIndex source, Turn turn, Level last) const;

  /// Whether a hand of the source can hold the upgrade at all, by its `sources` and the recipe.
  bool admits(SourceIndex source, const Entry& upgrade) const;
  /// Whether it can at the offer's level, given every change.
  bool can_hold(const Offer& offer, const Entry& upgrade) const;
  /// Whether one of the upgrade's sources covers a level after the design's last.
  bool goes_on(const Entry& upgrade) const;

 private:
  void add_level(Level level, Tricks tricks, const Enablers& enablers);
  void count_later_turns();
  /// Null if the source deals nothing at the level.
  const Offer* offer_of(SourceIndex source, Level level) const;
  Level find_level_of(Turn turn) const;

  const Design& design_;
  bool is_one_a_level_ = true;
  Turn later_ = 1;                          ///< the turns of each level past the design's last
  std::vector<Turn> first_turns_;           ///< by level, up to one past the last
  std::vector<std::vector<Offer>> offers_;  ///< by level
  std::vector<Level> levels_by_turn_;       ///< saves a search; it may be empty
  std::vector<Offer> whole_runs_;
  std::vector<Level> source_levels_;
};

template <class Test>
const PickSchedule::Offer* PickSchedule::first_offer_for(const Entry& upgrade, Level level,
                                                         Test test) const {
  const std::vector<Offer>& offers = offers_[level];
  if (upgrade.sources.empty() || upgrade.sources.size() >= offers.size()) {
    const auto found = std::ranges::find_if(offers, test);
    return found == offers.end() ? nullptr : &*found;
  }
  const Offer* first = nullptr;
  for (const SourceIndex source : upgrade.sources) {
    const Offer* offer = offer_of(source, level);
    if (offer != nullptr && (first == nullptr || offer < first) && test(*offer)) first = offer;
  }
  return first;
}

}  // namespace perksim
