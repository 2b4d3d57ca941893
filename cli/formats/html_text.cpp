#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/formats/html_parts.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {
namespace {

/// In the order of Style.
constexpr std::array<std::string_view, 10> style_classes{
    "", "", "faint", "", "good", "warning", "bad", "blue", "magenta", "cyan"};

Markup span_html(const Span& span) {
  if (span.style == Style::plain) return span.text;
  if (span.style == Style::strong) return wrapped("b", "", span.text);
  if (span.style == Style::code) return wrapped("code", "", span.text);
  return wrapped("span", style_classes.at(static_cast<std::size_t>(span.style)), span.text);
}

struct BlockAsHtml {
  Markup operator()(const Heading& heading) const {
    return wrapped("h3", "", html_of(heading.text));
  }
  Markup operator()(const Paragraph& paragraph) const {
    return wrapped("p", "", html_of(paragraph.text));
  }
  Markup operator()(const CommandLine& command) const { return html_of(command); }
  Markup operator()(const Table& table) const { return html_of(table); }
  Markup operator()(const List& list) const {
    Markup items;
    for (const auto& item : list.items) {
      items += wrapped("li", "", html_of(item.text) + html_of(CommandLine{item.command}));
    }
    return wrapped("ul", "", items);
  }
  Markup operator()(const Preformatted& block) const {
    Markup lines;
    for (const auto& line : block.lines) lines += html_of(line) + Markup::trusted("\n");
    return wrapped("pre", "", lines);
  }
};

}  // namespace

std::string class_of(Ink ink) {
  constexpr std::size_t series_inks = 8;
  constexpr std::size_t last_tier = 5;
  if (ink.kind == Ink::Kind::muted) return "muted";
  return ink.kind == Ink::Kind::series ? fmt::format("s{}", ink.index % series_inks)
                                       : fmt::format("t{}", std::min(ink.index, last_tier));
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
  return wrapped("span", "badge " + class_of(badge.ink), badge.text);
}

/// Each word is a box of its own, or a line could break between an option's dashes.
Markup html_of(const CommandLine& command) {
  Markup words;
  for (std::string_view rest = command.line; !rest.empty();) {
    const std::size_t length = std::min(rest.find(' '), rest.size() - 1) + 1;
    words += wrapped("span", "", rest.substr(0, length));
    rest.remove_prefix(length);
  }
  return wrapped("code", "command", words);
}

Markup html_of(const Page& page) {
  Markup html;
  for (const auto& block : page.blocks) html += std::visit(BlockAsHtml(), block);
  return wrapped("div", "panel", html);
}

Markup caption_html(const std::string& title, const Text& note) {
  return wrapped("figcaption", "", wrapped("h3", "", title) + wrapped("p", "note", html_of(note)));
}

}  // namespace perksim::cli
