#include "cli/views/run/luck.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_meanings.hpp"
#include "cli/views/common/numbers.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

bool has_spread(const MeasuredScenario* played) {
  const Metric* lowest = played->find(metrics::value_min);
  return lowest != nullptr && lowest->value < played->value(metrics::value_max);
}

std::uint64_t run_of(const MeasuredScenario& played, const MetricId& extreme) {
  return played.find(extreme)->run.value_or(1);
}

Text luck_sentence(const MeasuredScenario& played) {
  const std::string unlucky = played.show(metrics::value_p5);
  const std::string lucky = played.show(metrics::value_p95);
  return "9 runs in 10 end with a value of " +
         strong(unlucky == lucky ? lucky : unlucky + " to " + lucky) + ". The worst has " +
         strong(played.show(metrics::value_min)) +
         fmt::format(" (run {}), and the best ", run_of(played, metrics::value_min)) +
         strong(played.show(metrics::value_max)) + ".";
}

Table luck_table(const Page& page, const RunResults& run) {
  struct LuckColumn {
    const char* title;
    const MetricDefinition& metric;
  };
  constexpr std::array<LuckColumn, 5> columns{{{"worst", metrics::value_min},
                                               {"unlucky (1 in 20)", metrics::value_p5},
                                               {"typical", metrics::value_p50},
                                               {"lucky (1 in 20)", metrics::value_p95},
                                               {"best", metrics::value_max}}};
  const ScenarioList& list = run.alternatives();
  TableBuilder table(page.verbosity, list.size());
  table.add_column({.long_title = "scenario"},
                   [&](std::size_t row) { return run.alternative_label(*list[row]); });
  for (const LuckColumn& column : columns) {
    table.add_column({column.title, Align::right}, [&](std::size_t row) {
      Cell cell = with_interval(cells_across({list[row]}, column.metric).front());
      const Metric* metric = list[row]->find(column.metric);
      if (metric == nullptr || metric->low == metric->high) cell.small_print.clear();
      if (metric == nullptr || !column.metric.is_extreme()) return cell;
      cell.small_print = fmt::format("run {}", run_of(*list[row], column.metric));
      cell.text += faint(" (" + cell.small_print + ")");
      return cell;
    });
  }
  return table.build();
}

/// The mean, in a band that holds 9 runs in 10. It has a point wherever the band is measured.
Chart value_band(const RunResults& run, const MeasuredScenario& played, std::size_t position) {
  const bool is_alone = run.charted().size() == 1;
  Chart chart{.title = is_alone ? "value so far" : "value so far: " + run.alternative_label(played),
              .note = "The line is the average run. The band holds 9 runs in 10.",
              .x_title = "level"};
  Chart::Series series{"", run.chart_colour(played, position),
                       played.source() + " level.*.value.mean"};
  for (const Level level : spread_levels(played.design())) {
    const MetricId mean(metrics::level_value_mean, level);
    const MetricId unlucky(metrics::level_value_p5, level);
    const MetricId lucky(metrics::level_value_p95, level);
    chart.xs.push_back(level);
    chart.x_names.push_back(std::to_string(level));
    series.points.emplace_back(
        Chart::Point{played.value(mean), played.value(unlucky), played.value(lucky),
                     fmt::format("{} (9 runs in 10 have {} to {})", played.show(mean),
                                 played.show(unlucky), played.show(lucky)),
                     measure_of(mean)});
  }
  chart.series.push_back(std::move(series));
  return chart;
}

Gallery value_bands(const RunResults& run) {
  Gallery gallery;
  for (const MeasuredScenario* played : run.charted()) {
    if (has_spread(played))
      gallery.items.emplace_back(value_band(run, *played, gallery.items.size()));
  }
  return gallery;
}

}  // namespace

void add_luck(Page& page, const RunResults& run) {
  if (std::ranges::none_of(run.baselines(), has_spread)) return;
  const MeasuredScenario& primary = run.primary();
  const bool shows_all = page.choose(run.options().all, true);
  page.section({"Luck", "Lucky and unlucky runs",
                "A run's value is the worth of every rank that it picks or buys."});
  if (!shows_all && run.baselines().size() == 1) {
    page.heading(run.about_primary("Luck"));
    page.paragraph(luck_sentence(primary));
    return;
  }
  page.heading("Luck: the value of a run");
  page.add_detail([&] { return value_bands(run); });
  page.add(luck_table(page, run));
  if (!shows_all || !has_spread(&primary)) return;
  page.add(List{
      {{run.about_primary("To watch the worst run") + ":",
        run.scenario_command("replay", primary,
                             {"--run", std::to_string(run_of(primary, metrics::value_min))})}}});
}

}  // namespace perksim::cli
