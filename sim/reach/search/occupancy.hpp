#pragma once

#include <vector>

#include "sim/reach/path.hpp"
#include "sim/reach/search/slot_room.hpp"

namespace perksim {

/// The search's one account of exclusions and slots: which entries can be owned beside those that
/// are in it. Holdings do the same for play, and a property test holds the two to each other.
class Occupancy {
 public:
  explicit Occupancy(const OptimisticModel& model);

  /// Entries must leave in the reverse order of their entering.
  void change(EntryIndex entry, Rank from, Rank to);
  /// Adds or removes an occupant of a slot that excludes nothing of interest.
  void fill(SlotIndex slot, int places) { room_.fill(slot, places); }

  const SlotRoom& room() const { return room_; }
  /// Another entry in it that excludes this one or that this one excludes; `none` if there is none.
  /// `start` may have put two such entries side by side.
  EntryIndex rival_of(EntryIndex entry) const;

 private:
  /// The entries that hold a name, or that exclude it.
  struct Members {
    int count = 0;
    EntryIndex first = none;
    EntryIndex second = none;

    void add(EntryIndex entry, int sign);
    /// Returns `none` if there is no other.
    EntryIndex other_than(EntryIndex entry) const;
  };

  const OptimisticModel& model_;
  std::vector<Members> holders_;    ///< by name
  std::vector<Members> excluders_;  ///< by name
  SlotRoom room_;
};

}  // namespace perksim
