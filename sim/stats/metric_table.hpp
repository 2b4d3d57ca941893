#pragma once

#include <vector>

#include "sim/design/design.hpp"
#include "sim/stats/metric.hpp"
#include "sim/stats/sums.hpp"

// The table that says how each metric of metric_definitions.hpp is computed from the sums.

namespace perksim {

/// Every metric that has a meaning for the design and whose series the sums have, in the order of a
/// report.
std::vector<Metric> compute_metrics(const Design& design, const Sums& sums);

}  // namespace perksim
