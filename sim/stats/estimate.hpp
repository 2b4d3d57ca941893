#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sim/base/int128.hpp"
#include "sim/stats/bounds.hpp"
#include "sim/stats/metric.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

// Turns exact sums into a value with its standard error and 95% interval. The cards of one run
// depend on each other and runs do not, so the error is that of a ratio estimator over runs.

/// The rate x / y, with Wilson's interval at the effective sample size. The sum of y must be above
/// 0.
Metric estimate_rate(MetricId id, const Moments<Int128>& x, const Moments<Int128>& y,
                     std::uint64_t runs);

/// The mean of x / `scale` over runs, with the normal interval kept within the bounds.
Metric estimate_mean(MetricId id, const Moments<Int128>& x, std::uint64_t runs, double scale,
                     Bounds bounds);

/// The percentile that the id names. If it has an interval, that is the one between two order
/// statistics, which holds for a distribution of any shape.
Metric estimate_percentile(MetricId id, std::shared_ptr<const Distribution> distribution);

/// `run_overlap`, from the runs of each group and each group's runs that own each upgrade. Its
/// error is the jackknife's, leaving out a group at a time. Some run must own an upgrade.
Metric estimate_overlap(std::span<const Int128> group_runs, std::span<const Int128> group_taken);

}  // namespace perksim
