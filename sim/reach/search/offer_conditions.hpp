#pragma once

#include <vector>

#include "sim/reach/path.hpp"
#include "sim/reach/search/inventory.hpp"

// What must be owned before a card can be dealt: something that raises its weight, its rarity's
// odds or its source's weight or chance from 0, and whatever its source requires. Each of these
// only opens, so a card that can be dealt stays so. A source's `slot` is taken to have room.

namespace perksim {

/// Whether an offer that can hold an upgrade does so for a player who owns this much, the upgrade's
/// own weight aside.
bool is_open_to(const OptimisticModel& model, const Inventory& owned,
                const PickSchedule::Offer& offer, const Entry& upgrade);

/// Whether some level can deal the upgrade to such a player. True for a skill.
bool can_be_dealt_to(const OptimisticModel& model, const Inventory& owned, EntryIndex entry);

/// The ranks beyond `owned` that could let more offers hold an upgrade.
std::vector<PathStep> openers_of(const OptimisticModel& model, const Inventory& owned,
                                 EntryIndex upgrade);

}  // namespace perksim
