#pragma once

#include <string>
#include <vector>

#include "sim/rules/holdings.hpp"

// What a player's holdings have besides ranks, for the views that show the state of a game.

namespace perksim::cli {

/// The ids of the sources that hold a place in their slot.
std::vector<std::string> sources_with_places(const Holdings& holdings);

/// The upgrades that a banish or `once` has taken out of the pool, in file order.
std::vector<EntryIndex> upgrades_out_of_pool(const Holdings& holdings);

}  // namespace perksim::cli
