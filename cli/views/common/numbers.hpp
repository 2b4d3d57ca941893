#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/stats/metric.hpp"

// Formats numbers for people. A measured figure gets only the digits that its interval supports.

namespace perksim::cli {

/// What stands in place of a number that was not measured.
inline constexpr const char* no_value = "-";

/// A number with at most so many decimals, and no trailing zeros: "2", "0.25".
std::string show_number(double number, int decimals = 4);
/// A fraction as "21.9%". Only 0 and 1 give "0%" and "100%"; what would round to them gives
/// "<0.1%" or ">99.9%".
std::string show_percent(double fraction, int decimals = 1);
/// An exact fraction as a percentage without trailing zeros: "60%", "88.9%", "0.05%".
std::string show_odds(double fraction);

/// The metric's value, with no more digits than its interval supports.
std::string show_metric(const Metric& metric);
/// As `show_metric`, and a rate with two digits at most: for a sentence or a long list.
std::string show_roughly(const Metric& metric);
/// As `show_metric`, all with the same decimals, to be read against each other; a dash for null.
std::vector<std::string> show_alike(std::span<const Metric* const> metrics);
/// "21.8% to 22.1%"; empty for a metric that has no interval.
std::string show_interval(const Metric& metric);

}  // namespace perksim::cli
