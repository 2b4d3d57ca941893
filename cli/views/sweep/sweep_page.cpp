#include "cli/views/sweep/sweep_page.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include <fmt/format.h>

#include "cli/formats/terminal.hpp"
#include "cli/formats/text_layout.hpp"
#include "cli/formats/text_plots.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/rules/rules_in_force.hpp"
#include "cli/views/sweep/sweep_charts.hpp"
#include "cli/views/sweep/sweep_summary.hpp"
#include "cli/views/sweep/sweep_trends.hpp"
#include "sim/base/text.hpp"
#include "sim/stats/droughts.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t most_drawn_metrics = 12;

std::size_t axis_width(const Axis& axis) {
  std::size_t width = width_of(axis.path);
  for (const auto& value : axis.values) width = std::max(width, width_of(value));
  return width;
}

/// The metrics that get a column in the table of a scenario.
struct SweepColumns {
  std::vector<MetricTrend> shown;
  std::vector<std::string> crowded_out;  ///< names of metrics that move but do not fit
};

class SweepPageBuilder {
 public:
  SweepPageBuilder(const Sweep& sweep, const SweepPageOptions& options, const PlayerNotes& notes,
                   const SweepVerdicts& verdicts)
      : sweep_(sweep),
        notes_(notes),
        verdicts_(verdicts),
        expected_(options.expected),
        width_(options.width),
        chosen_(options.chosen),
        with_longer_gap_(options.with_longer_gap),
        labels_(scenario_labels(sweep.scenarios)),
        trends_(rank_trends(sweep, chosen_)),
        page_{.verbosity = options.verbosity} {
    collect_drawn(&ScenarioTrends::featured);
    if (drawn_.empty()) collect_drawn(&ScenarioTrends::steady);
  }

  Page build() {
    page_.frame = sweep_frame(sweep_, trends_, notes_);
    page_.heading(notes_.after(fmt::format("{}: {}, {} each, seed {}", sweep_.design->name,
                                           count_of(point_count(sweep_.axes), "point"),
                                           count_of(sweep_.runs, "run"), sweep_.seed)));
    add_notes();
    page_.section({"Curves", "Curves", curves_introduction()});
    page_.add_detail([&] { return curves(); });
    for (std::size_t scenario = 0; scenario < labels_.size(); ++scenario) {
      if (labels_.size() > 1) {
        page_.heading(labels_[scenario]);
      } else if (sweep_.scenarios[0].setup.policy.kind == Policy::Kind::taste) {
        page_.heading(sweep_.scenarios[0].policy());
      }
      add_points(trends_[scenario], scenario);
      add_heat_maps(trends_[scenario], scenario);
    }
    add_verdicts();
    page_.section(rules_section("Each point changes these by its own values."));
    page_.add_detail([&] { return rules_with_names(*sweep_.design, sweep_.scenarios); });
    return std::move(page_);
  }

 private:
  void add_notes() {
    notes_.add_to(page_);
    const Text gaps = longer_gap_sentence(sweep_, with_longer_gap_);
    if (!gaps.empty()) page_.paragraph(gaps);
  }

  void add_verdicts() {
    if (verdicts_.empty()) return;
    page_.section({"Expectations", "Which settings are acceptable", {}, Section::Placement::top});
    if (labels_.size() > 1) page_.heading("Expectations");
    if (sweep_.axes.size() == 2 || (page_.is_full() && sweep_.axes.size() > 2)) {
      Table grid = verdict_grid(sweep_, verdicts_, heat_map_shape());
      page_.add_stand_in(Paragraph{strong("verdict") + ", with " + sweep_.axes[1].path + " across" +
                                   (grid.note.empty() ? Text() : ": " + grid.note)});
      page_.add(std::move(grid));
    }
    page_.add_stand_in(Paragraph{verdicts_.headline()});
    page_.frame.summary.insert(page_.frame.summary.begin(), verdicts_.headline());
    if (List details = verdicts_.details(); !details.items.empty()) page_.add(std::move(details));
  }

  /// Why the scenario's table shows nothing that moves. Empty if the top of the page has said so.
  Text why_steady(std::size_t scenario) const {
    const auto reason = notes_.why_unfelt(sweep_.scenarios[scenario]);
    if (!reason) return nothing_moves("headline metric");
    return notes_.headline().empty() ? *reason : Text();
  }

  void collect_drawn(std::vector<MetricTrend> ScenarioTrends::*group) {
    std::unordered_set<std::string_view> seen;
    for (const ScenarioTrends& trends : trends_) {
      for (const MetricTrend& trend : trends.*group) {
        if (seen.insert(trend.id.name()).second) drawn_.push_back(trend.id);
      }
    }
  }

  std::vector<MetricId> drawn() const {
    return {drawn_.begin(), drawn_.begin() + std::min(drawn_.size(), most_drawn_metrics)};
  }

