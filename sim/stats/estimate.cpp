#include "sim/stats/estimate.hpp"

#include <algorithm>
#include <cmath>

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

}  // namespace perksim
