#pragma once

#include "sim/stats/metric_builder.hpp"

// The rows of the metric table that are read from a Distribution.

namespace perksim {

void add_streak_percentile(MetricBuilder& out, const MetricDefinition& metric);
void add_gap_percentile(MetricBuilder& out, const MetricDefinition& metric);
void add_value_percentile(MetricBuilder& out, const MetricDefinition& metric);
/// One for each of the `spread_levels`.
void add_level_value_percentiles(MetricBuilder& out, const MetricDefinition& metric);
/// One for each build, which goes among the `unreached` if too few runs finish that.
void add_build_percentiles(MetricBuilder& out, const MetricDefinition& metric);

/// The runs by their longest drought. A longer one than any seen is taken to be possible.
Distribution drought_distribution(const Histogram& lengths);

}  // namespace perksim
