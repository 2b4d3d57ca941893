#include "cli/formats/html/html_chart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "cli/formats/html/html_key.hpp"
#include "cli/formats/html/html_text.hpp"
#include "cli/formats/html/scale.hpp"
#include "sim/base/text.hpp"

// Text and dots are placed in percentages, and only curves are stretched, in an SVG of their own.
// So one drawing fits every screen, with letters and lines of the same size on all.

namespace perksim::cli {
namespace {

/// The side of the square in which curves are drawn.
constexpr double curve_units = 1000;
/// Curves with no more points than this get a dot on each.
constexpr std::size_t most_dotted = 16;

Scale value_scale(const Chart& chart) {
  double low = std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();
  double largest = 0;
  for (const auto& series : chart.series) {
    for (const auto& point : series.points) {
      if (!point) continue;
      largest = std::max(largest, std::abs(point->value));
      low = std::min({low, point->low, point->value});
      high = std::max({high, point->high, point->value});
    }
  }
  // Without these two, the interval of something that hardly ever happened would fill the chart.
  if (largest == 0) return round_scale(0, 1);
  if (chart.is_percent && high > 2 * largest) high *= 10;
  if (chart.from_zero || low < high / 2) low = std::min(low, 0.0);
  const Scale scale = round_scale(low, high);
  return chart.is_percent && scale.high > 1 ? round_scale(std::min(low, 0.99), 1) : scale;
}

/// The meaning that all its points share; empty if they have several.
std::string_view meaning_of_chart(const Chart& chart) {
  std::set<std::string_view> meanings;
  for (const auto& series : chart.series) {
    for (const auto& point : series.points) {
      if (point) meanings.insert(point->measure.meaning);
    }
  }
  return meanings.size() == 1 ? *meanings.begin() : std::string_view();
}

Markup swatch(Colour colour, bool is_line) {
  const Markup mark =
      is_line ? element("line", {{"class", "curve"}, {"x2", "28"}, {"y1", "5"}, {"y2", "5"}})
              : element("circle", {{"cx", "22"}, {"cy", "5"}, {"r", "4"}});
  return element("svg", {{"class", class_of(colour)}, {"width", "28"}, {"height", "10"}}, mark);
}

class ChartRenderer {
 public:
  explicit ChartRenderer(const Chart& chart) : chart_(chart), y_(value_scale(chart)) {
    if (!has_curves()) return;
    const bool whole = std::ranges::all_of(chart.xs, [](double x) { return x == std::floor(x); });
    x_ = tight_scale(chart.xs.front(), chart.xs.back(), whole);
  }

  Markup svg() const {
    Markup content = value_axis() + (has_curves() ? number_axis() : name_axis());
    // The first series matters most, so it is drawn last.
    for (std::size_t series = chart_.series.size(); series-- > 0;) content += series_marks(series);
    for (std::size_t i = 0; i < size(); ++i) content += hover_area(i);
    return element("svg", {{"role", "img"}, {"aria-label", chart_.title}}, content);
  }

  Markup legend(const Glossary& glossary) const {
    Markup items;
    LabelKey key;  // for the parts of longer labels, which the curves share
    for (const auto& series : chart_.series) {
      if (series.label.empty()) continue;
      const bool is_term = glossary.contains(series.label);
      if (!is_term) key.add_from(glossary, series.label);
      items += element_if_any("li", "",
                              swatch(series.colour, has_curves()) +
                                  element_if_any("bdi", "", series.label) +
                                  meaning_html(is_term ? look_up(glossary, series.label) : ""));
    }
    return element_if_any("ul", "legend", items) + key.html();
  }

 private:
  bool has_curves() const { return chart_.kind == Chart::Kind::lines; }
  std::size_t size() const { return chart_.x_names.size(); }
  double slot() const { return 1 / static_cast<double>(size()); }
  double x_at(std::size_t i) const {
    return has_curves() ? x_.position(chart_.xs[i]) : (static_cast<double>(i) + 0.5) * slot();
  }
  double y_at(double value) const { return std::clamp(1 - y_.position(value), 0.0, 1.0); }

  Markup value_axis() const {
    Markup marks;
    for (const double tick : y_.ticks) {
      const std::string y = css_percent(y_at(tick));
      marks += element("line", {{"x2", "100%"}, {"y1", y}, {"y2", y}});
      marks += element("text", {{"x", "-8"}, {"y", y}, {"dy", "4"}},
                       chart_.is_percent ? tick_text(100 * tick) + "%" : tick_text(tick));
    }
    return element_if_any("g", "y-axis", marks);
  }

  static Markup x_label(double x, const std::string& text) {
    return element("text", {{"x", css_percent(x)}, {"y", "100%"}, {"dy", "17"}}, text);
  }

  Markup number_axis() const {
    Markup labels;
    for (const double tick : x_.ticks) labels += x_label(x_.position(tick), tick_text(tick));
    return element_if_any("g", "x-axis", labels);
  }

