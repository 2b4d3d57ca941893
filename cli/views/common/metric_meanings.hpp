#pragma once

#include "cli/formats/pictures.hpp"
#include "sim/stats/metric_id.hpp"

namespace perksim::cli {

/// What the metric means, for a reader who has never used perksim, and its unit. A metric without
/// words of its own here gets the `meaning` of its definition.
Measure measure_of(const MetricId& id);

}  // namespace perksim::cli
