#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/reach/enablers.hpp"
#include "sim/reach/pick_schedule.hpp"

namespace perksim {

/// A goal is anything that has a requirement: an entry or a build. The entries keep their
/// EntryIndex, and the builds are numbered after them.
using GoalIndex = std::uint32_t;

/// More points than any run has, yet small enough to add up over every entry without overflow.
inline constexpr Points unlimited_points = 2 * limits::points * limits::levels;

/// The ranks, prices and offers of a design, as the requirement graph and the path search
/// read them. The design may contain errors. Where a value could not be read, the model gives the
/// most favourable answer (a damaged entry is free and has no rank limit), so that one mistake in a
/// file does not also make other things look unreachable. Likewise it takes every rule at the
/// kindest value that changes can give it. The design must outlive the model.
class OptimisticModel {
 public:
  /// For lint, which assumes that every invalid leaf of a requirement gets fixed. `rules_damaged`
  /// says that the reader reported an error outside the entries and builds, so slots, odds and the
  /// length of a run cannot be trusted.
  OptimisticModel(const Design& design, bool rules_damaged);
  /// For a design as it is played with these tricks, where an invalid leaf is never met.
  OptimisticModel(const Design& design, Tricks tricks);

  const Design& design() const { return design_; }
  bool rules_damaged() const { return rules_damaged_; }
  /// Whether the rules or any entry are. What could not be read may be a change, a tag or a rarity
  /// that bears on other entries.
  bool is_anything_damaged() const {
    return rules_damaged_ || std::ranges::any_of(design_.entries, &Entry::damaged);
  }
  bool assumes_leaves_fixed() const { return assumes_leaves_fixed_; }

  const Enablers& enablers() const { return enablers_; }
  const PickSchedule& picks() const { return picks_; }

  GoalIndex goal_count() const;
  bool is_build(GoalIndex goal) const { return goal >= design_.entry_count(); }
  const std::string& id(GoalIndex goal) const;
  const Place& place(GoalIndex goal) const;
  const Requirement& requirement(GoalIndex goal) const;

  Rank starting_rank(GoalIndex goal) const { return is_build(goal) ? 0 : starting_ranks_[goal]; }
  Rank max_rank(EntryIndex entry) const;
  Points min_spent(GoalIndex goal) const;
  Level min_level(GoalIndex goal) const;
  Level until_level(GoalIndex goal) const;
  /// The price of going from the starting rank up to `rank`, capped at `unlimited_points`. An
  /// upgrade costs no points.
  Points price(EntryIndex entry, Rank rank) const;
  /// The points that an entry's ranks up to `rank` pay out, capped in the same way.
  Points paid_by(EntryIndex entry, Rank rank) const;
  /// An upper bound on all that is paid out in a run that ends at a level.
  Points payouts_by(Level level) const {
    return level <= design_.levels ? payouts_of_run_ : payouts_of_all_ranks_;
  }
  /// The most points that a run can have, with all payouts.
  Points points_of_run() const {
    return design_.points_per_level * design_.levels + payouts_of_run_;
  }

  /// The rank at which `holder` meets a requirement on a name, or 0 if it cannot get that high.
  Rank required_rank(const Requirement& leaf, EntryIndex holder) const;
  /// The holder of a name that has the highest `max_rank`, or `none` if the name has no holder.
  EntryIndex highest_ranked_holder(NameIndex name) const { return highest_ranked_[name]; }
  /// How many entries can count toward a tag in the requirement of `owner`. The owner itself counts
  /// only if the run starts with it.
  std::size_t usable_tag_holders(TagIndex tag, GoalIndex owner) const;
  /// Whether a leaf asks for a higher rank, or for more entries with a tag, than there are.
  bool is_impossible(const Requirement& leaf, GoalIndex owner) const;

