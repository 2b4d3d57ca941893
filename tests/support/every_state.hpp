#pragma once

#include <functional>

#include "sim/reach/path.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

// A brute-force search over the real rules, which the tests compare lint and the path search with.

/// Whether the hand of a level can hold an upgrade, if nothing blocks it.
bool can_be_dealt(const Design& design, const Entry& upgrade, Level level);

/// Calls `visit` with every state that a player can reach without refunds, given perfect luck. An
/// entry with no limit stops at rank 6.
void for_every_state(const Design& design, Pace pace,
                     const std::function<void(const Holdings&)>& visit);

}  // namespace perksim
