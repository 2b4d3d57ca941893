#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/reach/optimistic_model.hpp"

// The most room that a design's slots can have, at the start of a run and as entries are gained.

namespace perksim {

/// Whether an entry replaces something in its own slot, and so may need no free place.
bool inherits_a_place(const Design& design, const Entry& entry);

/// Adds to `room`, by slot, the most places that an entry's ranks above `from`, up to `to`, can
/// give to others: by its changes, and by what it replaces. Where it replaces something in its own
/// slot, its own place is taken off.
void add_room_made(const OptimisticModel& model, EntryIndex entry, Rank from, Rank to,
                   std::span<std::int64_t> room);

/// By slot, the places that are free at the start, or a few more where the start replaces
/// something.
std::vector<std::int64_t> room_at_start(const OptimisticModel& model);

}  // namespace perksim
