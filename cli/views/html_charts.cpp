#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "cli/views/html_figures.hpp"
#include "cli/views/html_run_sections.hpp"
#include "cli/views/numbers.hpp"
#include "cli/views/rarities.hpp"
#include "cli/views/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The players or variants if there are several, and otherwise the tricks on and off.
PlayedList charted_scenarios(const RunDigest& run) {
  PlayedList list = run.real().size() > 1 ? run.real() : run.compared();
  if (list.size() == 1 && plain_twin(run) != nullptr) list.push_back(plain_twin(run));
  list.resize(std::min(list.size(), most_curves));
  return list;
}

std::string chart_label(const RunDigest& run, const Played& played) {
  return run.real().size() > 1 ? run.real_label(played) : played.label();
}

Chart chart_over_levels(std::string title, Level levels) {
  Chart chart{.title = std::move(title), .x_title = "level", .is_percent = true};
  for (const std::size_t index : thinned(levels, most_chart_points)) {
    chart.xs.push_back(static_cast<double>(index + 1));
    chart.x_names.push_back(std::to_string(index + 1));
  }
  if (std::ssize(chart.xs) < levels)
    chart.x_title += fmt::format(" ({} are drawn)", chart.xs.size());
  return chart;
}

void add_level_curve(Chart& chart, const RunDigest& run, const Played& played,
                     std::string_view metric, Badge badge) {
  Chart::Series series{std::move(badge.text), badge.ink,
                       fmt::format("{} level.*.{}", position_of(run, played), metric)};
  for (const auto& level : chart.x_names) {
    series.points.push_back(chart_point(played.find(fmt::format("level.{}.{}", level, metric))));
  }
  chart.series.push_back(std::move(series));
}

/// A curve for each charted scenario.
Chart scenarios_by_level(const RunDigest& run, std::string title, std::string_view metric) {
  const PlayedList list = charted_scenarios(run);
  Level levels = 1;
  for (const Played* played : list) levels = std::max(levels, played->design().levels);
  Chart chart = chart_over_levels(std::move(title), levels);
  for (const Played* played : list) {
    const Ink ink{played == plain_twin(run) ? Ink::Kind::muted : Ink::Kind::series,
                  chart.series.size()};
    add_level_curve(chart, run, *played, metric,
                    {list.size() > 1 ? chart_label(run, *played) : "", ink});
  }
  return chart;
}

Chart rarities_by_level(const RunDigest& run) {
  const Design& design = run.lead().design();
  Chart chart = chart_over_levels("drawn cards by rarity", design.levels);
  if (run.all().size() > 1) chart.note = run.lead().label();
  // There are only so many inks for tiers, and two curves must never share one.
  constexpr std::size_t tier_inks = 6;
  const bool as_tiers = design.rarities.size() <= tier_inks;
  for (RarityIndex rarity = 0; rarity < std::min(design.rarities.size(), most_curves); ++rarity) {
    const std::string& id = design.rarities[rarity].id;
    add_level_curve(chart, run, run.lead(), "rarity." + id + ".share",
                    {id, {as_tiers ? Ink::Kind::tier : Ink::Kind::series, rarity}});
  }
  return chart;
}

Gauges rarity_gauges(const RunDigest& run) {
  const Played& lead = run.lead();
  const Design& design = lead.design();
  const auto stated = stated_shares_of_run(design);
  Gauges gauges{"drawn cards, over the whole run",
                "Pity and cards that run out move them from the stated odds."};
  if (!design.pity)
    gauges.note = "Cards that run out or are locked move them from the stated odds.";
  for (RarityIndex rarity = 0; rarity < stated.size(); ++rarity) {
    const Badge badge = rarity_badge(design, rarity);
    Gauge gauge = gauge_of(badge.text, lead.find("rarity." + badge.text + ".share"),
                           position_of(run, lead), 1, badge.ink);
    gauge.aside = "stated " + show_odds(stated[rarity]);
    gauges.rows.push_back(std::move(gauge));
  }
  return gauges;
}

/// `lengths` is the same for all scenarios, so that their charts can be compared.
Chart drought_histogram(const RunDigest& run, const Played& played, std::size_t lengths, Ink ink) {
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
              .series = {{"", ink, position_of(run, played) + " rare_streaks"}}};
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

Section levels_section(const RunDigest& run) {
  const Played& lead = run.lead();
  if (lead.design().upgrade_count == 0) return {};
  const PlayedList list = charted_scenarios(run);
  Gallery gallery;
  for (const char* metric :
       {"rare_offer_rate", "dead_offer_rate", "short_offer_rate", "empty_rate"}) {
    if (std::ranges::all_of(list, [&](const Played* played) { return played->value(metric) == 0; }))
      continue;
    gallery.items.emplace_back(scenarios_by_level(run, metric_title(metric), metric));
  }
  if (lead.design().rarities.size() > 1) gallery.items.emplace_back(rarities_by_level(run));
  return {"By level", "The pool, level by level", dryness(lead), {gallery}};
}

Section rarities_section(const RunDigest& run) {
  const Played& lead = run.lead();
  if (lead.find("rare_streak.max") == nullptr) return {};
  PlayedList list = charted_scenarios(run);
  std::erase_if(list,
                [](const Played* played) { return played->find("rare_streak.max") == nullptr; });
  std::size_t lengths = 1;
  for (const Played* played : list)
    lengths = std::max(lengths, played->measured().rare_streaks.size());
  Gallery gallery;
  for (const Played* played : list) {
    const Ink ink{played == plain_twin(run) ? Ink::Kind::muted : Ink::Kind::series,
                  gallery.items.size()};
    gallery.items.emplace_back(drought_histogram(run, *played, lengths, ink));
  }
  gallery.items.emplace_back(rarity_gauges(run));
  return {"Droughts",
          "Droughts and rarity",
          fmt::format("A drought is a row of choices that show no {}.", rare_card(lead.design())),
          {gallery}};
}

Section builds_section(const RunDigest& run) {
  constexpr std::size_t most_charted = 12;
  const auto& builds = run.lead().design().builds;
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