  /// With several axes each scenario needs pictures of its own, so fewer are drawn.
  std::size_t scenarios_drawn() const {
    return std::min(labels_.size(), sweep_.axes.size() == 1 ? most_curves : std::size_t{3});
  }

  std::string of_scenario(std::size_t scenario) const {
    return labels_.size() > 1 ? ": " + labels_[scenario] : "";
  }

  std::string curves_introduction() const {
    std::string text =
        "The bands are 95% intervals. All points use the same random numbers, so the curves are "
        "smoother than the bands suggest.";
    if (drawn_.size() > most_drawn_metrics) {
      text +=
          fmt::format(" These are the first {} of {} metrics.", most_drawn_metrics, drawn_.size());
    }
    if (scenarios_drawn() < labels_.size()) {
      text += fmt::format(" The first {} of {} scenarios are drawn.", scenarios_drawn(),
                          labels_.size());
    }
    return text;
  }

  Gallery curves() const {
    Gallery gallery;
    for (const MetricId& id : drawn()) {
      if (sweep_.axes.size() == 1) {
        gallery.items.emplace_back(curves_by_scenario(sweep_, id));
        continue;
      }
      for (std::size_t scenario = 0; scenario < scenarios_drawn(); ++scenario) {
        Chart chart = curves_by_values(sweep_, scenario, id);
        chart.title += of_scenario(scenario);
        gallery.items.emplace_back(std::move(chart));
      }
    }
    return gallery;
  }

  /// Whether a curve made of characters stands beside the first metric's column.
  bool has_text_curve(const ScenarioTrends& trends) const {
    return sweep_.axes.size() == 1 && !trends.featured.empty();
  }

  bool fits_screen(const ScenarioTrends& trends, const std::vector<MetricTrend>& columns) const {
    constexpr std::size_t gap = 2;
    std::size_t width = has_text_curve(trends) ? gap + width_of(curve_dot(1)) : 0;
    for (const auto& axis : sweep_.axes) width += gap + axis_width(axis);
    for (const auto& column : columns) width += gap + width_of(column.id.name());
    if (!columns.empty() && verdicts_.shows_in(columns.front().scenario)) {
      width += gap + width_of(acceptance_text(Acceptance::unchecked));
    }
    // A narrow terminal gets the usual columns, in a table that continues below.
    return width <= std::max(width_, Screen().width);
  }

  /// The featured metrics. Until the table fits a terminal, a streak gives way to its gap, and then
  /// those that move least give way.
  SweepColumns columns_that_fit(const ScenarioTrends& trends) const {
    SweepColumns columns{trends.featured.empty() ? trends.steady : trends.featured};
    auto& shown = columns.shown;
    const auto is_outdone = [&](const MetricTrend& trend) {
      return with_longer_gap_.contains(trend.scenario) && is_streak(trend.id);
    };
    while (!chosen_ && shown.size() > 1 && !fits_screen(trends, shown)) {
      if (trends.featured.empty()) {
        const auto streak = std::ranges::find_if(shown, is_outdone);
        shown.erase(streak != shown.end() ? streak : shown.end() - 1);
        continue;
      }
      const auto least = std::ranges::min_element(
          shown.begin() + 1, shown.end(), {}, [&](const MetricTrend& trend) {
            return std::tuple(std::ranges::count(expected_, trend.id) > 0, !is_outdone(trend),
                              trend.relative_range());
          });
      if (least->range.moves()) {
        columns.crowded_out.insert(columns.crowded_out.begin(), least->id.name());
      }
      shown.erase(least);
    }
    return columns;
  }

  /// Adds the table with a row for each point. A full page has room for every metric, but thins out
  /// the points of a huge sweep so that the file can still be opened.
  void add_points(const ScenarioTrends& trends, std::size_t scenario) {
    constexpr std::size_t most_cells = 20'000;
    constexpr std::size_t most_columns = 40;
    std::vector<MetricTrend> every = trends.featured;
    every.insert(every.end(), trends.steady.begin(), trends.steady.end());
    const std::size_t metric_count = every.size();
    every.resize(std::min(metric_count, most_columns));
    const SweepColumns columns = page_.choose(columns_that_fit(trends), {every});
    const std::size_t all_points = point_count(sweep_.axes);
    const std::size_t cells_a_point = (sweep_.axes.size() + every.size()) * labels_.size();
    const auto points = evenly_spaced(
        all_points, page_.choose(all_points, std::max<std::size_t>(most_cells / cells_a_point, 2)));

    Table table = points_table(scenario, columns.shown, points);
    if (labels_.size() > 1) table.title = labels_[scenario];
    if (points.size() < all_points || every.size() < metric_count) {
      table.note = count_of(points.size(), "point") + " and " + count_of(every.size(), "metric") +
                   " fit here; " + code("--format csv") + " has all.";
    }
    page_.section({"Points", "Point by point", {}, Section::Placement::late});
    if (const Text reason = why_steady(scenario);
        !chosen_ && trends.featured.empty() && !reason.empty()) {
      page_.add_stand_in(Paragraph{reason});
    }
    page_.add(std::move(table));
    if (columns.crowded_out.empty()) return;
    page_.paragraph(faint("Also moving: " + join(columns.crowded_out, ", ") + ". Choose with ") +
                    code("--metric") + faint("."));
  }

