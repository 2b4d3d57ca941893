#include "sim/study/margin.hpp"

#include <algorithm>
#include <cmath>

namespace perksim {
namespace {

/// e to the power of -x, for x from 0 to 200: a short series for x / 1024, squared ten times.
double decay(double x) {
  double result = 1;
  for (int term = 12; term >= 1; --term) result = 1 - result * (x / 1024) / term;
  for (int squaring = 0; squaring < 10; ++squaring) result *= result;
  return result;
}

/// The chance of |Z| > z, by Laplace's continued fraction, which converges well from z = 1.5 on.
double two_tailed_chance(double z) {
  constexpr double twice_the_peak_density = 0.7978845608028654;
  double fraction = z;
  for (int term = 200; term >= 1; --term) fraction = z + term / fraction;
  return twice_the_peak_density * decay(z * z / 2) / fraction;
}

}  // namespace

double z_for_risk(double risk) {
  double low = 1.5;
  double high = 20;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (two_tailed_chance(middle) > risk ? low : high) = middle;
  }
  return high;
}

/// Inverts the approximation z² = (n − 1/2) ln(1 + t² / n), which errs toward a larger t.
double t_for(double z, double degrees_of_freedom) {
  const double n = degrees_of_freedom;
  return std::sqrt(n * (1 / decay(z * z / (n - 0.5)) - 1));
}

double margin_with_unseen(double spread, double unseen) {
  return unseen / 2 + std::sqrt(spread * spread + unseen * unseen / 4);
}

double margin(const Metric& metric, std::uint64_t runs, double z) {
  // The error of the overlap is itself measured, from a few groups of runs.
  const double t = metric.id.is(metrics::run_overlap) ? t_for(z, run_groups - 1) : z;
  return margin_with_unseen(t * metric.se, z * z * metric.range / static_cast<double>(runs));
}

double margin_of_share(double share, std::uint64_t runs, double z) {
  const auto count = static_cast<double>(runs);
  return margin_with_unseen(z * std::sqrt(std::max(share * (1 - share), 0.0) / count),
                            z * z / count);
}

Bounds percentile_interval(const Metric& percentile, double z) {
  const Distribution& distribution = *percentile.distribution;
  const int percent = percentile.id.definition().percentile;
  return distribution.interval(percent, margin_of_share(percent / 100.0, distribution.runs(), z));
}

Bounds interval_of(const Metric& metric, std::uint64_t runs, double z) {
  if (metric.distribution) return percentile_interval(metric, z);
  const double reach = margin(metric, runs, z);
  return {metric.value - reach, metric.value + reach};
}

bool differ(const Metric& one, const Metric& other) {
  const double gap = std::abs(one.value - other.value);
  // A percentile near the edge between two lengths falls on either by luck.
  if (one.kind() == MetricKind::observed) return gap > 1;
  // One 95% interval's width each is about four standard errors: safe over all pairs of a scan.
  const double one_width = one.high - one.low;
  const double other_width = other.high - other.low;
  return gap > std::sqrt(one_width * one_width + other_width * other_width);
}

}  // namespace perksim
