#include "cli/views/sweep/sweep_charts.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// A grid of any number of axes as a plane: one axis one way, and the other way every combination
/// of the rest, which is called a slice.
class SweepPlane {
 public:
  SweepPlane(const Sweep& sweep, std::size_t along)
      : along_(sweep.axes[along]),
        others_(sweep.axes),
        stride_(point_count(std::span(sweep.axes).subspan(along + 1))) {
    others_.erase(others_.begin() + along);
  }

  const Axis& along() const { return along_; }
  std::size_t slices() const { return point_count(others_); }
  /// "offer_size=2, levels=10".
  std::string slice_name(std::size_t slice) const { return point_name(point_of(others_, slice)); }
  /// The same, or only the value if there is just one other axis.
  std::string short_slice_name(std::size_t slice) const {
    return others_.size() == 1 ? others_[0].values[slice] : slice_name(slice);
  }
  std::size_t point_at(std::size_t step, std::size_t slice) const {
    return (slice / stride_ * along_.values.size() + step) * stride_ + slice % stride_;
  }

 private:
  const Axis& along_;
  std::vector<Axis> others_;
  std::size_t stride_;  ///< how many points lie between two neighbours on the axis `along_`
};

/// A chart with no curve yet, and for each of its x the position of that value on the axis.
struct AxisChart {
  Chart chart;
  std::vector<std::size_t> steps;

  AxisChart(const Axis& axis, const MetricId& id, const Design& design) {
    const std::string title = metric_label(id, entry_names(design));
    const auto number_at = [&](std::size_t step) { return plain_number(axis.values[step]); };
    std::vector<std::size_t> order = evenly_spaced(axis.values.size(), axis.values.size());
    const bool is_numeric = order.size() > 1 && std::ranges::all_of(order, [&](auto step) {
                              return number_at(step).has_value();
                            });
    if (is_numeric) std::ranges::stable_sort(order, {}, number_at);
    chart = {.kind = is_numeric ? Chart::Kind::lines : Chart::Kind::dots,
             .title = title,
             .note = title == id.name() ? Text() : code(id.name()),
             .x_title = axis.path,
             .is_percent = id.definition().kind == MetricKind::rate,
             .from_zero = false};
    for (const std::size_t index : evenly_spaced(order.size(), most_chart_points)) {
      steps.push_back(order[index]);
      chart.x_names.push_back(axis.values[steps.back()]);
      if (is_numeric) chart.xs.push_back(*number_at(steps.back()));
    }
    if (steps.size() < order.size()) chart.x_title += fmt::format(" ({} are drawn)", steps.size());
  }

  template <class MetricAt>
  void add_curve(std::string label, MetricAt metric_at) {
    Chart::Series series{std::move(label), {Colour::Kind::series, chart.series.size()}};
    for (const std::size_t step : steps) series.points.push_back(chart_point(metric_at(step)));
    chart.series.push_back(std::move(series));
  }
};

}  // namespace

std::vector<Cell> sweep_cells(const Sweep& sweep, const MetricTrend& trend,
                              std::span<const std::size_t> points) {
  std::vector<const Metric*> metrics;
  for (const std::size_t point : points)
    metrics.push_back(sweep.find(point, trend.scenario, trend.id));
  return comparable_cells(metrics, [&](std::size_t index) {
    return std::to_string(points[index] * sweep.scenarios.size() + trend.scenario);
  });
}

std::size_t longest_axis(const Sweep& sweep) {
  const auto size = [](const Axis& axis) { return axis.values.size(); };
  return std::ranges::max_element(sweep.axes, {}, size) - sweep.axes.begin();
}

Chart curves_by_scenario(const Sweep& sweep, const MetricId& id) {
  AxisChart curves(sweep.axes.front(), id, *sweep.design);
  const auto labels = scenario_labels(sweep.scenarios);
  for (std::size_t scenario = 0; scenario < std::min(labels.size(), most_curves); ++scenario) {
    curves.add_curve(labels.size() > 1 ? labels[scenario] : "",
                     [&](std::size_t step) { return sweep.find(step, scenario, id); });
  }
  return std::move(curves.chart);
}

