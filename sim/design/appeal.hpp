#pragma once

#include "sim/design/design.hpp"

// What the numbers of a player with a taste mean for an entry.

namespace perksim {

/// The player's number for the entry's id, or else the product of its numbers for the entry's tags,
/// or else 1. The player chooses among options in proportion to this.
double appeal_of(const Design& design, const Player& player, EntryIndex entry);

/// Whether the player would reroll, banish or change its plans for something of this appeal.
constexpr bool is_wanted_appeal(double appeal) { return appeal > 1; }

}  // namespace perksim
