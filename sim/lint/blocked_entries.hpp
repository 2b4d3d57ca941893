#pragma once

#include <span>

#include "sim/lint/context.hpp"

namespace perksim {

/// Mends the faults one by one in a flow that they hold back, and lists under each what opens then,
/// provided that the verdict is proved of it. What waits for two faults goes under the later one.
void list_blocked_entries(LintContext& context, std::span<Finding* const> findings,
                          Reachability reach, Defect defect,
                          const Reachability::GoalFilter& accept);

}  // namespace perksim
