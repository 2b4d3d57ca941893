#pragma once

#include <cstdint>
#include <string>

#include "sim/reach/path.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

// Random designs and a brute-force answer, for testing the path search and the `build:ID` player.

/// The JSON of a design with a few entries and one build, `goal`. It mixes any-ofs, tags, provided
/// names, loops, exclusions, slots, `min_spent` and free ranks, so about half the builds are
/// impossible. `has_windows` adds `until_level`, and cards that only some levels offer.
/// `has_enablers` adds `replaces`, entries that give room or points, and weights raised from 0.
std::string random_build_json(std::uint64_t seed, int upgrades, int skills,
                              bool has_windows = false, bool has_enablers = false);

/// The cost of the cheapest state that meets the goal, by visiting every state that single ranks
/// lead to. Every upgrade that is not banished can be picked, and the player is at the last level.
PathCost cheapest_by_brute_force(Holdings holdings, const Requirement& goal, Points points);

}  // namespace perksim
