#include "cli/views/common/numbers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace perksim::cli {
namespace {

constexpr int most_decimals = 4;

/// A digit is worth showing while one step of it is a third of the margin or more.
int decimals_within(double margin) {
  int decimals = 0;
  for (double step = 0.1; decimals < most_decimals && 3 * step >= margin; step /= 10) ++decimals;
  return decimals;
}

std::string with_decimals(double number, int decimals) {
  const std::string text = fmt::format("{:.{}f}", number, decimals);
  const bool is_zero = text.find_first_of("123456789") == std::string::npos;
  return is_zero && text.starts_with('-') ? text.substr(1) : text;
}

int supported_decimals(const Metric& metric) {
  const double margin = (metric.high - metric.low) / 2;
  return decimals_within(metric.kind() == MetricKind::rate ? 100 * margin : margin);
}

/// Whether the number is shown as it is, whatever the decimals: a count, 0% or 100%.
bool is_exact(const Metric& metric, double number) {
  return number == 0 ||
         (metric.kind() == MetricKind::rate ? number == 1 : metric.low == metric.high) ||
         metric.kind() == MetricKind::observed;
}

/// Shows the metric's value, or one end of its interval.
std::string show_like(const Metric& metric, double number, int decimals) {
  if (metric.kind() == MetricKind::rate) return show_percent(number, decimals);
  if (metric.means_never(number)) return "never";
  // A percentile of value has three digits or four, whatever its size.
  if (metric.kind() == MetricKind::observed)
    return show_number(number, std::abs(number) < 10 ? 6 : 2);
  return is_exact(metric, number) ? show_number(number, 2) : with_decimals(number, decimals);
}

}  // namespace

std::string show_number(double number, int decimals) {
  std::string text = with_decimals(number, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string show_percent(double fraction, int decimals) {
  if (fraction == 0 || fraction == 1) return fraction == 0 ? "0%" : "100%";
  double step = 1;
  for (int i = 0; i < decimals; ++i) step /= 10;
  const std::string text = with_decimals(100 * fraction, decimals);
  if (fraction > 0 && text == with_decimals(0, decimals)) {
    return "<" + with_decimals(step, decimals) + "%";
  }
  if (fraction < 1 && text == with_decimals(100, decimals)) {
    return ">" + with_decimals(100 - step, decimals) + "%";
  }
  return text + "%";
}

std::string show_odds(double fraction) {
  const int decimals = fraction < 0.01 || fraction > 0.99 ? 3 : 1;
  const std::string full = show_percent(fraction, decimals);
  return full.find_first_of("<>") == 0 ? full : show_number(100 * fraction, decimals) + "%";
}

std::string show_metric(const Metric& metric) {
  return show_like(metric, metric.value, supported_decimals(metric));
}

std::string show_roughly(const Metric& metric) {
  if (metric.kind() != MetricKind::rate) return show_metric(metric);
  int decimals = 0;
  for (double least = 0.1; metric.value < least && decimals < supported_decimals(metric);
       least /= 10)
    ++decimals;
  return show_percent(metric.value, decimals);
}

std::vector<std::string> show_alike(std::span<const Metric* const> metrics) {
  int decimals = most_decimals;
  for (const Metric* metric : metrics) {
    if (metric && !is_exact(*metric, metric->value)) {
      decimals = std::min(decimals, supported_decimals(*metric));
    }
  }
  std::vector<std::string> shown;
  for (const Metric* metric : metrics) {
    shown.push_back(metric ? show_like(*metric, metric->value, decimals) : no_value);
  }
  return shown;
}

std::string show_interval(const Metric& metric) {
  if (!metric.has_interval()) return {};
  if (metric.kind() == MetricKind::observed && metric.low == metric.high)
    return show_like(metric, metric.low, 0);
  int decimals = supported_decimals(metric);
  if (show_like(metric, metric.low, decimals) == show_like(metric, metric.high, decimals)) {
    ++decimals;
  }
  return show_like(metric, metric.low, decimals) + " to " +
         show_like(metric, metric.high, decimals);
}

}  // namespace perksim::cli
