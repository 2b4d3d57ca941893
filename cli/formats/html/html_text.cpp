#include "cli/formats/html/html_text.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/formats/html/html_key.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {
namespace {

/// In the order of Style.
constexpr std::array<std::string_view, 10> style_classes{
    "", "", "faint", "", "good", "warning", "bad", "blue", "magenta", "cyan"};

Markup span_html(const Span& span) {
  if (span.style == Style::plain) return span.text;
  if (span.style == Style::strong) return element_if_any("b", "", span.text);
  if (span.style == Style::code) return element_if_any("code", "", span.text);
  return element_if_any("span", style_classes.at(static_cast<std::size_t>(span.style)), span.text);
}

Markup list_item_html(const List::Item& item) {
  const Markup origin = span_html(item.label) + element_if_any("bdi", "", item.place);
  Markup content = element_if_any("p", "origin", origin) + html_of(Paragraph{item.text});
  for (const auto& line : item.small_print) content += element_if_any("p", "note", line);
  return element_if_any("li", "", content + html_of(CommandLine{item.command}));
}

}  // namespace

std::string class_of(Colour colour) {
  constexpr std::size_t series_inks = 8;
  constexpr std::size_t last_tier = 5;
  if (colour.kind == Colour::Kind::muted) return "muted";
  return colour.kind == Colour::Kind::series
             ? fmt::format("s{}", colour.index % series_inks)
             : fmt::format("t{}", std::min(colour.index, last_tier));
}

std::string css_percent(double fraction) {
  return fmt::format("{:.1f}%", fraction > 0 ? 100 * std::min(fraction, 1.0) : 0.0);
}

Markup html_of(const Text& text) {
  Markup html;
  for (const auto& span : text.spans) html += span_html(span);
  return html;
}

Markup html_of(const Figure& figure) {
  if (!figure.value) return figure.text;
  return element(
      "data",
      {{"value", to_json(*figure.value)}, {"data-of", figure.source}, {"title", figure.interval}},
      figure.text);
}

Markup html_of(const Badge& badge) {
  return element_if_any("span", "badge " + class_of(badge.colour), badge.text);
}

/// Each word is a box of its own, or a line could break between an option's dashes.
Markup html_of(const CommandLine& command) {
  Markup words;
  for (std::string_view rest = command.line; !rest.empty();) {
    const std::size_t length = std::min(rest.find(' '), rest.size() - 1) + 1;
    words += element_if_any("span", "", rest.substr(0, length));
    rest.remove_prefix(length);
  }
  return element_if_any("code", "command", words);
}

Markup html_of(const Paragraph& paragraph) {
  return element_if_any("p", "", html_of(paragraph.text));
}

Markup html_of(const List& list) {
  Markup items;
  for (const auto& item : list.items) items += list_item_html(item);
  return element_if_any("ul", "panel notices", items);
}

Markup html_of(const Preformatted& block) {
  Markup lines;
  for (const auto& line : block.lines) lines += html_of(line) + Markup::trusted("\n");
  return element_if_any("pre", "", lines);
}

Markup caption_html(const std::string& title, const Text& note, std::string_view meaning) {
  return element_if_any("figcaption", "",
                        element_if_any("h3", "", title) + meaning_html(meaning) +
                            element_if_any("p", "note", html_of(note)));
}

}  // namespace perksim::cli
