#include "cli/views/common/metric_figures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/app/version.hpp"
#include "cli/views/common/metric_meanings.hpp"
#include "cli/views/common/numbers.hpp"

namespace perksim::cli {

Figure figure_of(const Metric* metric, std::string_view scenario) {
  if (metric == nullptr) return {no_value};
  return {show_metric(*metric), metric->value, show_interval(*metric),
          fmt::format("{} {}", scenario, metric->name()), measure_of(metric->id)};
}

std::vector<Cell> comparable_cells(std::span<const Metric* const> metrics,
                                   const std::function<std::string(std::size_t)>& scenario_at) {
  std::vector<Cell> cells;
  cells.reserve(metrics.size());
  for (std::string& text : show_alike(metrics)) {
    Figure figure = figure_of(metrics[cells.size()], scenario_at(cells.size()));

    cells.push_back(rich_cell(std::move(text), std::move(figure)));
  }
  return cells;
}

Cell with_interval(Cell cell) {
  cell.small_print = std::get<Figure>(cell.rich).interval;
  return cell;
}

Gauge gauge_of(std::string label, const Metric* metric, std::string_view scenario, double full,
               Colour colour) {
  Gauge gauge{std::move(label), figure_of(metric, scenario), colour};
  if (metric == nullptr || full <= 0) return gauge;
  gauge.length = metric->value / full;
  if (!metric->has_interval()) return gauge;
  gauge.low = metric->low / full;
  gauge.high = metric->high / full;
  return gauge;
}

std::optional<Chart::Point> chart_point(const Metric* metric) {
  if (metric == nullptr) return {};
  if (!metric->has_interval()) {
    return Chart::Point{metric->value, metric->value, metric->value, show_metric(*metric),
                        measure_of(metric->id)};
  }
  return Chart::Point{metric->value, metric->low, metric->high,
                      fmt::format("{} ({})", show_metric(*metric), show_interval(*metric)),
                      measure_of(metric->id)};
}

std::vector<std::size_t> evenly_spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices(std::min(count, most));
  for (std::size_t i = 1; i < indices.size(); ++i)
    indices[i] = i * (count - 1) / (indices.size() - 1);
  return indices;
}

Text figures_footer() {
  return fmt::format(
      "Made by perksim {}. The numbers come from simulated runs, and show only the digits that "
      "those runs support. Whiskers are 95% intervals, as are bands unless their chart says "
      "otherwise; point at a number or a chart to "
      "read them.",
      program_version());
}

}  // namespace perksim::cli
