#include <map>

#include <fmt/core.h>

#include "cli/formats/html/html_parts.hpp"
#include "cli/platform/embedded.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Graphviz's drawing in a frame that lets it shrink a little, and then scrolls.
Markup drawing_html(const SvgImage& drawing) {
  const std::string& svg = drawing.svg;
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

Markup notice_html(const Notices::Item& item) {
  const Markup origin =
      html_of(Text(item.label.text, item.label.style)) + element_if_any("bdi", "", item.place);
  Markup content =
      element_if_any("p", "origin", origin) + element_if_any("p", "", html_of(item.text));
  for (const auto& detail : item.details) content += element_if_any("p", "note", detail);
  return element_if_any("li", "", content + html_of(CommandLine{item.command}));
}

struct PartAsHtml {
  Markup operator()(const SvgImage& drawing) const { return drawing_html(drawing); }
  Markup operator()(const Notices& notices) const {
    Markup items;
    for (const auto& item : notices.items) items += notice_html(item);
    return element_if_any("ul", "panel notices", items);
  }
  Markup operator()(const Gallery& gallery) const {
    Markup items;
    for (const auto& item : gallery.items) items += std::visit(*this, item);
    return element_if_any("div", "gallery", items);
  }
  template <class Part>
  Markup operator()(const Part& part) const {
    return html_of(part);
  }
};

Markup tile_html(const Tile& tile) {
  const Markup other =
      tile.other.value ? html_of(tile.other) + Markup(" " + tile.other_label) : Markup();
  return element_if_any("li", "",
                        element_if_any("b", "", html_of(tile.figure)) +
                            element_if_any("span", "", tile.label) +
                            element_if_any("small", "", other));
}

/// In one pass, so that braces in users' text are never taken for a gap.
std::string fill_template(std::string_view form,
                          const std::map<std::string_view, Markup>& placeholders) {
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

std::string to_html(const Document& document) {
  std::map<std::string_view, Markup> placeholders{{"kind", document.kind},
                                                  {"title", document.title},
                                                  {"subtitle", document.subtitle},
                                                  {"footer", html_of(document.footer)},
                                                  {"script", html_asset("script.js")}};
  for (const std::string sheet : {"colours", "layout", "cards", "charts", "tables", "screens"}) {
    placeholders["style"] += html_asset(sheet + ".css");
  }
  Markup& answer = placeholders["answer"];
  for (const auto& sentence : document.answer) answer += element_if_any("p", "", html_of(sentence));
  Markup tiles;
  for (const auto& tile : document.tiles) tiles += tile_html(tile);
  placeholders["tiles"] = element_if_any("ul", "tiles", tiles);

  Markup& menu = placeholders["menu"];
  Markup& sections = placeholders["sections"];
  for (const auto& section : document.sections) {
    Markup parts;
    for (const auto& part : section.parts) parts += std::visit(PartAsHtml(), part);
    if (parts.empty()) continue;
    const std::string id = fmt::format("section-{}", &section - document.sections.data() + 1);
    menu += element("a", {{"href", "#" + id}}, section.name);
    sections +=
        element("section", {{"id", id}},
                element_if_any("h2", "", section.title) +
                    element_if_any("p", "introduction", html_of(section.introduction)) + parts);
  }
  return fill_template(embedded_file("cli/formats/html/assets/page.html"), placeholders);
}

}  // namespace perksim::cli
