#include <algorithm>

#include <fmt/core.h>

#include "cli/views/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The first level by which a share of the runs have the build.
Text level_done_by(const Played& played, const Build& build, double share) {
  for (Level level = 1; level <= played.design().levels; ++level) {
    if (played.value(fmt::format("level.{}.build.{}.done_rate", level, build.id)) >= share) {
      return fmt::format("level {}", level);
    }
  }
  return faint("never");
}

Text most_often_missing(const Played& played, const Build& build) {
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

const Build* build_in(const Played& played, const std::string& id) {
  const auto& builds = played.design().builds;
  const auto build = std::ranges::find(builds, id, &Build::id);
  return build == builds.end() ? nullptr : &*build;
}

bool aims_for(const Played& played, const std::string& build) {
  return played.scenario().policy() == "build:" + build;
}

std::vector<std::string> build_ids_of(const PlayedList& list) {
  std::vector<std::string> ids;
  for (const Played* played : list) {
    for (const auto& build : played->design().builds) {
      if (std::ranges::count(ids, build.id) == 0) ids.push_back(build.id);
    }
  }
  return ids;
}

/// What a build player gains over the first player of the same game who has no such aim.
void add_worth_of_aiming(Page& page, const RunDigest& run) {
  List list;
  for (const Played* aiming : run.real()) {
    const Policy policy = aiming->scenario().setup.policy;
    if (policy.kind != Policy::Kind::build) continue;
    const auto other = std::ranges::find_if(run.real(), [&](const Played* played) {
      return played->scenario().variant == aiming->scenario().variant &&
             played->scenario().setup.policy.kind != Policy::Kind::build;
    });
    if (other == run.real().end()) continue;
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
std::vector<std::pair<double, const Entry*>> skills_by_rate(const Played& played) {
  std::vector<std::pair<double, const Entry*>> skills;
  for (const auto& entry : played.design().entries) {
    if (entry.is_skill) skills.emplace_back(played.value(metric_of(entry, "taken_rate")), &entry);
  }
  std::ranges::stable_sort(skills, [](const auto& a, const auto& b) { return a.first > b.first; });
  return skills;
}

}  // namespace

std::string done_metric(const std::string& build) { return "build." + build + ".done_rate"; }

void add_builds(Page& page, const RunDigest& run) {
  // With several players, it is they who are compared, not the tricks.
  const PlayedList& list = run.real().size() > 1 ? run.real() : run.compared();
  Table table{{{},
               {},
               {"done", Align::right},
               {"half of runs by", Align::right},
               {"9 in 10 by", Align::right},
               {"most often missing"}}};
  for (const auto& id : build_ids_of(list)) {
    std::string name = id;
    for (const Played* played : list) {
      const Build* build = build_in(*played, id);
      if (build == nullptr) continue;
      const Style style = aims_for(*played, id) ? Style::strong : Style::plain;
      std::string label = run.real().size() > 1 ? run.real_label(*played) : played->label();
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

void add_tree(Page& page, const RunDigest& run) {
  constexpr std::size_t at_each_end = 4;
  const auto skills = skills_by_rate(run.lead());
  if (skills.empty()) return;
  const bool shortened = !run.view().all && skills.size() > 2 * at_each_end + 2;
  Table table{{{}}};
  for (const Played* played : run.real()) {
    table.columns.push_back({run.real_label(*played), Align::right});
  }
  if (run.real().size() == 1) table.columns.emplace_back();
  for (std::size_t i = 0; i < skills.size(); ++i) {
    if (shortened && i == at_each_end) {
      i = skills.size() - at_each_end;
      table.rows.push_back(
          {faint(fmt::format("{} more: see --all", with_commas(i - at_each_end)))});
    }
    auto& cells = table.rows.emplace_back(1, skills[i].second->id);
    for (const Played* played : run.real()) {
      cells.emplace_back(played->roughly(metric_of(*skills[i].second, "taken_rate")));
    }
    if (run.real().size() == 1) cells.push_back(bar(skills[i].first));
  }
  page.heading("The tree: runs that end with each skill");
  page.add(table);
}

}  // namespace perksim::cli
