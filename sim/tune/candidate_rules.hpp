#pragma once

#include <span>
#include <vector>

#include "sim/stats/measure.hpp"
#include "sim/tune/tunable_rule.hpp"

// Chooses the numbers to try when the user names none.

namespace perksim {

/// Every numeric rule, and the numbers of the few entries and tags that bear most on each metric.
/// How many those are does not grow with the pool. `present` is what the design gives as it is.
std::vector<TunableRule> candidate_rules(const Design& design, std::span<const MetricId> targets,
                                         const Measurements& present);

}  // namespace perksim
