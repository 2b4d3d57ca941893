#include "cli/views/sweep/html_sweep.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rules_in_force.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "cli/views/sweep/sweep_charts.hpp"
#include "sim/base/text.hpp"
#include "sim/study/search.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t most_drawn_metrics = 12;

/// A metric, in the series where it moves the most.
struct Response {
  std::string metric;
  std::size_t series = 0;
  Extent extent;

  /// How far it moves beyond doubt, as a share of its size.
  double swing() const {
    if (!extent.moves()) return 0;
    const double size = std::max(std::abs(extent.lowest->value), std::abs(extent.highest->value));
    return (extent.highest->value - extent.lowest->value) / size;
  }
};

class SweepDocument {
 public:
  SweepDocument(const Sweep& sweep, bool chosen)
      : sweep_(sweep), labels_(scenario_labels(sweep.series)), points_(point_count(sweep.axes)) {
    for (const auto& metric : sweep.metric_names()) {
      Response widest;
      for (std::size_t series = 0; series < labels_.size(); ++series) {
        const Response response{metric, series, extent_of(sweep, series, metric)};
        if (widest.extent.lowest == nullptr || response.swing() > widest.swing()) widest = response;
      }
      if (widest.extent.moves()) moving_.push_back(widest);
      if (chosen || widest.extent.highest->value != 0) listed_.push_back(metric);
      if (chosen || widest.extent.moves()) drawn_.push_back(metric);
    }
    if (drawn_.empty()) drawn_ = listed_;
  }

  Document build() const {
    Document document{"perksim sweep", sweep_.design->name, subtitle(), answer()};
    document.sections = {curves(), heat_maps(), points(), rules()};
    document.footer = document_footer();
    return document;
  }

 private:
  std::string subtitle() const {
    std::vector<std::string> paths;
    for (const auto& axis : sweep_.axes) paths.push_back(axis.path);
    return fmt::format("{} of {} · {} each · seed {}", count_of(points_, "value"),
                       join(paths, " × "), count_of(sweep_.runs, "run"), sweep_.seed);
  }

  std::size_t point_with(const Response& response, const Metric* metric) const {
    std::size_t point = 0;
    while (sweep_.find(point, response.series, response.metric) != metric) ++point;
    return point;
  }

  /// Its two ends, in the order of the sweep.
  Text movement_sentence(const Response& response) const {
    const auto told = [&](std::size_t point) {
      return strong(show_roughly(*sweep_.find(point, response.series, response.metric))) + " at " +
             code(point_name(point_of(sweep_.axes, point)));
    };
    const std::size_t lowest = point_with(response, response.extent.lowest);
    const std::size_t highest = point_with(response, response.extent.highest);
    return sentence(metric_subject(*response.extent.lowest) +
                    (lowest < highest ? " rises from " : " falls from ") +
                    told(std::min(lowest, highest)) + " to " + told(std::max(lowest, highest)) +
                    (labels_.size() > 1 ? " (" + labels_[response.series] + ")" : ""));
  }

  std::vector<Text> answer() const {
    constexpr std::size_t most_sentences = 3;
    if (moving_.empty()) {
      return {"No metric here moves by more than luck explains. Try a wider range, more " +
              code("--runs") + " or another " + code("--metric") + "."};
    }
    std::vector<Response> widest = moving_;
    // A percentile only repeats the news of its average.
    std::ranges::stable_sort(widest, std::greater(), [](const Response& response) {
      return std::pair(response.extent.lowest->kind() != MetricKind::observed, response.swing());
    });
    std::vector<Text> sentences;
    std::vector<std::string> others;
    for (const auto& response : widest) {
      if (sentences.size() < most_sentences) {
        sentences.push_back(movement_sentence(response));
      } else if (response.extent.lowest->kind() != MetricKind::observed) {
        others.push_back(metric_subject(*response.extent.lowest));
      }
    }
    if (!others.empty()) {
      sentences.push_back(faint("Smaller moves show in " + short_list(others) + "."));
    }
    return sentences;
  }

