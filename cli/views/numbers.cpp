#include "cli/views/numbers.hpp"

#include <fmt/core.h>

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

/// A value or a bound of the metric. `extra` adds decimals.
std::string show_like(const Metric& metric, double number, int extra = 0) {
  const double margin = (metric.high - metric.low) / 2;
  if (metric.kind == Metric::Kind::rate) {
    return show_percent(number, decimals_within(100 * margin) + extra);
  }
  if (metric.kind == Metric::Kind::observed || margin == 0 || number == 0)
    return show_number(number, 2);
  return with_decimals(number, decimals_within(margin) + extra);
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
  if (fraction > 0 && text == with_decimals(0, decimals))
    return "<" + with_decimals(step, decimals) + "%";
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

std::string show_metric(const Metric& metric) { return show_like(metric, metric.value); }

std::string show_interval(const Metric& metric) {
  if (metric.kind == Metric::Kind::observed) return {};
  const bool look_alike = show_like(metric, metric.low) == show_like(metric, metric.high);
  const int extra = look_alike ? 1 : 0;
  return show_like(metric, metric.low, extra) + " to " + show_like(metric, metric.high, extra);
}

}  // namespace perksim::cli