  /// As many names as fit a phone; the rest are shown on hovering.
  Markup name_axis() const {
    constexpr std::size_t letters_across = 40;
    std::size_t widest = 0;
    for (const auto& name : chart_.x_names) widest = std::max(widest, display_width(name));
    const std::size_t stride = (size() * (widest + 1) + letters_across - 1) / letters_across;
    Markup labels;
    for (std::size_t i = 0; i < size(); i += stride) labels += x_label(x_at(i), chart_.x_names[i]);
    return element_if_any("g", "x-axis", labels);
  }

  std::string corner(std::size_t i, double value) const {
    return fmt::format("{:.0f} {:.0f}", curve_units * x_at(i), curve_units * y_at(value));
  }

  /// A curve breaks where a point is missing.
  Markup curves(const Chart::Series& series) const {
    std::string curve;
    std::string band;
    for (std::size_t first = 0; first < size(); ++first) {
      std::size_t end = first;
      for (; end < size() && series.points[end]; ++end) {
        curve += (end == first ? "M" : "L") + corner(end, series.points[end]->value);
        band += (end == first ? "M" : "L") + corner(end, series.points[end]->high);
      }
      for (std::size_t i = end; i-- > first;) band += "L" + corner(i, series.points[i]->low);
      first = end;
    }
    return element(
        "svg",
        {{"viewBox", fmt::format("0 0 {0} {0}", curve_units)}, {"preserveAspectRatio", "none"}},
        element("path", {{"class", "band"}, {"d", band}}) +
            element("path", {{"class", "curve"}, {"d", curve}}));
  }

  Markup dot(double x, const Chart::Point& point) const {
    return element("circle",
                   {{"cx", css_percent(x)}, {"cy", css_percent(y_at(point.value))}, {"r", "3.5"}});
  }

  Markup whisker(double x, const Chart::Point& point) const {
    return element("line", {{"class", "whisker"},
                            {"x1", css_percent(x)},
                            {"x2", css_percent(x)},
                            {"y1", css_percent(y_at(point.low))},
                            {"y2", css_percent(y_at(point.high))}});
  }

  Markup column(double x, const Chart::Point& point) const {
    constexpr double least_visible = 0.006;
    if (point.value == 0) return {};
    const double width = std::min(0.84 * slot(), 0.12);
    const double height = std::max(1 - y_at(point.value), least_visible);
    return element("rect", {{"x", css_percent(x - width / 2)},
                            {"y", css_percent(1 - height)},
                            {"width", css_percent(width)},
                            {"height", css_percent(height)}});
  }

  Markup series_marks(std::size_t index) const {
    const Chart::Series& series = chart_.series[index];
    // Dots of several series stand next to each other, in the order of the legend.
    const double offset =
        (static_cast<double>(index) + 0.5) / static_cast<double>(chart_.series.size());
    const double shift = has_curves() ? 0 : (offset - 0.5) * slot() / 2;
    Markup marks = has_curves() ? curves(series) : Markup();
    for (std::size_t i = 0; i < size(); ++i) {
      if (!series.points[i]) continue;
      const double x = x_at(i) + shift;
      const bool is_alone =
          (i == 0 || !series.points[i - 1]) && (i + 1 == size() || !series.points[i + 1]);
      if (chart_.kind == Chart::Kind::columns) {
        marks += column(x, *series.points[i]);
      } else if (!has_curves() || is_alone) {
        marks += whisker(x, *series.points[i]) + dot(x, *series.points[i]);
      } else if (size() <= most_dotted) {
        marks += dot(x, *series.points[i]);
      }
    }
    return element("g", {{"class", class_of(series.colour)}, {"data-of", series.source}}, marks);
  }

  Markup hover_area(std::size_t i) const {
    Markup lines = chart_.x_title + ": " + chart_.x_names[i];
    for (const auto& series : chart_.series) {
      if (!series.points[i]) continue;
      lines += Markup::trusted("\n");
      lines += (series.label.empty() ? "" : series.label + ": ") + series.points[i]->text;
    }
    const double left = i == 0 ? 0 : (x_at(i - 1) + x_at(i)) / 2;
    const double right = i + 1 == size() ? 1 : (x_at(i) + x_at(i + 1)) / 2;
    return element("rect",
                   {{"class", "hover"},
                    {"x", css_percent(left)},
                    {"width", css_percent(right - left)},
                    {"height", "100%"}},
                   element_if_any("title", "", lines));
  }

  const Chart& chart_;
  Scale y_;
  Scale x_;
};

}  // namespace

Markup html_of(const Chart& chart, const Glossary& glossary) {
  const ChartRenderer plot(chart);
  return element_if_any(
      "figure", "panel chart",
      caption_html(chart.title, chart.note, meaning_of_chart(chart)) +
          element_if_any("div", "plot", plot.svg()) +
          element_if_any("p", "x-title",
                         chart.x_title + meaning_html(look_up(glossary, chart.x_title))) +
          plot.legend(glossary));
}

}  // namespace perksim::cli