  std::span<const std::string> drawn() const {
    return std::span(drawn_).first(std::min(drawn_.size(), most_drawn_metrics));
  }

  /// A grid takes pictures of its own for each series.
  std::size_t series_drawn() const {
    return std::min(labels_.size(), sweep_.axes.size() == 1 ? most_curves : std::size_t{3});
  }

  std::string of_series(std::size_t series) const {
    return labels_.size() > 1 ? ": " + labels_[series] : "";
  }

  Section curves() const {
    Gallery gallery;
    for (const auto& metric : drawn()) {
      if (sweep_.axes.size() == 1) {
        gallery.items.emplace_back(curves_by_series(sweep_, metric));
        continue;
      }
      for (std::size_t series = 0; series < series_drawn(); ++series) {
        Chart chart = curves_by_values(sweep_, series, metric);
        chart.title += of_series(series);
        gallery.items.emplace_back(std::move(chart));
      }
    }
    std::string text =
        "Each with its 95% interval. All points share their luck, so the curves are smoother than "
        "that.";
    if (drawn().size() < drawn_.size())
      text += fmt::format(" These are the first {} of {} metrics.", drawn().size(), drawn_.size());
    if (series_drawn() < labels_.size())
      text +=
          fmt::format(" The first {} of {} scenarios are drawn.", series_drawn(), labels_.size());
    return {"Curves", "Curves", text, {gallery}};
  }

  Section heat_maps() const {
    if (sweep_.axes.size() == 1) return {};
    Gallery gallery;
    for (const auto& metric : drawn()) {
      for (std::size_t series = 0; series < series_drawn(); ++series) {
        DataTable map = sweep_heat_map(sweep_, series, metric);
        map.title += of_series(series);
        gallery.items.emplace_back(std::move(map));
      }
    }
    return {"Heat maps",
            "Heat maps",
            "The stronger the colour, the higher the value. Under each is its 95% interval.",
            {gallery}};
  }

  Section points() const {
    constexpr std::size_t most_cells = 20'000;
    constexpr std::size_t most_columns = 40;
    const auto metrics = std::span(listed_).first(std::min(listed_.size(), most_columns));
    DataTable table{.noun = "points"};
    for (const auto& axis : sweep_.axes) table.columns.push_back({axis.path});
    if (labels_.size() > 1) table.columns.push_back({"scenario"});
    for (const auto& metric : metrics)
      table.columns.push_back({metric_title(metric), Align::right});
    const auto shown = evenly_spaced(
        points_, std::max<std::size_t>(most_cells / table.columns.size() / labels_.size(), 2));
    for (const std::size_t point : shown) {
      for (std::size_t series = 0; series < labels_.size(); ++series) {
        auto& cells = table.rows.emplace_back();
        for (const auto& value : point_of(sweep_.axes, point)) {
          cells.push_back({.text = strong(value.value), .order = plain_number(value.value)});
        }
        if (labels_.size() > 1) cells.push_back({labels_[series]});
        for (const auto& metric : metrics)
          cells.push_back({.figure = sweep_figure(sweep_, point, series, metric)});
      }
    }
    if (shown.size() < points_ || metrics.size() < listed_.size()) {
      table.note = count_of(shown.size(), "point") + " and " + count_of(metrics.size(), "metric") +
                   " fit here; " + code("--format csv") + " has all.";
    }
    return {"Points", "Point by point", {}, {std::move(table)}};
  }

  Section rules() const {
    return {"Rules",
            "Rules in force",
            "Each point changes these by its own values.",
            {Page{{rules_in_force(*sweep_.design, sweep_.series)}}}};
  }

  const Sweep& sweep_;
  std::vector<std::string> labels_;  ///< of the series
  std::size_t points_;
  std::vector<Response> moving_;
  std::vector<std::string> drawn_;   ///< metrics that get pictures
  std::vector<std::string> listed_;  ///< metrics that get a column
};

}  // namespace

Document sweep_document(const Sweep& sweep, bool chosen) {
  return SweepDocument(sweep, chosen).build();
}

}  // namespace perksim::cli
