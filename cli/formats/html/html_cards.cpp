#include "cli/formats/html/html_cards.hpp"

#include <set>

#include <fmt/format.h>

#include "cli/formats/html/html_key.hpp"
#include "cli/formats/html/html_text.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

Markup gauge_html(const Gauge& gauge) {
  constexpr double shortest_whisker = 0.015;  // a shorter one looks like a speck of dirt
  std::string lengths = "--bar:" + css_percent(gauge.length);
  if (gauge.high - gauge.low >= shortest_whisker) {
    lengths += fmt::format(";--low:{};--high:{}", css_percent(gauge.low), css_percent(gauge.high));
  }
  const Markup label = gauge.colour.kind == Colour::Kind::tier
                           ? html_of(Badge{gauge.label, gauge.colour})
                           : gauge.label;
  return element_if_any("div", "gauge " + class_of(gauge.colour),
                        element("span", {}, label) +
                            element("span", {},
                                    element_if_any("small", "", gauge.aside) +
                                        element_if_any("b", "", html_of(gauge.figure))) +
                            element("i", {{"style", lengths}}));
}

Markup gauges_html(const std::vector<Gauge>& gauges) {
  Markup rows;
  for (const auto& gauge : gauges) rows += gauge_html(gauge);
  return element_if_any("div", "gauges", rows);
}

Markup with_line_breaks(const std::string& text) {
  Markup lines;
  for (const auto& line : split(text, '\n')) {
    if (!lines.empty()) lines += Markup::trusted("<br>");
    lines += line;
  }
  return lines;
}

Markup card_html(const CardPicture& card) {
  Markup marks;
  for (const auto& mark : card.marks) marks += html_of(Text(mark.text, mark.style));
  return element_if_any(
      "li", "card " + class_of(card.badge.colour) + (card.is_crossed_out ? " void" : ""),
      html_of(card.badge) + element_if_any("b", "", card.title) +
          element_if_any("p", "", with_line_breaks(card.body)) +
          element_if_any("div", "marks", marks) + element_if_any("small", "", card.footer));
}

Markup side_html(const Comparison::Side& side) {
  Markup rows;
  for (const auto& row : side.rows) {
    Markup cards;
    for (const auto& card : row.cards) cards += card_html(card);
    rows += element_if_any("p", "note", row.caption) + element_if_any("ul", "cards", cards);
  }
  rows += element_if_any("p", "caption", html_of(side.caption));
  const Markup origin = side.command.empty() ? Markup()
                                             : element_if_any("summary", "", "See this run") +
                                                   html_of(CommandLine{side.command});
  return element_if_any("div", "side",
                        element_if_any("h4", class_of(side.title.colour), side.title.text) +
                            element_if_any("div", "rows", rows) + gauges_html(side.gauges) +
                            element_if_any("details", "", origin));
}

void add_to_key(LabelKey& key, const std::vector<Gauge>& gauges) {
  for (const Gauge& gauge : gauges) key.add(gauge.label, gauge.figure.measure.meaning);
}

Markup part_html(const Comparison::Part& part) {
  Markup sides;
  LabelKey key;
  for (const auto& side : part.sides) {
    sides += side_html(side);
    add_to_key(key, side.gauges);
  }
  return element_if_any("div", "part",
                        element_if_any("h4", "", part.title) +
                            element_if_any("p", "conclusion", html_of(part.conclusion)) +
                            element_if_any("div", "sides", sides) + key.html());
}

}  // namespace

Markup html_of(const Gauges& gauges) {
  std::set<std::string_view> meanings;
  for (const Gauge& gauge : gauges.rows) {
    if (gauge.figure.value) meanings.insert(gauge.figure.measure.meaning);
  }
  const bool is_of_one_kind = meanings.size() == 1;
  LabelKey key;
  if (!is_of_one_kind) add_to_key(key, gauges.rows);
  return element_if_any(
      "figure", "panel",
      caption_html(gauges.title, gauges.note, is_of_one_kind ? *meanings.begin() : "") +
          gauges_html(gauges.rows) + key.html());
}

Markup html_of(const Comparison& comparison) {
  Markup content =
      element_if_any("h3", "", comparison.title + element_if_any("span", "", comparison.subtitle));
  for (const auto& part : comparison.parts) content += part_html(part);
  return element_if_any("article", "panel comparison", content);
}

}  // namespace perksim::cli
