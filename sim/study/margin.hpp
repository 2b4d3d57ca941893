#pragma once

#include <cstdint>

#include "sim/stats/metric.hpp"

// Margins of error at any confidence level, on which `check` and `diff` base their verdicts.

namespace perksim {

/// The z that a standard normal variable exceeds, in either direction, with chance `risk`, which is
/// at most 0.1. It uses only arithmetic, so that a verdict cannot depend on a maths library.
double z_for_risk(double risk);

/// How far the truth may lie from a metric's value, at `z` standard errors. Unlike `z * se` it
/// holds for an event seen once or never, since it allows for z² runs at the far end of the range.
double margin(const Metric& metric, std::uint64_t runs, double z);

}  // namespace perksim
