#pragma once

#include <cstdint>
#include <vector>

#include "sim/reach/optimistic_model.hpp"

namespace perksim {

/// The room that a set of ranks leaves in each slot, and which entries it replaces. The ranks may
/// come and go in any order.
class SlotRoom {
 public:
  explicit SlotRoom(const OptimisticModel& model);

  void change(EntryIndex entry, Rank from, Rank to);
  /// Adds or removes occupants that are not in the set.
  void fill(SlotIndex slot, int places) {
    room_[slot] -= places;
    entered_[slot] += places;
  }

  /// Below 0 if the slot is overfilled.
  std::int64_t room_in(SlotIndex slot) const { return room_[slot]; }
  /// By how many the slot would be overfilled if nothing were replaced and nothing enlarged it.
  std::int64_t crowding_of(SlotIndex slot) const {
    return entered_[slot] - design_.slots[slot].capacity;
  }
  bool is_replaced(EntryIndex entry) const {
    return !states_.empty() && states_[entry].replacers > 0;
  }
  /// How many places in a slot would be freed by an entry's first rank.
  int places_freed_by(EntryIndex entry, SlotIndex slot) const;
  /// Whether an entry that is not in the set would find a place now.
  bool has_room_for(EntryIndex entry) const;

 private:
  struct State {
    int replacers = 0;
    bool is_in = false;
  };

  const Design& design_;
  std::vector<std::int64_t> room_;
  std::vector<std::int64_t> entered_;
  std::vector<State> states_;  ///< by entry; empty if nothing replaces anything
};

}  // namespace perksim
