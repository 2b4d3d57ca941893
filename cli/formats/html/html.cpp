#include "cli/formats/html/html.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "cli/formats/html/html_cards.hpp"
#include "cli/formats/html/html_chart.hpp"
#include "cli/formats/html/html_key.hpp"
#include "cli/formats/html/html_table.hpp"
#include "cli/formats/html/html_text.hpp"
#include "cli/platform/embedded.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Graphviz's drawing in a box that lets it shrink a little, and then scrolls.
Markup image_html(const SvgImage& image) {
  const std::string& svg = image.svg;
  const std::string box_start = "viewBox=\"";
  const std::size_t box = svg.find(box_start);
  const std::size_t body = svg.find('>', box);
  const std::size_t end = svg.rfind("</svg>");
  if (body == std::string::npos || end == std::string::npos) return {};
  const std::size_t first = box + box_start.size();
  const std::string view_box = svg.substr(first, svg.find('"', first) - first);
  const auto numbers = split(view_box, ' ');
  if (numbers.size() != 4) return {};
  return element("div", {{"class", "panel drawing"}, {"tabindex", "0"}},
                 element("svg", {{"viewBox", view_box}, {"style", "--width:" + numbers[2] + "px"}},
                         Markup::trusted(svg.substr(body + 1, end - body - 1))));
}

struct BlockAsHtml {
  const Glossary& glossary;

  Markup operator()(const Table& table) const { return html_of(table, glossary); }
  Markup operator()(const Chart& chart) const { return html_of(chart, glossary); }
  Markup operator()(const Heading& /*heading*/) const { return {}; }
  Markup operator()(const Section& /*section*/) const { return {}; }
  Markup operator()(const SvgImage& image) const { return image_html(image); }
  Markup operator()(const Gallery& gallery) const {
    Markup items;
    for (const auto& item : gallery.items) items += std::visit(*this, item);
    return element_if_any("div", "gallery", items);
  }
  template <class Content>
  Markup operator()(const Content& content) const {
    return html_of(content);
  }
};

/// The class of the box that a block shares with neighbours of its kind; empty if it needs none.
std::string_view shared_box_of(const Block& block) {
  if (const auto* table = std::get_if<Table>(&block)) return table->is_heat_map ? "gallery" : "";
  const bool is_prose = std::holds_alternative<Paragraph>(block) ||
                        std::holds_alternative<CommandLine>(block) ||
                        std::holds_alternative<Preformatted>(block);
  return is_prose ? "panel" : "";
}

Markup blocks_html(const std::vector<const Block*>& blocks, const Glossary& glossary) {
  Markup html;
  for (auto next = blocks.begin(); next != blocks.end();) {
    const std::string_view box = shared_box_of(**next);
    Markup content;
    for (; next != blocks.end() && shared_box_of(**next) == box; ++next) {
      content += std::visit(BlockAsHtml{glossary}, **next);
    }
    html += box.empty() ? content : element_if_any("div", box, content);
  }
  return html;
}

struct FilledSection {
  Section section;
  std::vector<const Block*> blocks;
};

/// In the order in which they are shown. Blocks before the first Section get one without a name.
std::vector<FilledSection> sections_of(const Page& page) {
  std::vector<FilledSection> sections{{{.placement = Section::Placement::top}}};
  auto current = sections.begin();
  for (const Block& block : page.blocks) {
    if (const auto* start = std::get_if<Section>(&block)) {
      current = std::ranges::find(sections, start->name,
                                  [](const FilledSection& one) { return one.section.name; });
      if (current == sections.end()) current = sections.insert(current, {*start});
    } else if (!std::holds_alternative<Heading>(block)) {
      current->blocks.push_back(&block);
    }
  }
  std::ranges::stable_sort(sections, {},
                           [](const FilledSection& one) { return one.section.placement; });
  return sections;
}

Markup tile_html(const Frame::Tile& tile) {
  const Markup other =
      tile.other.value ? html_of(tile.other) + Markup(" " + tile.other_label) : Markup();
  return element_if_any(
      "li", "",
      element_if_any("b", "", html_of(tile.figure)) + element_if_any("span", "", tile.label) +
          element_if_any("small", "", other) + meaning_html(tile.figure.measure.meaning));
}

using Placeholders = std::map<std::string_view, Markup>;

/// Replaces each `{{name}}` in one pass, so that braces in users' text are never taken for one.
std::string fill_template(std::string_view form, const Placeholders& placeholders) {
  std::string filled;
  for (std::size_t open = 0; (open = form.find("{{")) != std::string_view::npos;) {
    const std::size_t close = form.find("}}", open);
    filled.append(form.substr(0, open));
    filled.append(placeholders.at(form.substr(open + 2, close - open - 2)).source());
    form.remove_prefix(close + 2);
  }
  return filled.append(form);
}

Markup html_asset(const std::string& name) {
  return Markup::trusted(std::string(embedded_file("cli/formats/html/assets/" + name)));
}

}  // namespace

std::string to_html(const Page& page) {
  const Frame& frame = page.frame;
  Placeholders placeholders{{"kind", frame.kind},
                            {"title", frame.title},
                            {"subtitle", frame.subtitle},
                            {"footer", html_of(frame.footer)},
                            {"script", html_asset("script.js")}};
  for (const std::string sheet :
       {"colours", "layout", "cards", "charts", "tables", "screens", "print"}) {
    placeholders["style"] += html_asset(sheet + ".css");
  }
  Markup& summary = placeholders["summary"];
  for (const auto& sentence : frame.summary) summary += html_of(Paragraph{sentence});
  Markup tiles;
  for (const auto& tile : frame.tiles) tiles += tile_html(tile);
  placeholders["tiles"] = element_if_any("ul", "tiles", tiles);

  Markup& menu = placeholders["menu"];
  Markup& sections = placeholders["sections"];
  int number = 0;
  for (const auto& [section, blocks] : sections_of(page)) {
    const Markup content = blocks_html(blocks, frame.glossary);
    if (content.empty()) continue;
    const std::string id = fmt::format("section-{}", ++number);
    if (!section.name.empty()) menu += element("a", {{"href", "#" + id}}, section.name);
    sections +=
        element("section", {{"id", id}},
                element_if_any("h2", "", section.title) +
                    element_if_any("p", "introduction", html_of(section.introduction)) + content);
  }
  return fill_template(html_asset("page.html").source(), placeholders);
}

}  // namespace perksim::cli
