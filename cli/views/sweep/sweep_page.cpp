#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "cli/formats/text_layout.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/plots.hpp"
#include "cli/views/sweep/sweep_writer.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

struct SweepColumn {
  std::string metric;
  Extent extent;

  /// How far it moves, as a share of its size.
  double swing() const {
    const double size = std::max(std::abs(extent.lowest->value), std::abs(extent.highest->value));
    return size > 0 ? (extent.highest->value - extent.lowest->value) / size : 0;
  }
  std::string ends() const {
    const auto both = show_alike(std::array{extent.lowest, extent.highest});
    return both[0] == both[1] ? both[0] : both[0] + " to " + both[1];
  }
};

std::string names_of(std::span<const SweepColumn> columns) {
  std::vector<std::string> names;
  for (const auto& column : columns) names.push_back(column.metric);
  return join(names, ", ");
}

std::size_t axis_width(const Axis& axis) {
  std::size_t width = width_of(axis.path);
  for (const auto& value : axis.values) width = std::max(width, width_of(value));
  return width;
}

/// One series of a sweep: its rows, and a picture of the metric in the first column.
class SeriesView {
 public:
  SeriesView(const Sweep& sweep, std::size_t series, bool chosen)
      : sweep_(sweep), series_(series), chosen_(chosen) {
    for (auto& name : sweep.metric_names()) {
      const Extent extent = extent_of(sweep, series, name);
      if (extent.lowest == nullptr) continue;
      (chosen || extent.moves() ? shown_ : still_).push_back({std::move(name), extent});
    }
    if (!chosen) choose_columns();
  }

  void add_to(Page& page) const {
    if (!any_moves_) {
      page.paragraph(
          "No headline metric moves by more than luck explains. Try a wider range, "
          "more " +
          code("--runs") + ", or another " + code("--metric") + ".");
    }
    page.add(rows());
    if (!unshown_.empty()) {
      page.paragraph(faint("Also moving: " + names_of(unshown_) + ". Choose with ") +
                     code("--metric") + faint("."));
    }
    if (sweep_.axes.size() != 2 || !any_moves_) return;
    constexpr std::size_t most_grids = 4;
    const std::size_t grids = std::min(shown_.size(), chosen_ ? most_grids : 1);
    for (const auto& column : std::span(shown_).first(grids)) add_grid(page, column);
  }

 private:
  /// The first metric that swings a fair share of the most leads. Of the others, those that swing
  /// least give way until the table fits.
  void choose_columns() {
    any_moves_ = !shown_.empty();
    if (!any_moves_) {
      std::erase_if(still_, [](const auto& column) { return column.extent.highest->value == 0; });
      shown_ = still_;
      while (shown_.size() > 1 && !fits()) shown_.pop_back();
      return;
    }
    const double widest = std::ranges::max(shown_, {}, &SweepColumn::swing).swing();
    const auto primary = std::ranges::find_if(
        shown_, [&](const SweepColumn& column) { return column.swing() >= widest / 4; });
    std::rotate(shown_.begin(), primary, primary + 1);
    while (shown_.size() > 1 && !fits()) {
      const auto least =
          std::ranges::min_element(shown_.begin() + 1, shown_.end(), {}, &SweepColumn::swing);
      unshown_.insert(unshown_.begin(), *least);
      shown_.erase(least);
    }
  }

  bool has_curve() const { return sweep_.axes.size() == 1 && any_moves_; }

  bool fits() const {
    constexpr std::size_t gap = 2;
    std::size_t width = has_curve() ? gap + width_of(curve_dot(1)) : 0;
    for (const auto& axis : sweep_.axes) width += gap + axis_width(axis);
    for (const auto& column : shown_) width += gap + width_of(column.metric);
    return width <= Screen().width;
  }

  const Metric* metric_at(std::size_t point, const SweepColumn& column) const {
    return sweep_.find(point, series_, column.metric);
  }

  /// One for each point.
  std::vector<std::string> figures_of(const SweepColumn& column) const {
    std::vector<const Metric*> metrics(point_count(sweep_.axes));
    for (std::size_t point = 0; point < metrics.size(); ++point)
      metrics[point] = metric_at(point, column);
    return show_alike(metrics);
  }

