#include "cli/views/run/level_charts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/metric_figures.hpp"

namespace perksim::cli {

Chart empty_level_chart(std::string title, Level levels) {
  Chart chart{.title = std::move(title), .x_title = "level", .is_percent = true};
  for (const std::size_t index : evenly_spaced(levels, most_chart_points)) {
    chart.xs.push_back(static_cast<double>(index + 1));
    chart.x_names.push_back(std::to_string(index + 1));
  }
  if (std::ssize(chart.xs) < levels)
    chart.x_title += fmt::format(" ({} are drawn)", chart.xs.size());
  return chart;
}

void add_level_curve(Chart& chart, const MeasuredScenario& played, const LevelMetric& metric,
                     Badge label) {
  Chart::Series series{std::move(label.text), label.colour, played.source() + " " + metric.glob()};
  for (const double level : chart.xs) {
    series.points.push_back(chart_point(played.find(metric.at(static_cast<Level>(level)))));
  }
  chart.series.push_back(std::move(series));
}

Chart scenarios_by_level(const RunResults& run, std::string title, const LevelMetric& metric) {
  return scenarios_by_level(run, std::move(title), metric, run.charted());
}

Chart scenarios_by_level(const RunResults& run, std::string title, const LevelMetric& metric,
                         ScenarioList list) {
  list.resize(std::min(list.size(), most_curves));
  Level levels = 1;
  for (const MeasuredScenario* played : list) levels = std::max(levels, played->design().levels);
  Chart chart = empty_level_chart(std::move(title), levels);
  for (const MeasuredScenario* played : list) {
    add_level_curve(chart, *played, metric,
                    {run.charted().size() > 1 ? run.alternative_label(*played) : "",
                     run.chart_colour(*played, chart.series.size())});
  }
  return chart;
}

}  // namespace perksim::cli
