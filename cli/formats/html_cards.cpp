#include <fmt/core.h>

#include "cli/formats/html_parts.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

Markup gauge_html(const Gauge& gauge) {
  constexpr double shortest_whisker = 0.015;  // a shorter one looks like a speck of dirt
  std::string lengths = "--bar:" + css_percent(gauge.length);
  if (gauge.high - gauge.low >= shortest_whisker) {
    lengths += fmt::format(";--low:{};--high:{}", css_percent(gauge.low), css_percent(gauge.high));
  }
  const Markup label =
      gauge.ink.kind == Ink::Kind::tier ? html_of(Badge{gauge.label, gauge.ink}) : gauge.label;
  return wrapped(
      "div", "gauge " + class_of(gauge.ink),
      element("span", {}, label) +
          element("span", {},
                  wrapped("small", "", gauge.aside) + wrapped("b", "", html_of(gauge.figure))) +
          element("i", {{"style", lengths}}));
}

Markup gauges_html(const std::vector<Gauge>& gauges) {
  Markup rows;
  for (const auto& gauge : gauges) rows += gauge_html(gauge);
  return wrapped("div", "gauges", rows);
}

Markup with_line_breaks(const std::string& text) {
  Markup lines;
  for (const auto& line : split(text, '\n')) {
    if (!lines.empty()) lines += Markup::trusted("<br>");
    lines += line;
  }
  return lines;
}

Markup card_html(const CardFace& card) {
  Markup marks;
  for (const auto& mark : card.marks) marks += html_of(Text(mark.text, mark.style));
  return wrapped("li", "card " + class_of(card.badge.ink) + (card.is_void ? " void" : ""),
                 html_of(card.badge) + wrapped("b", "", card.title) +
                     wrapped("p", "", with_line_breaks(card.body)) +
                     wrapped("div", "marks", marks) + wrapped("small", "", card.footer));
}

Markup side_html(const Comparison::Side& side) {
  Markup rows;
  for (const auto& row : side.rows) {
    Markup cards;
    for (const auto& card : row.cards) cards += card_html(card);
    rows += wrapped("p", "note", row.caption) + wrapped("ul", "cards", cards);
  }
  const Markup origin = side.command.empty() ? Markup()
                                             : wrapped("summary", "", "See this run") +
                                                   html_of(CommandLine{side.command});
  return wrapped("div", "side",
                 wrapped("h4", class_of(side.title.ink), side.title.text) +
                     wrapped("div", "rows", rows) + gauges_html(side.gauges) +
                     wrapped("details", "", origin));
}

}  // namespace

Markup html_of(const Gauges& gauges) {
  return wrapped("figure", "panel",
                 caption_html(gauges.title, gauges.note) + gauges_html(gauges.rows));
}

Markup html_of(const Comparison& comparison) {
  Markup sides;
  for (const auto& side : comparison.sides) sides += side_html(side);
  const Markup title =
      wrapped("h3", "", comparison.title + wrapped("span", "", comparison.subtitle));
  return wrapped("article", "panel comparison",
                 title + wrapped("p", "verdict", html_of(comparison.verdict)) +
                     wrapped("div", "sides", sides));
}

}  // namespace perksim::cli
