#pragma once

#include "sim/stats/metric_builder.hpp"

// The table that says how each metric of metric_definitions.hpp is computed from the sums.

namespace perksim {

/// Adds every metric that means something for the design, in the order of a report. One whose
/// series the sums lack is left out. There must be at least one run.
void add_all_metrics(MetricBuilder& out);

}  // namespace perksim
