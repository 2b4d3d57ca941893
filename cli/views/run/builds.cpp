#include "cli/views/run/builds.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "cli/views/common/metric_meanings.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/run/level_charts.hpp"
#include "sim/base/text.hpp"
#include "sim/run/first_missing.hpp"

namespace perksim::cli {
namespace {

LevelMetric done_rate_of(const Build& build) {
  return {{metrics::build_done_rate, build.id}, metrics::level_build_done_rate};
}

const Build* find_build(const MeasuredScenario& played, const std::string& id) {
  const auto& builds = played.design().builds;
  const auto found = std::ranges::find(builds, id, &Build::id);
  return found != builds.end() ? &*found : nullptr;
}

bool aims_for(const MeasuredScenario& played, const std::string& id) {
  const Policy policy = played.scenario().setup.policy;
  return policy.kind == Policy::Kind::build && played.design().builds[policy.build].id == id;
}

/// The scenarios under which a build is listed: those of its own player, and of the random player
/// for contrast. Other players stand in where one of those two was not played, unless they aim for
/// another build.
ScenarioList scenarios_of_build(ScenarioList list, const std::string& id) {
  const auto kind_of = [](const MeasuredScenario* played) {
    return played->scenario().setup.policy.kind;
  };
  const auto is_own = [&](const MeasuredScenario* played) { return aims_for(*played, id); };
  const bool has_both = std::ranges::any_of(list, is_own) &&
                        std::ranges::count(list, Policy::Kind::random, kind_of) > 0;
  std::erase_if(list, [&](const MeasuredScenario* played) {
    if (find_build(*played, id) == nullptr) return true;
    if (is_own(played) || kind_of(played) == Policy::Kind::random) return false;
    return has_both || kind_of(played) == Policy::Kind::build;
  });
  return list;
}

/// The first level by which a percentage of the runs have the build.
Cell level_cell(const MeasuredScenario& played, const MetricId& percentile) {
  if (played.find(percentile) == nullptr) return faint("never");
  Cell cell = cells_across({&played}, percentile).front();
  cell.text = std::get<Figure>(cell.rich).text = "level " + played.show(percentile);
  return cell;
}

/// "6 in 10 failures": as near as the runs that were looked at can tell.
std::string share_of_failures(const Holdup& holdup) {
  if (holdup.failures < 10)
    return fmt::format(
        "{} of {} seen", holdup.runs,
        holdup.failures == 1 ? "1 failure" : fmt::format("{} failures", holdup.failures));
  if (holdup.runs == holdup.failures) return "every failure";
  const std::uint64_t tenths = (20 * holdup.runs / holdup.failures + 1) / 2;
  return tenths == 0 ? "a few failures"
                     : fmt::format("{} in 10 failures", std::min<std::uint64_t>(tenths, 9));
}

/// Whether it is an item of the build that has requirements, which were then all met.
bool is_unlocked_goal(const Design& design, const Build& build, const Requirement& missing) {
  if (missing.kind != Requirement::Kind::name || entry_of(missing.name()) >= design.entry_count())
    return false;
  const auto is_it = [&](const Requirement& item) { return describe(item) == describe(missing); };
  return !design.entries[entry_of(missing.name())].requirement.is_empty() && missing.count == 1 &&
         std::ranges::any_of(build.requirement.parts, is_it);
}

Cell holdup_cell(const MeasuredScenario& played, const Build& build,
                 const std::optional<Holdup>& holdup, const EntryNames& names) {
  if (played.value({metrics::build_done_rate, build.id}) == 1) return faint("nothing");
  if (!holdup) return faint("too few failures to tell");
  std::string text = describe(*holdup->missing);
  constexpr std::size_t widest = 24;  // columns; more would wrap the whole table
  if (display_width(text) > widest && !holdup->missing->parts.empty()) {
    const Requirement& group = *holdup->missing;
    text = group.count == 1 ? fmt::format("{} or {}", describe(group.parts[0]),
                                          count_of(group.parts.size() - 1, "other"))
                            : fmt::format("{} of {}, such as {}", group.count, group.parts.size(),
                                          describe(group.parts[0]));
  }
  const Text share = faint(fmt::format(
      "{} ({})", is_unlocked_goal(played.design(), build, *holdup->missing) ? " itself" : "",
      share_of_failures(*holdup)));
  return rich_cell(text + share, describe(with_entry_names(*holdup->missing, names)) + share);
}

struct BuildRow {
  const MeasuredScenario* played = nullptr;
  const Build* build = nullptr;
  std::optional<Holdup> holdup;
};

/// Plays some runs of each scenario again, for the builds that are listed under it and not always
/// done.
void add_holdups(const RunResults& run, std::vector<BuildRow>& rows) {
  for (const MeasuredScenario* played : run.alternatives()) {
    std::vector<BuildRow*> own;
    std::vector<BuildIndex> builds;
    for (BuildRow& row : rows) {
      if (row.played != played || played->value({metrics::build_done_rate, row.build->id}) == 1)
        continue;
      own.push_back(&row);
      builds.push_back(
          BuildIndex{static_cast<std::uint32_t>(row.build - played->design().builds.data())});
    }
    if (own.empty()) continue;
    const auto holdups =
        find_holdups(played->scenario().setup, builds, {run.report().seed, 0, run.report().runs});
    for (std::size_t i = 0; i < own.size(); ++i) own[i]->holdup = holdups[i];
  }
}

std::vector<BuildRow> build_rows(const RunResults& run) {
  std::vector<std::string> ids;
  for (const MeasuredScenario* played : run.alternatives()) {
    for (const auto& build : played->design().builds) add_if_new(ids, build.id);
  }
  std::vector<BuildRow> rows;
  for (const auto& id : ids) {
    for (const MeasuredScenario* played : scenarios_of_build(run.alternatives(), id))
      rows.push_back({played, find_build(*played, id)});
  }
  add_holdups(run, rows);
  return rows;
}

/// It states its meaning, since a column that says "never" throughout has no figure to bring one.
Table::Column level_column(const MetricDefinition& percentile) {
  return {.title = std::string(percentile.label),
          .align = Align::right,
          .meaning = std::string(measure_of({percentile, "any"}).meaning)};
}

/// A row is in bold where the player aims for the build.
Table builds_table(const RunResults& run) {
  Table table{{{.long_title = "build"},
               {.long_title = "played by"},
               {"done", Align::right},
               level_column(metrics::build_level_p50),
               level_column(metrics::build_level_p90),
               {"most often missing"}}};
  table.columns.back().meaning =
      "the first thing on the way that a run lacks, when it misses the build";
  const EntryNames names = entry_names(run.primary().design());
  std::string last_id;
  for (const auto& [played, build, holdup] : build_rows(run)) {
    const std::string& id = build->id;
    const Style style = aims_for(*played, id) ? Style::strong : Style::plain;
    Cell done = played->rough_cell({metrics::build_done_rate, id});
    done.text = Text(done.text.unstyled(), style);
    table.rows.push_back({std::exchange(last_id, id) == id ? "" : id,
                          Text(run.alternatives().size() == 1 ? played->scenario().policy()
                                                              : run.alternative_label(*played),
                               style),
                          std::move(done), level_cell(*played, {metrics::build_level_p50, id}),
                          level_cell(*played, {metrics::build_level_p90, id}),
                          holdup_cell(*played, *build, holdup, names)});
  }
  return table;
}

Gallery build_charts(const RunResults& run) {
  constexpr std::size_t most_charts = 12;
  const Design& design = run.primary().design();
  const EntryNames names = entry_names(design);
  Gallery gallery;
  for (const auto& build : design.builds) {
    const ScenarioList list = scenarios_of_build(
        run.alternatives().size() > 1 ? run.alternatives() : run.charted(), build.id);
    if (list.empty() || gallery.items.size() == most_charts) continue;
    const LevelMetric done = done_rate_of(build);
    Chart chart = scenarios_by_level(run, title_at_any_level(done.at(1)), done, list);
    chart.note = "Needs " + describe(with_entry_names(build.requirement, names)) + ".";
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
                     variant ? " as " + in_quotes(*variant) : "") +
         strong(aiming->roughly(done)) +
         fmt::format(" of runs, and {} in ", the_player((*other)->scenario().policy())) +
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
  const bool someone_aims = std::ranges::any_of(run.all(), [](const MeasuredScenario* played) {
    return played->scenario().setup.policy.kind == Policy::Kind::build;
  });
  if (someone_aims || run.primary().design().builds.empty()) return;
  const std::string players = run.primary().scenario().policy() + ",build:each";
  page.add(List{{{"Nobody here aims for a build. To compare players who do:",
                  run.scenario_command("run", run.primary(), {"--policy", players})}}});
}

}  // namespace perksim::cli