  Table points_table(std::size_t scenario, const std::vector<MetricTrend>& columns,
                     const std::vector<std::size_t>& points) const {
    const ScenarioTrends& trends = trends_[scenario];
    TableBuilder rows(page_.verbosity, points.size());
    for (std::size_t index = 0; index < sweep_.axes.size(); ++index) {
      const Axis& axis = sweep_.axes[index];
      const bool is_number = plain_number(axis.values.front()).has_value();
      rows.add_column({axis.path, is_number ? Align::right : Align::left}, [&](std::size_t row) {
        const std::string value = point_of(sweep_.axes, points[row])[index].value;
        Cell cell = rich_cell(value, strong(value));
        cell.sort_key = plain_number(value);
        return cell;
      });
    }
    if (verdicts_.shows_in(scenario)) {
      rows.add_column(
          {.title = "verdict",
           .meaning = "Whether the point meets every expectation. Unsure: too close to call with "
                      "these runs. Unchecked: a metric or a player is missing."},
          [&](std::size_t row) {
            Cell cell = acceptance_text(verdicts_.at(points[row]));
            if (page_.is_full()) cell.small_print = verdicts_.unmet_at(points[row]);
            return cell;
          });
    }
    const EntryNames names = entry_names(*sweep_.design);
    for (const MetricTrend& column : columns) {
      std::vector<Cell> cells = sweep_cells(sweep_, column, points);
      rows.add_column({column.id.name(), Align::right, metric_label(column.id, names)},
                      [&](std::size_t row) { return std::move(cells[row]); });
      if (!has_text_curve(trends) || &column != columns.data()) continue;
      rows.add_stand_in_column({column.range_text()}, [&](std::size_t row) {
        const Metric* metric = sweep_.find(points[row], column.scenario, column.id);
        return metric != nullptr ? curve_dot(column.range.position(metric->value), width_) : Text();
      });
    }
    Table table = rows.build();
    table.row_noun = "points";
    table.name_columns = sweep_.axes.size();
    return table;
  }

  /// A brief page has a heat map only for two axes, and only of the first featured metrics.
  std::vector<MetricId> mapped_when_brief(const ScenarioTrends& trends) const {
    const std::size_t most = sweep_.axes.size() != 2 ? 0 : chosen_ ? 4 : 1;
    std::vector<MetricId> ids;
    for (const MetricTrend& trend : trends.featured) {
      if (ids.size() < most) ids.push_back(trend.id);
    }
    return ids;
  }

  /// A web page must fit a phone, so there the longest axis runs down and a large grid is thinned.
  HeatMapShape heat_map_shape() const {
    return page_.choose(HeatMapShape{0, point_count(sweep_.axes)}, {longest_axis(sweep_), 21});
  }

  void add_heat_maps(const ScenarioTrends& trends, std::size_t scenario) {
    if (sweep_.axes.size() == 1 || scenario >= page_.choose(labels_.size(), scenarios_drawn()))
      return;
    page_.section(
        {"Heat maps", "Heat maps",
         "The stronger the colour, the higher the value. Under each is its 95% interval."});
    for (const MetricId& id : page_.choose(mapped_when_brief(trends), drawn())) {
      const MetricTrend trend = trend_of(sweep_, scenario, id);
      page_.add_stand_in(
          Paragraph{strong(id.name()) + fmt::format(": {}, shaded from {} to {}, with {} across",
                                                    trend.range_text(), shade_at(0), shade_at(1),
                                                    sweep_.axes[1].path)});
      Table map = sweep_heat_map(sweep_, trend, heat_map_shape());
      map.title += of_scenario(scenario);
      page_.add(std::move(map));
    }
  }

  const Sweep& sweep_;
  const PlayerNotes& notes_;
  const SweepVerdicts& verdicts_;
  const std::vector<MetricId>& expected_;
  std::size_t width_;
  bool chosen_;
  const std::map<std::size_t, Setup>& with_longer_gap_;
  std::vector<std::string> labels_;     ///< one for each scenario
  std::vector<ScenarioTrends> trends_;  ///< one for each scenario
  std::vector<MetricId> drawn_;         ///< the metrics that deserve a chart in some scenario
  Page page_;
};

}  // namespace

Page sweep_page(const Sweep& sweep, const SweepPageOptions& options, const PlayerNotes& notes,
                const SweepVerdicts& verdicts) {
  return SweepPageBuilder(sweep, options, notes, verdicts).build();
}

}  // namespace perksim::cli
