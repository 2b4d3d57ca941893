#pragma once

#include <cstdint>

#include "sim/base/wide.hpp"
#include "sim/stats/bounds.hpp"
#include "sim/stats/layout.hpp"
#include "sim/stats/metric.hpp"

namespace perksim {

// Exact sums to a value with its standard error and 95% interval. The cards of one run depend on
// each other and runs do not, so the error is that of a ratio estimator over runs.

/// The rate x / y, with Wilson's interval at the effective size. Needs y above 0.
Metric estimate_rate(const Moments<Wide>& x, const Moments<Wide>& y, std::uint64_t runs);

/// The mean of x / `scale` over runs, with the normal interval kept within the bounds.
Metric estimate_mean(const Moments<Wide>& x, std::uint64_t runs, double scale, Bounds bounds);

}  // namespace perksim
