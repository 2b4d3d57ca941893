#pragma once

#include <vector>

#include "sim/reach/plan.hpp"

namespace perksim {

/// Sorts a plan's members into the order in which the `build:ID` player should go for them. A skill
/// can be bought at the very end of a run, but a card needs levels at which it can come up. So the
/// cards and their prerequisites come first, starting with the card that has the fewest levels to
/// spare (least slack first). The other members keep the plan's order.
std::vector<MemberIndex> by_urgency(const PlanGraph& graph, const PlanSnapshot& snapshot,
                                    const Plan& plan);

}  // namespace perksim
