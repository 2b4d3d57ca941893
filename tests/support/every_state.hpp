#pragma once

#include <functional>
#include <optional>
#include <span>

#include "sim/reach/path.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

// A brute-force search over the real rules, which the tests compare lint and the path search with.
// Luck is perfect: every source occurs that can, with its most choices, and a hand holds whichever
// of its candidates the player wants. So `once` costs nothing, and any place of a recipe will do.

/// Calls `visit` with every state that a player can reach without refunds. An entry with no limit
/// stops at rank 6.
void for_every_state(const Design& design, Pace pace,
                     const std::function<void(const Holdings&)>& visit);

/// What a player owns after taking just these steps, in this order; nothing if no run allows that.
std::optional<Holdings> follow_steps(const Design& design, Pace pace,
                                     std::span<const PathStep> steps);

}  // namespace perksim
