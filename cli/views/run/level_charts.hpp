#pragma once

#include <string>

#include "cli/formats/pictures.hpp"
#include "cli/views/run/run_results.hpp"

// Charts that follow a metric from the first level of a run to the last.

namespace perksim::cli {

/// A metric of the whole run that is also measured at each level.
struct LevelMetric {
  MetricId whole_run;
  const MetricDefinition& by_level;

  MetricId at(Level level) const { return {by_level, level, whole_run.subject()}; }
  /// What a user gives --metric to see it at every level.
  std::string glob() const { return "level.*." + whole_run.name(); }
};

/// A chart with levels along its x axis, and no curve yet.
Chart empty_level_chart(std::string title, Level levels);
void add_level_curve(Chart& chart, const MeasuredScenario& played, const LevelMetric& metric,
                     Badge label);
/// A chart with a curve for each of the run's charted scenarios.
Chart scenarios_by_level(const RunResults& run, std::string title, const LevelMetric& metric);
/// The same for the first few of these scenarios.
Chart scenarios_by_level(const RunResults& run, std::string title, const LevelMetric& metric,
                         ScenarioList list);

}  // namespace perksim::cli