  /// The number of levels at which a source can deal the hand.
  Level source_levels(SourceIndex source) const { return picks_.levels_of(source); }
  /// An upper bound on the number of times that an upgrade can be in a hand in time to
  /// be taken. A choice can be put off, so the levels below its `min_level` count too.
  Level max_offers(EntryIndex upgrade) const { return max_offers_[upgrade]; }
  /// A lower bound on the level of the first hand that can hold an upgrade; 1 for any other goal.
  Level first_offer(GoalIndex goal) const {
    return goal < design_.upgrade_count ? first_offers_[goal] : 1;
  }
  /// The first level from `level` on whose hand can hold an upgrade, or `no_limit`. Past the
  /// design's last level, that is any level if one of the upgrade's sources goes on.
  Level next_offer(EntryIndex upgrade, Level level) const;
  /// The same in turns, for the offers that pass a test; `no_turn` if there is none.
  template <class IsOpen>
  Turn next_turn(EntryIndex upgrade, Turn turn, IsOpen is_open) const;
  /// Whether what is owned decides if some hand can hold the entry.
  bool has_conditional_offers(EntryIndex entry) const {
    return entry < has_conditional_offers_.size() && has_conditional_offers_[entry];
  }
  /// The one source that can deal an upgrade; `none` if there are several.
  SourceIndex only_source_of(EntryIndex upgrade) const;
  /// The last level of a run whose hand can hold an upgrade; 0 if there is none.
  Level last_offer(EntryIndex upgrade) const;
  /// False for an upgrade that is in no hand up to its `until_level`, and for an entry whose
  /// `min_level` is above that. Otherwise skills and builds need no offer.
  bool can_be_offered(GoalIndex goal) const {
    return goal < design_.upgrade_count ? max_offers_[goal] > 0
                                        : min_level(goal) <= until_level(goal);
  }

 private:
  const Build& build(GoalIndex goal) const { return design_.builds[goal - design_.entry_count()]; }
  void sum_prices();
  void sum_payouts();
  void index_names();
  void find_conditional_offers();
  void count_offers(Tricks tricks);
  bool is_always_offered(const Entry& upgrade) const { return upgrade.damaged || rules_damaged_; }
  bool is_offered_at(const Entry& upgrade, Level level) const;

  const Design& design_;
  bool rules_damaged_ = false;
  bool assumes_leaves_fixed_ = false;
  Enablers enablers_;
  PickSchedule picks_;
  Points payouts_of_run_ = 0;
  Points payouts_of_all_ranks_ = 0;
  std::vector<Rank> starting_ranks_;
  /// By entry, the prefix sums of its rank costs. Empty where all ranks cost the same.
  std::vector<std::vector<Points>> price_sums_;
  std::vector<EntryIndex> highest_ranked_;    ///< by name
  std::vector<bool> has_top_rank_;            ///< by name
  std::vector<bool> has_conditional_offers_;  ///< by upgrade, or empty
  std::vector<Level> max_offers_;
  std::vector<Level> first_offers_;
};

template <class IsOpen>
Turn OptimisticModel::next_turn(EntryIndex upgrade, Turn turn, IsOpen is_open) const {
  const Entry& entry = design_.entries[upgrade];
  turn = std::max(turn, picks_.first_turn(first_offers_[upgrade]));
  if (is_always_offered(entry) && turn <= picks_.turns_by(design_.levels)) return turn;
  const auto fits = [&](const PickSchedule::Offer& offer) {
    return turn < offer.end && picks_.can_hold(offer, entry) && is_open(offer);
  };
  for (Level level = picks_.level_of(turn); level <= design_.levels; ++level) {
    // The rivals of a level come first and start at the same turn, so the first that fits is best.
    if (const auto* offer = picks_.first_offer_for(entry, level, fits))
      return std::max(turn, offer->first);
  }
  if (!entry.damaged && !picks_.goes_on(entry)) return no_turn;
  return std::max(turn, picks_.first_turn(design_.levels + 1));
}

}  // namespace perksim
