#include "cli/formats/html/scale.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace perksim::cli {
namespace {

/// How far rounding may have moved a number that belongs on a tick, as a fraction of a step.
constexpr double tick_slack = 1e-6;

/// The least of 1, 2 and 5 times a power of ten that covers the span in so many steps.
double round_step(double span, int steps) {
  const double least = span / steps * (1 - tick_slack);
  double power = 1;
  while (power > least) power /= 10;
  while (power * 10 <= least) power *= 10;
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

/// Ends that are equal, or too close to tell apart, are moved away from each other.
Scale with_room(double low, double high) {
  const double size = std::max(std::abs(low), std::abs(high));
  if (size < 1e-200) return {0, 1};
  if (high - low > size * 1e-5) return {low, high};
  return {low - size / 10, high + size / 10};
}

std::vector<double> ticks_within(const Scale& scale, double step) {
  std::vector<double> ticks;
  const auto first = static_cast<int>(std::ceil(scale.low / step - tick_slack));
  for (int count = first; count <= scale.high / step + tick_slack; ++count) {
    ticks.push_back(count * step);
  }
  return ticks;
}

}  // namespace

Scale round_scale(double low, double high) {
  Scale scale = with_room(low, high);
  const double step = round_step(scale.high - scale.low, 5);
  scale.low = std::floor(scale.low / step + tick_slack) * step;
  scale.high = std::ceil(scale.high / step - tick_slack) * step;
  scale.ticks = ticks_within(scale, step);
  return scale;
}

Scale tight_scale(double low, double high, bool whole) {
  Scale scale = with_room(low, high);
  const double step = round_step(scale.high - scale.low, 6);
  scale.ticks = ticks_within(scale, whole ? std::max(step, 1.0) : step);
  return scale;
}

std::string tick_text(double number) {
  const double size = std::abs(number);
  if (size < 1e4 || size >= 1e12) return fmt::format("{:.7g}", number);
  if (size < 1e6) return fmt::format("{:.7g}k", number / 1e3);
  return size < 1e9 ? fmt::format("{:.7g}M", number / 1e6) : fmt::format("{:.7g}G", number / 1e9);
}

}  // namespace perksim::cli
