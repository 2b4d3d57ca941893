#pragma once

#include <vector>

#include "sim/reach/plan.hpp"

namespace perksim {

/// A plan's members, the most pressing first. A skill can be bought at the very end, but a card
/// needs levels in which to show. So what opens a card comes first, and of that what opens the card
/// with the fewest levels to spare; the rest keeps the plan's order.
std::vector<MemberIndex> by_urgency(const PlanGraph& graph, const PlanSnapshot& snapshot,
                                    const Plan& plan);

}  // namespace perksim
