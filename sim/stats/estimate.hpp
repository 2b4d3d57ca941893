#pragma once

#include <cstdint>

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

}  // namespace perksim
