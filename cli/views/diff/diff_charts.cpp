#include "cli/views/diff/diff_charts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/diff/change_figures.hpp"

namespace perksim::cli {
namespace {

Gauges old_and_new_gauges(const RankedChanges& changes, const MetricChange& change) {
  const double full = std::max(change.before.high, change.after.high);
  Gauges gauges{
      metric_title(change.after.id),
      change_text(change),
      {gauge_of("old", &change.before, changes.source(change, "old"), full, {Colour::Kind::muted}),
       gauge_of("new", &change.after, changes.source(change, "new"), full,
                {has_changed(change) ? Colour::Kind::series : Colour::Kind::muted})}};
  const ChangeFigures shown = figures_of(change);
  gauges.rows[0].figure.text = shown.before;
  gauges.rows[1].figure.text = shown.after;
  return gauges;
}

/// `levels` holds one metric at each level that has it.
Chart old_and_new_curves(std::vector<const MetricChange*> levels) {
  std::ranges::sort(levels, {},
                    [](const MetricChange* change) { return change->after.id.level(); });
  Chart chart{.title = title_at_any_level(levels.front()->after.id),
              .x_title = "level",
              .is_percent = levels.front()->after.kind() == MetricKind::rate,
              .series = {{"new", {}}, {"old", {Colour::Kind::muted}}}};
  for (const std::size_t index : evenly_spaced(levels.size(), most_chart_points)) {
    const MetricChange& change = *levels[index];
    chart.xs.push_back(change.after.id.level());
    chart.x_names.push_back(std::to_string(change.after.id.level()));
    chart.series[0].points.push_back(chart_point(&change.after));
    chart.series[1].points.push_back(chart_point(&change.before));
  }
  return chart;
}

bool is_real_change(const MetricChange* change) { return has_changed(*change); }

}  // namespace

Gallery headline_gauges(const RankedChanges& changes) {
  std::vector<const MetricChange*> drawn = changes.headline;
  for (const MetricChange* change : changes.others) {
    if (change->after.id.is(metrics::build_done_rate) && has_changed(*change))
      drawn.push_back(change);
  }
  std::stable_partition(drawn.begin(), drawn.end(), is_real_change);
  Gallery gallery;
  for (const MetricChange* change : drawn) {
    const bool is_always_zero = change->before.value == 0 && change->after.value == 0;
    if (is_always_zero || change->after.kind() == MetricKind::observed) continue;
    gallery.items.emplace_back(old_and_new_gauges(changes, *change));
  }
  return gallery;
}

Gallery changed_curves(const ScenarioDiff& scenario) {
  constexpr std::size_t most_charts = 12;
  // The key is a definition's pattern and a subject, which together make one curve.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const MetricChange*>> curves;
  for (const auto& change : scenario.metric_changes) {
    const MetricId& id = change.after.id;
    if (id.level() > 0) curves[{id.definition().pattern, id.subject()}].push_back(&change);
  }
  Gallery gallery;
  for (const auto& curve : curves) {
    if (gallery.items.size() < most_charts && std::ranges::any_of(curve.second, is_real_change)) {
      gallery.items.emplace_back(old_and_new_curves(curve.second));
    }
  }
  return gallery;
}

}  // namespace perksim::cli
