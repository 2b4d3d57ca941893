#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rarities.hpp"
#include "cli/views/run/html_run_sections.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The players or variants if there are several, and otherwise the tricks on and off.
ScenarioList charted_scenarios(const RunResults& run) {
  ScenarioList list = run.baselines().size() > 1 ? run.baselines() : run.compared();
  if (list.size() == 1 && without_tricks(run) != nullptr) list.push_back(without_tricks(run));
  list.resize(std::min(list.size(), most_curves));
  return list;
}

std::string chart_label(const RunResults& run, const MeasuredScenario& played) {
  return run.baselines().size() > 1 ? run.baseline_label(played) : played.label();
}

Chart chart_over_levels(std::string title, Level levels) {
  Chart chart{.title = std::move(title), .x_title = "level", .is_percent = true};
  for (const std::size_t index : evenly_spaced(levels, most_chart_points)) {
    chart.xs.push_back(static_cast<double>(index + 1));
    chart.x_names.push_back(std::to_string(index + 1));
  }
  if (std::ssize(chart.xs) < levels)
    chart.x_title += fmt::format(" ({} are drawn)", chart.xs.size());
  return chart;
}

void add_level_curve(Chart& chart, const RunResults& run, const MeasuredScenario& played,
                     std::string_view metric, Badge badge) {
  Chart::Series series{std::move(badge.text), badge.colour,
                       fmt::format("{} level.*.{}", position_of(run, played), metric)};
  for (const auto& level : chart.x_names) {
    series.points.push_back(chart_point(played.find(fmt::format("level.{}.{}", level, metric))));
  }
  chart.series.push_back(std::move(series));
}

/// A curve for each charted scenario.
Chart scenarios_by_level(const RunResults& run, std::string title, std::string_view metric) {
  const ScenarioList list = charted_scenarios(run);
  Level levels = 1;
  for (const MeasuredScenario* played : list) levels = std::max(levels, played->design().levels);
  Chart chart = chart_over_levels(std::move(title), levels);
  for (const MeasuredScenario* played : list) {
    const Colour colour{played == without_tricks(run) ? Colour::Kind::muted : Colour::Kind::series,
                        chart.series.size()};
    add_level_curve(chart, run, *played, metric,
                    {list.size() > 1 ? chart_label(run, *played) : "", colour});
  }
  return chart;
}

Chart rarities_by_level(const RunResults& run) {
  const Design& design = run.primary().design();
  Chart chart = chart_over_levels("drawn cards by rarity", design.levels);
  if (run.all().size() > 1) chart.note = run.primary().label();
  // There are only so many inks for tiers, and two curves must never share one.
  constexpr std::size_t tier_inks = 6;
  const bool as_tiers = design.rarities.size() <= tier_inks;
  for (RarityIndex rarity = 0; rarity < std::min(design.rarities.size(), most_curves); ++rarity) {
    const std::string& id = design.rarities[rarity].id;
    add_level_curve(chart, run, run.primary(), "rarity." + id + ".share",
                    {id, {as_tiers ? Colour::Kind::tier : Colour::Kind::series, rarity}});
  }
  return chart;
}

Gauges rarity_gauges(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const Design& design = primary.design();
  const auto stated = stated_shares_of_run(design);
  Gauges gauges{"drawn cards, over the whole run",
                "Pity and cards that run out move them from the stated odds."};
  if (!design.pity)
    gauges.note = "Cards that run out or are locked move them from the stated odds.";
  for (RarityIndex rarity = 0; rarity < stated.size(); ++rarity) {
    const Badge badge = rarity_badge(design, rarity);
    Gauge gauge = gauge_of(badge.text, primary.find("rarity." + badge.text + ".share"),
                           position_of(run, primary), 1, badge.colour);
    gauge.aside = "stated " + show_odds(stated[rarity]);
    gauges.rows.push_back(std::move(gauge));
  }
  return gauges;
}

