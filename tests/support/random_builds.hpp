#pragma once

#include <cstdint>
#include <string>

#include "sim/reach/plan_snapshot.hpp"

namespace perksim {

/// A design of a few entries with one build, `goal`. They are tangled with any-ofs, tags, provided
/// names, loops, exclusions, slots, gates and free ranks, so about half the builds are impossible.
std::string random_build_json(std::uint64_t seed, int upgrades, int skills);

/// The cost of the cheapest state that meets the goal, by visiting every state that single ranks
/// lead to. Every upgrade that is not banished can be had, and the level is the last.
PlanCost cheapest_by_brute_force(Holdings holdings, const Requirement& goal, Points points);

}  // namespace perksim
