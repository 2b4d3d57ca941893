#pragma once

#include <string>
#include <vector>

namespace perksim::cli {

/// One axis of a chart.
struct Scale {
  double low = 0;
  double high = 1;            ///< above `low`
  std::vector<double> ticks;  ///< round numbers, ascending

  /// From 0 at `low` to 1 at `high`.
  double position(double value) const { return (value - low) / (high - low); }
};

/// An axis that covers the range and is widened so that it ends on ticks.
Scale round_scale(double low, double high);
/// An axis from exactly `low` to `high`. `whole` keeps the ticks off fractions.
Scale tight_scale(double low, double high, bool whole);

/// A tick's label: "0.25", "1500", "20k", "3M".
std::string tick_text(double number);

}  // namespace perksim::cli