  Table rows() const {
    Table table;
    for (const auto& axis : sweep_.axes) {
      const bool is_number = plain_number(axis.values.front()).has_value();
      table.columns.push_back({axis.path, is_number ? Align::right : Align::left});
    }
    for (std::size_t point = 0; point < point_count(sweep_.axes); ++point) {
      auto& cells = table.rows.emplace_back();
      for (auto& value : point_of(sweep_.axes, point)) cells.emplace_back(std::move(value.value));
    }
    for (const auto& column : shown_) {
      table.columns.push_back({column.metric, Align::right});
      const auto figures = figures_of(column);
      for (std::size_t y = 0; y < figures.size(); ++y) table.rows[y].emplace_back(figures[y]);
      if (has_curve() && &column == shown_.data()) add_curve(table, column);
    }
    return table;
  }

  void add_curve(Table& table, const SweepColumn& column) const {
    table.columns.push_back({column.ends()});
    for (std::size_t y = 0; y < table.rows.size(); ++y) {
      const Metric* metric = metric_at(y, column);
      table.rows[y].emplace_back(metric ? curve_dot(column.extent.position(metric->value))
                                        : Text());
    }
  }

  std::string shade(std::size_t point, const SweepColumn& column, int width) const {
    const Metric* metric = metric_at(point, column);
    std::string text;
    for (int i = 0; i < width; ++i)
      text += metric ? shade_at(column.extent.position(metric->value)) : " ";
    return text;
  }

  void add_grid(Page& page, const SweepColumn& column) const {
    constexpr std::size_t most_with_figures = 9;
    page.paragraph(strong(column.metric) + fmt::format(": {}, shaded from {} to {}, with {} across",
                                                       column.ends(), shade_at(0), shade_at(1),
                                                       sweep_.axes[1].path));
    const std::size_t across = sweep_.axes[1].values.size();
    if (across <= most_with_figures) {
      page.add(grid_with_figures(column));
      return;
    }
    constexpr std::size_t most_across = 64;
    for (std::size_t first = 0; first < across; first += most_across) {
      page.add(grid_of_shades(column, first, std::min(first + most_across, across),
                              2 * across <= most_across ? 2 : 1));
    }
  }

  Table grid_with_figures(const SweepColumn& column) const {
    Table table{{{sweep_.axes[0].path, Align::right}}};
    for (const auto& value : sweep_.axes[1].values) table.columns.push_back({value, Align::right});
    const auto figures = figures_of(column);
    std::size_t point = 0;
    for (const auto& value : sweep_.axes[0].values) {
      auto& cells = table.rows.emplace_back(1, value);
      for (std::size_t x = 1; x < table.columns.size(); ++x, ++point) {
        cells.emplace_back(figures[point] + " " + Text(shade(point, column, 2), Style::blue));
      }
    }
    return table;
  }

  Preformatted grid_of_shades(const SweepColumn& column, std::size_t first, std::size_t end,
                              int cell_width) const {
    const Axis& down = sweep_.axes[0];
    const auto& across = sweep_.axes[1].values;
    const std::size_t margin = axis_width(down);
    const auto label = [&](const std::string& text) {
      return std::string(margin - width_of(text), ' ') + text + "  ";
    };
    const std::size_t ends_width = width_of(across[first]) + width_of(across[end - 1]);
    const std::size_t gap = std::max((end - first) * cell_width, ends_width + 1) - ends_width;
    Preformatted grid{{faint(label(down.path) + across[first] +
                             (end - first > 1 ? std::string(gap, ' ') + across[end - 1] : ""))}};
    for (std::size_t y = 0; y < down.values.size(); ++y) {
      std::string line;
      for (std::size_t x = first; x < end; ++x)
        line += shade(y * across.size() + x, column, cell_width);
      grid.lines.push_back(label(down.values[y]) + Text(line, Style::blue));
    }
    return grid;
  }

  const Sweep& sweep_;
  std::size_t series_;
  bool chosen_;
  bool any_moves_ = true;
  std::vector<SweepColumn> shown_;
  std::vector<SweepColumn> unshown_;  ///< they move, but there is no room
  std::vector<SweepColumn> still_;
};

}  // namespace

Page sweep_page(const Sweep& sweep, bool chosen) {
  Page page;
  page.heading(fmt::format("{}: {}, {} each, seed {}", sweep.design->name,
                           count_of(point_count(sweep.axes), "point"), count_of(sweep.runs, "run"),
                           sweep.seed));
  const auto labels = scenario_labels(sweep.series);
  for (std::size_t series = 0; series < sweep.series.size(); ++series) {
    if (labels.size() > 1) page.heading(labels[series]);
    SeriesView(sweep, series, chosen).add_to(page);
  }
  return page;
}

}  // namespace perksim::cli
