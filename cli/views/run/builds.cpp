#include <algorithm>

#include <fmt/core.h>

#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The first level by which a share of the runs have the build.
Text level_done_by(const MeasuredScenario& played, const Build& build, double share) {
  for (Level level = 1; level <= played.design().levels; ++level) {
    if (played.value(fmt::format("level.{}.build.{}.done_rate", level, build.id)) >= share) {
      return fmt::format("level {}", level);
    }
  }
  return faint("never");
}

Text most_often_missing(const MeasuredScenario& played, const Build& build) {
  const auto metric = [&](const std::string& label) {
    return fmt::format("build.{}.missing.{}", build.id, label);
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

const Build* build_in(const MeasuredScenario& played, const std::string& id) {
  const auto& builds = played.design().builds;
  const auto build = std::ranges::find(builds, id, &Build::id);
  return build == builds.end() ? nullptr : &*build;
}

bool aims_for(const MeasuredScenario& played, const std::string& build) {
  return played.scenario().policy() == "build:" + build;
}

std::vector<std::string> build_ids_of(const ScenarioList& list) {
  std::vector<std::string> ids;
  for (const MeasuredScenario* played : list) {
    for (const auto& build : played->design().builds) {
      if (std::ranges::count(ids, build.id) == 0) ids.push_back(build.id);
    }
  }
  return ids;
}

/// What a build player gains over the first player of the same game who has no such aim.
void add_worth_of_aiming(Page& page, const RunResults& run) {
  List list;
  for (const MeasuredScenario* aiming : run.baselines()) {
    const Policy policy = aiming->scenario().setup.policy;
    if (policy.kind != Policy::Kind::build) continue;
    const auto other = std::ranges::find_if(run.baselines(), [&](const MeasuredScenario* played) {
      return played->scenario().variant == aiming->scenario().variant &&
             played->scenario().setup.policy.kind != Policy::Kind::build;
    });
    if (other == run.baselines().end()) continue;
    const std::string& id = aiming->design().builds[policy.build].id;
    const auto& variant = aiming->scenario().variant;
    list.items.push_back(
        {fmt::format("A player who aims for {}{} gets there in ", in_quotes(id),
                     variant ? " as " + *variant : "") +
         strong(aiming->roughly(done_metric(id))) +
         fmt::format(" of runs, and the {} player in ", (*other)->scenario().policy()) +
         strong((*other)->roughly(done_metric(id))) + "."});
  }
  if (!list.items.empty()) page.add(list);
}

/// The most taken first.
std::vector<std::pair<double, const Entry*>> skills_by_rate(const MeasuredScenario& played) {
  std::vector<std::pair<double, const Entry*>> skills;
  for (const auto& entry : played.design().entries) {
    if (entry.is_skill) skills.emplace_back(played.value(metric_of(entry, "taken_rate")), &entry);
  }
  std::ranges::stable_sort(skills, [](const auto& a, const auto& b) { return a.first > b.first; });
  return skills;
}

}  // namespace

std::string done_metric(const std::string& build) { return "build." + build + ".done_rate"; }

void add_builds(Page& page, const RunResults& run) {
  // With several players, it is they who are compared, not the tricks.
  const ScenarioList& list = run.baselines().size() > 1 ? run.baselines() : run.compared();
  Table table{{{},
               {},
               {"done", Align::right},
               {"half of runs by", Align::right},
               {"9 in 10 by", Align::right},
               {"most often missing"}}};
  for (const auto& id : build_ids_of(list)) {
    std::string name = id;
    for (const MeasuredScenario* played : list) {
      const Build* build = build_in(*played, id);
      if (build == nullptr) continue;
      const Style style = aims_for(*played, id) ? Style::strong : Style::plain;
      std::string label =
          run.baselines().size() > 1 ? run.baseline_label(*played) : played->label();
      if (list.size() == 1) label = played->scenario().policy();
      table.rows.push_back(
          {std::exchange(name, ""), Text(label, style),
           Text(played->roughly(done_metric(id)), style), level_done_by(*played, *build, 0.5),
           level_done_by(*played, *build, 0.9), most_often_missing(*played, *build)});
    }
  }
  if (table.rows.empty()) return;
  page.heading("Builds");
  page.add(table);
  add_worth_of_aiming(page, run);
}

void add_tree(Page& page, const RunResults& run) {
  constexpr std::size_t at_each_end = 4;
  const auto skills = skills_by_rate(run.primary());
  if (skills.empty()) return;
  const bool shortened = !run.view().all && skills.size() > 2 * at_each_end + 2;
  Table table{{{}}};
  for (const MeasuredScenario* played : run.baselines()) {
    table.columns.push_back({run.baseline_label(*played), Align::right});
  }
  if (run.baselines().size() == 1) table.columns.emplace_back();
  for (std::size_t i = 0; i < skills.size(); ++i) {
    if (shortened && i == at_each_end) {
      i = skills.size() - at_each_end;
      table.rows.push_back(
          {faint(fmt::format("{} more: see --all", with_commas(i - at_each_end)))});
    }
    auto& cells = table.rows.emplace_back(1, skills[i].second->id);
    for (const MeasuredScenario* played : run.baselines()) {
      cells.emplace_back(played->roughly(metric_of(*skills[i].second, "taken_rate")));
    }
    if (run.baselines().size() == 1) cells.push_back(bar(skills[i].first));
  }
  page.heading("The tree: runs that end with each skill");
  page.add(table);
}

}  // namespace perksim::cli
