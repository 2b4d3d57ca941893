#pragma once

#include <optional>
#include <vector>

#include "sim/reach/path.hpp"

namespace perksim {

/// The search's one account of exclusions and slots: which entries can be owned beside those that
/// are in it. Holdings do the same for play, and a property test holds the two to each other.
class Occupancy {
 public:
  explicit Occupancy(const OptimisticModel& model);

  /// Entries must leave in the reverse order of their entering.
  void enter(EntryIndex entry) { count(entry, 1); }
  void leave(EntryIndex entry) { count(entry, -1); }
  /// Adds or removes an occupant of a slot that excludes nothing of interest.
  void fill(SlotIndex slot, int places) { in_slot_[slot] += places; }

  int room_in(SlotIndex slot) const {
    return std::max(0, model_.design().slots[slot].capacity - in_slot_[slot]);
  }
  /// The exclusion or the full slot that keeps an entry from gaining a rank, if there is one. An
  /// entry that `is_in` has its place, but `start` may have put a rival beside it.
  std::optional<Obstacle> obstacle_to(EntryIndex entry, bool is_in) const;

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

  void count(EntryIndex entry, int sign);

  const OptimisticModel& model_;
  std::vector<Members> holders_;    ///< by name
  std::vector<Members> excluders_;  ///< by name
  std::vector<int> in_slot_;
};

}  // namespace perksim
