#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/table.hpp"
#include "sim/stats/metric.hpp"

// Turns metrics into the figures, cells, gauges and chart points of a Page. Everywhere here a null
// metric is an absent one, and `scenario` says which scenario of the JSON output has the metric.

namespace perksim::cli {

Figure figure_of(const Metric* metric, std::string_view scenario);
/// A cell for each metric. Their texts have the same decimals, while each Figure keeps the digits
/// of its own interval. `scenario_at` gets the metric's index.
std::vector<Cell> comparable_cells(std::span<const Metric* const> metrics,
                                   const std::function<std::string(std::size_t)>& scenario_at);
/// The cell, with its figure's interval in small print.
Cell with_interval(Cell cell);
/// `full` is the value at which the bar has its full length.
Gauge gauge_of(std::string label, const Metric* metric, std::string_view scenario, double full,
               Colour colour);
std::optional<Chart::Point> chart_point(const Metric* metric);

/// More curves in one chart than this cannot be told apart.
inline constexpr std::size_t most_curves = 8;
/// More points than this are closer together than a screen's pixels.
inline constexpr std::size_t most_chart_points = 240;
/// The indices below `count`, or if those are more than `most`, evenly spaced ones with both ends.
std::vector<std::size_t> evenly_spaced(std::size_t count, std::size_t most);

/// The footer of an HTML page, which gives the version and says how to read these figures.
Text figures_footer();

}  // namespace perksim::cli
