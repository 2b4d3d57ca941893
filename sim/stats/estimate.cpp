#include "sim/stats/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

namespace perksim {
namespace {

constexpr double z_95 = 1.959963984540054;

/// Y² Σ(x − y X / Y)², X and Y being the totals. It is computed in whole numbers, since its terms
/// nearly cancel and a metric that never varies must get an error of exactly 0.
template <class Whole>
double scaled_residuals(const Moments<Int128>& x, const Moments<Int128>& y) {
  const Whole top = x.x;
  const Whole bottom = y.x;
  const Whole sum =
      bottom * bottom * Whole(x.xx) - 2 * top * bottom * Whole(x.xy) + top * top * Whole(y.xx);
  return static_cast<double>(sum);
}

double standard_error(const Moments<Int128>& x, const Moments<Int128>& y, std::uint64_t runs) {
  if (runs < 2) return 0;
  constexpr Int128 small = Int128{1} << 40;  // three such factors fit in 128 bits
  const bool fits = std::max({x.xx, y.x, y.xx}) < small;
  const double residuals = fits ? scaled_residuals<Int128>(x, y)
                                : scaled_residuals<boost::multiprecision::int512_t>(x, y);
  const auto count = static_cast<double>(runs);
  const auto bottom = static_cast<double>(y.x);
  return std::sqrt(std::max(0.0, residuals) * count / (count - 1)) / (bottom * bottom);
}

/// How many runs there are for each that adds to the denominator (Kish's design effect), rounded
/// down: 1 unless most runs add nothing to it.
double sparseness(const Moments<Int128>& y, std::uint64_t runs) {
  const auto total = static_cast<double>(y.x);
  const double effect = static_cast<double>(runs) * static_cast<double>(y.xx) / (total * total);
  return std::max(1.0, std::floor(effect));
}

/// Σp² / Σp, for the counts of so many runs less those of one group, if any.
double overlap_of(std::span<const Int128> taken, Int128 runs, std::span<const Int128> less = {}) {
  Int128 sum = 0;
  Int128 squares = 0;
  for (std::size_t upgrade = 0; upgrade < taken.size(); ++upgrade) {
    const Int128 count = taken[upgrade] - (less.empty() ? 0 : less[upgrade]);
    sum += count;
    squares += count * count;
  }
  return sum > 0 ? static_cast<double>(squares) / static_cast<double>(sum * runs) : 0;
}

double jackknife_error(std::span<const double> estimates) {
  const auto count = static_cast<double>(estimates.size());
  // Measured from the first, so that estimates which are all alike give exactly 0.
  double sum = 0;
  double squares = 0;
  for (const double estimate : estimates) {
    sum += estimate - estimates[0];
    squares += (estimate - estimates[0]) * (estimate - estimates[0]);
  }
  return std::sqrt(std::max(0.0, squares - sum * sum / count) * (count - 1) / count);
}

}  // namespace

Metric estimate_rate(MetricId id, const Moments<Int128>& x, const Moments<Int128>& y,
                     std::uint64_t runs) {
  Metric metric{std::move(id)};
  const double rate = metric.value = static_cast<double>(x.x) / static_cast<double>(y.x);
  metric.se = standard_error(x, y, runs);
  metric.range = sparseness(y, runs);
  metric.denominator = static_cast<double>(y.x);

  const double size = metric.se > 0 ? rate * (1 - rate) / (metric.se * metric.se)
                                    : static_cast<double>(runs) / metric.range;
  const double pull = z_95 * z_95 / size;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double half_width = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull);
  metric.low = std::clamp(centre - half_width, 0.0, rate);
  metric.high = std::clamp(centre + half_width, rate, 1.0);
  return metric;
}

Metric estimate_mean(MetricId id, const Moments<Int128>& x, std::uint64_t runs, double scale,
                     Bounds bounds) {
  Metric metric{std::move(id)};
  metric.value = static_cast<double>(x.x) / static_cast<double>(runs) / scale;
  metric.se = standard_error(x, {runs, runs, runs}, runs) / scale;
  metric.range = bounds.most - bounds.least;
  metric.denominator = static_cast<double>(runs);

  const double half_width = runs > 1 ? z_95 * metric.se : metric.range;
  metric.low = std::min(metric.value, std::max(metric.value - half_width, bounds.least));
  metric.high = std::max(metric.value, std::min(metric.value + half_width, bounds.most));
  return metric;
}

Metric estimate_percentile(MetricId id, std::shared_ptr<const Distribution> distribution) {
  Metric metric{std::move(id)};
  const int percent = metric.id.definition().percentile;
  metric.low = metric.high = metric.value = distribution->percentile(percent);
  if (metric.has_interval()) {
    const auto runs = static_cast<double>(distribution->runs());
    const double slack = z_95 * std::sqrt(percent * (100 - percent) / runs) / 100 + 1 / runs;
    const Bounds interval = distribution->interval(percent, slack);
    metric.low = std::min(interval.least, metric.value);
    metric.high = std::max(interval.most, metric.value);
  }
  metric.distribution = std::move(distribution);
  return metric;
}

Metric estimate_overlap(std::span<const Int128> group_runs, std::span<const Int128> group_taken) {
  const std::size_t upgrades = group_taken.size() / group_runs.size();
  const Int128 runs = std::accumulate(group_runs.begin(), group_runs.end(), Int128{0});
  std::vector<Int128> taken(upgrades);
  for (std::size_t i = 0; i < group_taken.size(); ++i) taken[i % upgrades] += group_taken[i];
  std::vector<double> estimates;
  for (std::size_t group = 0; group < group_runs.size(); ++group) {
    if (group_runs[group] == 0) continue;
    estimates.push_back(overlap_of(taken, runs - group_runs[group],
                                   group_taken.subspan(group * upgrades, upgrades)));
  }

  Metric metric{metrics::run_overlap, overlap_of(taken, runs), jackknife_error(estimates)};
  metric.denominator = static_cast<double>(std::accumulate(taken.begin(), taken.end(), Int128{0}));
  // A run is also compared with itself, which adds this much.
  const double bias = (1 - metric.value) / std::max(1.0, static_cast<double>(runs - 1));
  constexpr double t_95 =
      2.131449545559323;  // Student's, for one degree of freedom under 16 groups
  static_assert(run_groups == 16);
  // As for any rate, runs that all agree leave room for one that does not.
  const double unseen = z_95 * z_95 / static_cast<double>(runs);
  const double half_width = estimates.size() < run_groups ? 1
                            : metric.se > 0               ? t_95 * metric.se
                                                          : unseen;
  metric.low = std::max(0.0, metric.value - bias - half_width);
  metric.high = std::clamp(metric.value - bias + half_width, metric.value, 1.0);
  return metric;
}

}  // namespace perksim
