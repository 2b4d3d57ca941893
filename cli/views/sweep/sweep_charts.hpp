#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "cli/formats/table.hpp"
#include "cli/views/sweep/sweep_trends.hpp"
#include "cli/views/sweep/sweep_verdicts.hpp"

// Shows one metric of a sweep: as cells of a table, as curves, or as a heat map.

namespace perksim::cli {

/// The metric at these points of its scenario, all with the same decimals.
std::vector<Cell> sweep_cells(const Sweep& sweep, const MetricTrend& trend,
                              std::span<const std::size_t> points);

/// The index of the axis that has the most values.
std::size_t longest_axis(const Sweep& sweep);

/// For a sweep with one axis: a curve for each scenario.
Chart curves_by_scenario(const Sweep& sweep, const MetricId& id);
/// For a sweep with several axes: curves along the longest, one for each value of the others.
Chart curves_by_values(const Sweep& sweep, std::size_t scenario, const MetricId& id);

struct HeatMapShape {
  std::size_t axis_down = 0;      ///< the other axes run across
  std::size_t most_each_way = 0;  ///< with more rows or columns, evenly spaced ones are kept
};

/// For a sweep with several axes.
Table sweep_heat_map(const Sweep& sweep, const MetricTrend& trend, HeatMapShape shape);
/// The same grid with each point's verdict. A wide one has signs, which its note explains.
Table verdict_grid(const Sweep& sweep, const SweepVerdicts& verdicts, HeatMapShape shape);

}  // namespace perksim::cli
