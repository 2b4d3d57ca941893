#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/lint/change_totals.hpp"
#include "sim/reach/optimistic_model.hpp"

// How far changes can move a design's rules, and what its sources may and must deal in a run.

namespace perksim {

/// By entry, whether only its own rank can make it dead, and gaining it makes nothing else dead.
std::vector<bool> independent_entries(const OptimisticModel& model);

/// What one source does over the levels of a run.
struct SourceRun {
  Level first = no_limit;  ///< the first and the last level at which it might occur
  Level last = 0;
  bool has_rival = false;  ///< it is weighed against another source at some level

  // By rarity, the stated odds over those levels.
  std::vector<double> top_odds;
  std::vector<double> least_odds;
  std::vector<Level> first_odds;  ///< the first level at which they are above 0

  std::vector<Level> sure_levels;  ///< where it occurs in every run
  int least_choices = 1;           ///< each time that it occurs
  /// The most that it deals of the choices that `RuleBounds::sure_choices_by` counts.
  std::int64_t share_of_sure_choices = 0;

  std::vector<std::size_t> filters_in_reach;  ///< by place; empty if its recipe has no list
};

/// Bounds that hold whatever a player owns. They take no entry as out of reach.
class RuleBounds {
 public:
  explicit RuleBounds(const OptimisticModel& model);

  /// Each rule with all that raises it at its top rank and nothing that lowers it, and the reverse.
  const ChangeTotals& highest() const { return highest_; }
  const ChangeTotals& lowest() const { return lowest_; }

  /// In a design without upgrades no source has a level.
  const SourceRun& of(SourceIndex source) const { return sources_[source]; }
  /// Whether a source might give a choice at some level.
  bool may_deal(SourceIndex source) const;
  /// Whether a rarity might have odds in a source, and whether it always has.
  bool may_have_odds(SourceIndex source, RarityIndex rarity) const;
  bool always_has_odds(SourceIndex source, RarityIndex rarity) const;
  /// The choices that every run has earned by the end of a level.
  std::int64_t sure_choices_by(Level level) const { return sure_choices_[level]; }
  /// How many sources, and entries that inherit no place, can enter a slot after the start.
  std::int64_t most_room(SlotIndex slot) const { return room_[slot]; }
  /// An entry's `max_rank`, or the lower rank at which its own change has taken its weight to 0.
  Rank top_rank(EntryIndex entry) const { return top_ranks_[entry]; }
  /// How many filters of a place in a source's recipe a hand can come to, from the first on.
  std::size_t filters_in_reach(SourceIndex source, std::size_t place) const;

 private:
  void add_level(Level level, const std::vector<SourceIndex>& possible);
  void limit_ranks(const OptimisticModel& model);
  void limit_lists(const OptimisticModel& model);

  const Design& design_;
  ChangeTotals highest_;
  ChangeTotals lowest_;
  std::vector<SourceRun> sources_;
  std::vector<std::int64_t> sure_choices_;  ///< by level, from 0
  std::vector<std::int64_t> room_;
  std::vector<Rank> top_ranks_;
};

}  // namespace perksim
