#include "sim/lint/slot_bounds.hpp"

#include <algorithm>

namespace perksim {

bool inherits_a_place(const Design& design, const Entry& entry) {
  return entry.slot != none && replaced_in(design, entry, entry.slot) > 0;
}

void add_room_made(const OptimisticModel& model, EntryIndex entry, Rank from, Rank to,
                   std::span<std::int64_t> room) {
  constexpr auto plenty = static_cast<std::int64_t>(limits::entries);
  const Design& design = model.design();
  const Entry& maker = design.entries[entry];
  if (to <= from) return;
  for (const RuleChange& change : maker.changes) {
    if (change.rule == RuleChange::Rule::slot_capacity)
      room[change.slot] += std::min(plenty, places_given(change) * (to - from));
  }
  if (from > 0) return;
  for (const EntryIndex old : maker.replaces) {
    if (design.entries[old].slot != none) ++room[design.entries[old].slot];
  }
  if (inherits_a_place(design, maker)) --room[maker.slot];
}

std::vector<std::int64_t> room_at_start(const OptimisticModel& model) {
  const Design& design = model.design();
  std::vector<std::int64_t> room;
  room.reserve(design.slots.size());
  for (const Slot& slot : design.slots) room.push_back(slot.capacity);
  for (const StartingRank& owned : design.start) {
    const Entry& entry = design.entries[owned.entry];
    if (entry.slot != none && !entry.damaged && owned.rank > 0 && !inherits_a_place(design, entry))
      --room[entry.slot];
    add_room_made(model, owned.entry, 0, owned.rank, room);
  }
  return room;
}

}  // namespace perksim
