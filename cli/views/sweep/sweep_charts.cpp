#include "cli/views/sweep/sweep_charts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// A grid of any number of axes as a plane: the longest axis one way, and the other way every
/// combination of the rest, which is called a slice.
class SweepPlane {
 public:
  explicit SweepPlane(const Sweep& sweep) : others_(sweep.axes) {
    const auto longest =
        std::ranges::max_element(others_, {}, [](const Axis& axis) { return axis.values.size(); });
    along_ = *longest;
    stride_ = point_count(std::span(longest + 1, others_.end()));
    others_.erase(longest);
  }

  const Axis& along() const { return along_; }
  std::size_t slices() const { return point_count(others_); }
  std::string slice_name(std::size_t slice) const { return point_name(point_of(others_, slice)); }
  std::size_t point_at(std::size_t step, std::size_t slice) const {
    return (slice / stride_ * along_.values.size() + step) * stride_ + slice % stride_;
  }

 private:
  Axis along_;
  std::vector<Axis> others_;
  std::size_t stride_ = 1;  ///< points between two neighbours along the longest axis
};

/// A chart with no curve yet, and for each of its x the position of that value on the axis.
struct SweepFrame {
  Chart chart;
  std::vector<std::size_t> steps;

  SweepFrame(const Axis& axis, const std::string& metric) {
    const auto number_at = [&](std::size_t step) { return plain_number(axis.values[step]); };
    std::vector<std::size_t> order = evenly_spaced(axis.values.size(), axis.values.size());
    const bool is_numeric = order.size() > 1 && std::ranges::all_of(order, [&](auto step) {
                              return number_at(step).has_value();
                            });
    if (is_numeric) std::ranges::stable_sort(order, {}, number_at);
    chart = {.kind = is_numeric ? Chart::Kind::lines : Chart::Kind::dots,
             .title = metric_title(metric),
             .note = metric_title(metric) == metric ? Text() : code(metric),
             .x_title = axis.path,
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
    for (const std::size_t step : steps) {
      const Metric* metric = metric_at(step);
      if (metric != nullptr) chart.is_percent = metric->kind() == MetricKind::rate;
      series.points.push_back(chart_point(metric));
    }
    chart.series.push_back(std::move(series));
  }
};

}  // namespace

Figure sweep_figure(const Sweep& sweep, std::size_t point, std::size_t series,
                    const std::string& metric) {
  return figure_of(sweep.find(point, series, metric),
                   std::to_string(point * sweep.series.size() + series));
}

Chart curves_by_series(const Sweep& sweep, const std::string& metric) {
  SweepFrame frame(sweep.axes.front(), metric);
  const auto labels = scenario_labels(sweep.series);
  for (std::size_t series = 0; series < std::min(labels.size(), most_curves); ++series) {
    frame.add_curve(labels.size() > 1 ? labels[series] : "",
                    [&](std::size_t step) { return sweep.find(step, series, metric); });
  }
  return std::move(frame.chart);
}

Chart curves_by_values(const Sweep& sweep, std::size_t series, const std::string& metric) {
  constexpr std::size_t most_slices = 6;
  const SweepPlane plane(sweep);
  SweepFrame frame(plane.along(), metric);
  for (const std::size_t slice : evenly_spaced(plane.slices(), most_slices)) {
    frame.add_curve(plane.slice_name(slice), [&](std::size_t step) {
      return sweep.find(plane.point_at(step, slice), series, metric);
    });
  }
  return std::move(frame.chart);
}

DataTable sweep_heat_map(const Sweep& sweep, std::size_t series, const std::string& metric) {
  constexpr std::size_t most_each_way = 21;
  const SweepPlane plane(sweep);
  const auto steps = evenly_spaced(plane.along().values.size(), most_each_way);
  const auto slices = evenly_spaced(plane.slices(), most_each_way);
  const Extent extent = extent_of(sweep, series, metric);
  DataTable table{DataTable::Kind::heat_map, metric_title(metric), code(metric)};
  if (steps.size() * slices.size() < point_count(sweep.axes)) {
    table.note += fmt::format(", at {} evenly spaced points", steps.size() * slices.size());
  }
  table.columns.push_back({plane.along().path});
  for (const std::size_t slice : slices)
    table.columns.push_back({plane.slice_name(slice), Align::right});
  for (const std::size_t step : steps) {
    auto& cells = table.rows.emplace_back(1, DataCell{plane.along().values[step]});
    for (const std::size_t slice : slices) {
      const Figure figure = sweep_figure(sweep, plane.point_at(step, slice), series, metric);
      cells.push_back({.detail = figure.interval, .figure = figure});
      if (figure.value) cells.back().shade = extent.position(*figure.value);
    }
  }
  return table;
}

}  // namespace perksim::cli