Chart curves_by_values(const Sweep& sweep, std::size_t scenario, const MetricId& id) {
  constexpr std::size_t most_slices = 6;
  const SweepPlane plane(sweep, longest_axis(sweep));
  AxisChart curves(plane.along(), id, *sweep.design);
  for (const std::size_t slice : evenly_spaced(plane.slices(), most_slices)) {
    curves.add_curve(plane.slice_name(slice), [&](std::size_t step) {
      return sweep.find(plane.point_at(step, slice), scenario, id);
    });
  }
  return std::move(curves.chart);
}

Table sweep_heat_map(const Sweep& sweep, const MetricTrend& trend, HeatMapShape shape) {
  const SweepPlane plane(sweep, shape.axis_down);
  const auto steps = evenly_spaced(plane.along().values.size(), shape.most_each_way);
  const auto slices = evenly_spaced(plane.slices(), shape.most_each_way);
  std::vector<std::size_t> points;
  for (const std::size_t step : steps) {
    for (const std::size_t slice : slices) points.push_back(plane.point_at(step, slice));
  }
  Table table{.columns = {{plane.along().path, Align::right}},
              .title = metric_label(trend.id, entry_names(*sweep.design)),
              .note = code(trend.id.name()),
              .is_heat_map = true};
  if (points.size() < point_count(sweep.axes)) {
    table.note += fmt::format(", at {} evenly spaced points", points.size());
  }
  for (const std::size_t slice : slices) {
    table.columns.push_back({plane.short_slice_name(slice), Align::right, plane.slice_name(slice)});
  }
  std::vector<Cell> cells = sweep_cells(sweep, trend, points);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (index % slices.size() == 0)
      table.rows.emplace_back(1, plane.along().values[steps[table.rows.size()]]);
    const std::optional<double> value = std::get<Figure>(cells[index].rich).value;
    if (value) cells[index].shade = trend.range.position(*value);
    table.rows.back().push_back(with_interval(std::move(cells[index])));
  }
  return table;
}

Table verdict_grid(const Sweep& sweep, const SweepVerdicts& verdicts, HeatMapShape shape) {
  constexpr std::size_t most_in_words = 9;
  constexpr std::array<std::string_view, 4> signs{"✓", "-", "?", "✗"};  // as Acceptance is ordered
  const SweepPlane plane(sweep, shape.axis_down);
  const auto steps = evenly_spaced(plane.along().values.size(), shape.most_each_way);
  const auto slices = evenly_spaced(plane.slices(), shape.most_each_way);
  const bool has_signs = slices.size() > most_in_words;
  std::vector<std::string> notes;
  if (has_signs) notes.emplace_back("✓ pass, ✗ fail, ? unsure, - unchecked");
  if (const std::size_t shown = steps.size() * slices.size(); shown < point_count(sweep.axes)) {
    notes.push_back(fmt::format("at {} evenly spaced points", shown));
  }
  Table table{.columns = {{plane.along().path, Align::right}},
              .title = "verdict",
              .note = join(notes, "; ")};
  for (const std::size_t slice : slices) {
    table.columns.push_back({plane.short_slice_name(slice), Align::right, plane.slice_name(slice)});
  }
  for (const std::size_t step : steps) {
    auto& row = table.rows.emplace_back(1, plane.along().values[step]);
    for (const std::size_t slice : slices) {
      const Acceptance acceptance = verdicts.at(plane.point_at(step, slice));
      Text text = acceptance_text(acceptance);
      if (has_signs) text.spans[0].text = signs.at(static_cast<std::size_t>(acceptance));
      row.emplace_back(std::move(text));
    }
  }
  return table;
}

}  // namespace perksim::cli
