#include "cli/views/diff/change_figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"

namespace perksim::cli {
namespace {

int decimals_in(const std::string& figure) {
  const std::size_t point = figure.find('.');
  if (point == std::string::npos) return 0;
  return static_cast<int>(std::min(figure.find('%'), figure.size()) - point - 1);
}

double power_of_ten(int exponent) {
  double power = 1;
  for (int i = 0; i < exponent; ++i) power *= 10;
  return power;
}

/// So many units of the last decimal, as in "2.50" for 250 and 2.
std::string in_decimals(double steps, int decimals) {
  return fmt::format("{:.{}f}", steps / power_of_ten(decimals) + 0.0, decimals);
}

std::string in_points(const std::string& number) {
  return number + (number == "1" ? " point" : " points");
}

/// With one or two digits, and never less than the number.
std::string rounded_up(double number) {
  int decimals = 0;
  while (decimals < 6 && number * power_of_ten(decimals) < 3) ++decimals;
  return show_number(std::ceil(number * power_of_ten(decimals)) / power_of_ten(decimals), decimals);
}

}  // namespace

ChangeFigures figures_of(const MetricChange& change) {
  const auto shown = show_alike(std::array{&change.before, &change.after});
  if (!change.is_real) return {shown[0], shown[1]};

  const bool is_rate = change.after.kind() == MetricKind::rate;
  int decimals = std::max(decimals_in(shown[0]), decimals_in(shown[1]));
  const auto steps = [&](double value) {
    return std::round(value * (is_rate ? 100 : 1) * power_of_ten(decimals));
  };
  const auto is_exact = [&](double value) { return value == 0 || (is_rate && value == 1); };
  // Rounding must neither hide the difference nor turn "seldom" into "never".
  const auto misleads = [&](double value) {
    return !is_exact(value) && (steps(value) == 0 || (is_rate && steps(value) == steps(1)));
  };
  const auto is_coarse = [&] {
    const double gap = std::abs(steps(change.after.value) - steps(change.before.value));
    return gap < (change.before.se > 0 || change.after.se > 0 ? 4 : 1);
  };
  constexpr int decimals_limit = 8;
  while (decimals < decimals_limit &&
         (is_coarse() || misleads(change.before.value) || misleads(change.after.value))) {
    ++decimals;
  }
  const auto show = [&](double value) {
    const std::string number = is_exact(value) ? show_number(is_rate ? 100 * value : value)
                                               : in_decimals(steps(value), decimals);
    return is_rate ? number + "%" : number;
  };
  const std::string size =
      in_decimals(std::abs(steps(change.after.value) - steps(change.before.value)), decimals);
  return {show(change.before.value), show(change.after.value),
          (change.difference() > 0 ? "+" : "-") + (is_rate ? in_points(size) : size)};
}

std::string could_be_text(const MetricChange& change) {
  if (change.is_extreme()) return rounded_up(100 * std::min(change.could_be, 1.0)) + "% of runs";
  if (change.after.kind() != MetricKind::rate) return rounded_up(change.could_be);
  return in_points(rounded_up(100 * std::min(change.could_be, 1.0)));
}

double relative_size(const MetricChange& change) {
  const double larger = std::max(std::abs(change.before.value), std::abs(change.after.value));
  return larger > 0 ? std::abs(change.difference()) / larger : 0;
}

bool has_changed(const MetricChange& change) { return change.kind == MetricChange::Kind::changed; }

Text change_text(const MetricChange& change) {
  if (has_changed(change)) return strong(figures_of(change).difference);
  const bool is_same = change.kind == MetricChange::Kind::same;
  if (change.is_real)
    return faint(figures_of(change).difference + (is_same ? ", slight" : ", unsure"));
  return is_same ? faint("same") : Text("unsure, within " + could_be_text(change));
}

}  // namespace perksim::cli