/// `lengths` is the same for all scenarios, so that their charts can be compared.
Chart drought_histogram(const RunResults& run, const MeasuredScenario& played, std::size_t lengths,
                        Colour colour) {
  constexpr std::size_t most_columns = 40;
  const auto& streaks = played.measured().rare_streaks;
  const std::size_t width = (lengths + most_columns - 1) / most_columns;
  Chart chart{.kind = Chart::Kind::columns,
              .title = "runs by longest drought" +
                       (run.all().size() > 1 ? ": " + chart_label(run, played) : ""),
              .note = fmt::format("Half stay within {}, 95% within {}; the worst is {}.",
                                  played.show("rare_streak.p50"), played.show("rare_streak.p95"),
                                  played.show("rare_streak.max")),
              .x_title = "choices in a row",
              .is_percent = true,
              .series = {{"", colour, position_of(run, played) + " rare_streaks"}}};
  for (std::size_t low = 0; low < lengths; low += width) {
    chart.x_names.push_back(width == 1 ? std::to_string(low)
                                       : fmt::format("{}–{}", low, low + width - 1));
    const auto runs =
        std::accumulate(streaks.data() + std::min(low, streaks.size()),
                        streaks.data() + std::min(low + width, streaks.size()), std::uint64_t{0});
    const double share = static_cast<double>(runs) / static_cast<double>(run.report().runs);
    chart.series[0].points.emplace_back(Chart::Point{share, share, share, count_of(runs, "run")});
  }
  return chart;
}

}  // namespace

Section levels_section(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  if (primary.design().upgrade_count == 0) return {};
  const ScenarioList list = charted_scenarios(run);
  Gallery gallery;
  for (const char* metric :
       {"rare_offer_rate", "dead_offer_rate", "short_offer_rate", "empty_rate"}) {
    if (std::ranges::all_of(
            list, [&](const MeasuredScenario* played) { return played->value(metric) == 0; }))
      continue;
    gallery.items.emplace_back(scenarios_by_level(run, metric_title(metric), metric));
  }
  if (primary.design().rarities.size() > 1) gallery.items.emplace_back(rarities_by_level(run));
  return {"By level", "The pool, level by level", pool_exhaustion(primary), {gallery}};
}

Section rarities_section(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  if (primary.find("rare_streak.max") == nullptr) return {};
  ScenarioList list = charted_scenarios(run);
  std::erase_if(list, [](const MeasuredScenario* played) {
    return played->find("rare_streak.max") == nullptr;
  });
  std::size_t lengths = 1;
  for (const MeasuredScenario* played : list)
    lengths = std::max(lengths, played->measured().rare_streaks.size());
  Gallery gallery;
  for (const MeasuredScenario* played : list) {
    const Colour colour{played == without_tricks(run) ? Colour::Kind::muted : Colour::Kind::series,
                        gallery.items.size()};
    gallery.items.emplace_back(drought_histogram(run, *played, lengths, colour));
  }
  gallery.items.emplace_back(rarity_gauges(run));
  return {
      "Droughts",
      "Droughts and rarity",
      fmt::format("A drought is a row of choices that show no {}.", rare_card(primary.design())),
      {gallery}};
}

Section builds_section(const RunResults& run) {
  constexpr std::size_t most_charted = 12;
  const auto& builds = run.primary().design().builds;
  if (builds.empty()) return {};
  Gallery gallery;
  for (const auto& build : std::span(builds).first(std::min(builds.size(), most_charted))) {
    Chart chart = scenarios_by_level(run, "runs that have " + build.id, done_metric(build.id));
    chart.note = "Needs " + describe(build.requirement) + ".";
    gallery.items.emplace_back(std::move(chart));
  }
  Page table;
  add_builds(table, run);
  table.blocks.erase(table.blocks.begin());  // its heading
  return {"Builds", "Builds over time", {}, {gallery, table}};
}

}  // namespace perksim::cli
