#pragma once

#include <cstdint>

#include "sim/stats/metric.hpp"

// Margins of error at any confidence level, on which `check` and `diff` base their verdicts.

namespace perksim {

/// The z that a standard normal variable exceeds, in either direction, with chance `risk`, which is
/// at most 0.1. It uses only arithmetic, so that a verdict cannot depend on a maths library.
double z_for_risk(double risk);

/// The point of Student's t distribution that has the tails of `z`, within 3% from 15 degrees of
/// freedom on.
double t_for(double z, double degrees_of_freedom);

/// A margin that is about `spread` where that is large, and never less than `unseen`, which stands
/// for what a few runs more could have shown.
double margin_with_unseen(double spread, double unseen);

/// How far the truth may lie from a metric's value, at `z` standard errors. Unlike `z * se` it
/// holds for an event seen once or never, since it allows for z² runs at the far end of the range.
double margin(const Metric& metric, std::uint64_t runs, double z);
/// The same for a share of all runs.
double margin_of_share(double share, std::uint64_t runs, double z);

/// The values between which a percentile truly lies, at `z` standard errors.
Bounds percentile_interval(const Metric& percentile, double z);
/// That, or for a rate or a mean all that is within its margin.
Bounds interval_of(const Metric& metric, std::uint64_t runs, double z);

/// Whether two measurements differ by more than luck explains.
bool differ(const Metric& one, const Metric& other);

}  // namespace perksim
