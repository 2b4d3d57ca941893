#include "sim/reach/search/slot_room.hpp"

#include <algorithm>

namespace perksim {

SlotRoom::SlotRoom(const OptimisticModel& model)
    : design_(model.design()),
      entered_(design_.slots.size()),
      states_(model.enablers().has_replacers() ? design_.entries.size() : 0) {
  for (const Slot& slot : design_.slots) room_.push_back(slot.capacity);
}

void SlotRoom::change(EntryIndex entry, Rank from, Rank to) {
  const Entry& changed = design_.entries[entry];
  for (const RuleChange& each : changed.changes) {
    if (each.rule == RuleChange::Rule::slot_capacity)
      room_[each.slot] += places_given(each) * (to - from);
  }
  if ((from == 0) == (to == 0)) return;
  const int sign = to > 0 ? 1 : -1;
  if (changed.slot != none) {
    entered_[changed.slot] += sign;
    if (!is_replaced(entry)) room_[changed.slot] -= sign;
  }
  if (states_.empty()) return;
  states_[entry].is_in = to > 0;
  for (const EntryIndex replaced : changed.replaces) {
    const bool was_replaced = is_replaced(replaced);
    states_[replaced].replacers += sign;
    const SlotIndex slot = design_.entries[replaced].slot;
    if (slot != none && states_[replaced].is_in && was_replaced != is_replaced(replaced))
      room_[slot] += sign;
  }
}

int SlotRoom::places_freed_by(EntryIndex entry, SlotIndex slot) const {
  return static_cast<int>(
      std::ranges::count_if(design_.entries[entry].replaces, [&](EntryIndex replaced) {
        return design_.entries[replaced].slot == slot && states_[replaced].is_in &&
               !is_replaced(replaced);
      }));
}

bool SlotRoom::has_room_for(EntryIndex entry) const {
  const SlotIndex slot = design_.entries[entry].slot;
  return slot == none || room_[slot] > 0 || places_freed_by(entry, slot) > 0;
}

}  // namespace perksim
