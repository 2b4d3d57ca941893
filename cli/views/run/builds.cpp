#include "cli/views/run/builds.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/run/level_charts.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

LevelMetric done_rate_of(const Build& build) {
  return {{metrics::build_done_rate, build.id}, metrics::level_build_done_rate};
}

/// The first level by which a share of the runs have the build.
Text level_done_by(const MeasuredScenario& played, const Build& build, double share) {
  const LevelMetric done = done_rate_of(build);
  for (Level level = 1; level <= played.design().levels; ++level) {
    if (played.value(done.at(level)) >= share) return fmt::format("level {}", level);
  }
  return faint("never");
}

Text most_often_missing(const MeasuredScenario& played, const Build& build) {
  const auto metric = [&](const std::string& label) {
    return MetricId(metrics::build_missing, build.id, label);
  };
  const auto worst = std::ranges::max_element(
      build.labels, {}, [&](const std::string& label) { return played.value(metric(label)); });
  if (worst == build.labels.end() || played.value(metric(*worst)) == 0) return faint("nothing");
  const std::size_t part = worst - build.labels.begin();
  const bool is_position = *worst == std::to_string(part + 1);
  std::string text = is_position ? describe(build.requirement.parts[part]) : *worst;
  constexpr std::size_t widest = 24;  // columns; more would wrap the whole table
  if (is_position && display_width(text) > widest)
    text = fmt::format("item {} of its list", *worst);
  return text + faint(" (" + played.roughly(metric(*worst)) + ")");
}

/// A row for each build in each scenario that has it, in bold where the player aims for it.
Table builds_table(const RunResults& run) {
  const ScenarioList& list = run.alternatives();
  std::vector<std::string> ids;
  for (const MeasuredScenario* played : list) {
    for (const auto& build : played->design().builds) add_if_new(ids, build.id);
  }
  Table table{{{},
               {},
               {"done", Align::right},
               {"half of runs by", Align::right},
               {"9 in 10 by", Align::right},
               {"most often missing"}}};
  for (const auto& id : ids) {
    std::string name = id;
    for (const MeasuredScenario* played : list) {
      const auto& builds = played->design().builds;
      const auto build = std::ranges::find(builds, id, &Build::id);
      if (build == builds.end()) continue;
      const std::string player = played->scenario().policy();
      const Style style = player == "build:" + id ? Style::strong : Style::plain;
      table.rows.push_back({std::exchange(name, ""),
                            Text(list.size() == 1 ? player : run.alternative_label(*played), style),
                            Text(played->roughly({metrics::build_done_rate, id}), style),
                            level_done_by(*played, *build, 0.5),
                            level_done_by(*played, *build, 0.9),
                            most_often_missing(*played, *build)});
    }
  }
  return table;
}

Gallery build_charts(const RunResults& run) {
  constexpr std::size_t most_charts = 12;
  const auto& builds = run.primary().design().builds;
  Gallery gallery;
  for (const auto& build : std::span(builds).first(std::min(builds.size(), most_charts))) {
    const LevelMetric done = done_rate_of(build);
    Chart chart = scenarios_by_level(run, title_at_any_level(done.at(1)), done);
    chart.note = "Needs " + describe(build.requirement) + ".";
    gallery.items.emplace_back(std::move(chart));
  }
  return gallery;
}

/// Compares each player who aims for a build with the first player of the same game who does not.
List gains_from_aiming(const RunResults& run) {
  List list;
  for (const MeasuredScenario* aiming : run.baselines()) {
    const Policy policy = aiming->scenario().setup.policy;
    if (policy.kind != Policy::Kind::build) continue;
    const auto& variant = aiming->scenario().variant;
    const auto other = std::ranges::find_if(run.baselines(), [&](const MeasuredScenario* played) {
      return played->scenario().variant == variant &&
             played->scenario().setup.policy.kind != Policy::Kind::build;
    });
    if (other == run.baselines().end()) continue;
    const std::string& id = aiming->design().builds[policy.build].id;
    const MetricId done(metrics::build_done_rate, id);
    list.items.push_back(
        {fmt::format("A player who aims for {}{} gets there in ", in_quotes(id),
                     variant ? " as " + *variant : "") +
         strong(aiming->roughly(done)) +
         fmt::format(" of runs, and the {} player in ", (*other)->scenario().policy()) +
         strong((*other)->roughly(done)) + "."});
  }
  return list;
}

}  // namespace

void add_builds(Page& page, const RunResults& run) {
  Table table = builds_table(run);
  if (table.rows.empty()) return;
  page.section({"Builds", "Builds over time"});
  page.heading("Builds");
  page.add_detail([&] { return build_charts(run); });
  page.add(std::move(table));
  if (List gains = gains_from_aiming(run); !gains.items.empty()) page.add(std::move(gains));
}

}  // namespace perksim::cli
