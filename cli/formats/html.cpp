#include <map>

#include <fmt/core.h>

#include "cli/app/embedded.hpp"
#include "cli/formats/html_parts.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Graphviz's drawing in a frame that lets it shrink a little, and then scrolls.
Markup drawing_html(const Drawing& drawing) {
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
      html_of(Text(item.label.text, item.label.style)) + wrapped("bdi", "", item.place);
  Markup content = wrapped("p", "origin", origin) + wrapped("p", "", html_of(item.text));
  for (const auto& detail : item.details) content += wrapped("p", "note", detail);
  return wrapped("li", "", content + html_of(CommandLine{item.command}));
}

struct PartAsHtml {
  Markup operator()(const Drawing& drawing) const { return drawing_html(drawing); }
  Markup operator()(const Notices& notices) const {
    Markup items;
    for (const auto& item : notices.items) items += notice_html(item);
    return wrapped("ul", "panel notices", items);
  }
  Markup operator()(const Gallery& gallery) const {
    Markup items;
    for (const auto& item : gallery.items) items += std::visit(*this, item);
    return wrapped("div", "gallery", items);
  }
  template <class Part>
  Markup operator()(const Part& part) const {
    return html_of(part);
  }
};

Markup tile_html(const Tile& tile) {
  const Markup other =
      tile.other.value ? html_of(tile.other) + Markup(" " + tile.other_label) : Markup();
  return wrapped("li", "",
                 wrapped("b", "", html_of(tile.figure)) + wrapped("span", "", tile.label) +
                     wrapped("small", "", other));
}

/// In one pass, so that braces in users' text are never taken for a gap.
std::string fill_in(std::string_view form, const std::map<std::string_view, Markup>& gaps) {
  std::string filled;
  for (std::size_t open = 0; (open = form.find("{{")) != std::string_view::npos;) {
    const std::size_t close = form.find("}}", open);
    filled.append(form.substr(0, open));
    filled.append(gaps.at(form.substr(open + 2, close - open - 2)).source());
    form.remove_prefix(close + 2);
  }
  return filled.append(form);
}

Markup html_asset(const std::string& name) {
  return Markup::trusted(std::string(embedded_file("cli/formats/html/" + name)));
}

}  // namespace

std::string to_html(const Document& document) {
  std::map<std::string_view, Markup> gaps{{"kind", document.kind},
                                          {"title", document.title},
                                          {"subtitle", document.subtitle},
                                          {"footer", html_of(document.footer)},
                                          {"script", html_asset("script.js")}};
  for (const std::string sheet : {"colours", "layout", "cards", "charts", "tables", "screens"}) {
    gaps["style"] += html_asset(sheet + ".css");
  }
  Markup& answer = gaps["answer"];
  for (const auto& sentence : document.answer) answer += wrapped("p", "", html_of(sentence));
  Markup tiles;
  for (const auto& tile : document.tiles) tiles += tile_html(tile);
  gaps["tiles"] = wrapped("ul", "tiles", tiles);

  Markup& menu = gaps["menu"];
  Markup& sections = gaps["sections"];
  for (const auto& section : document.sections) {
    Markup parts;
    for (const auto& part : section.parts) parts += std::visit(PartAsHtml(), part);
    if (parts.empty()) continue;
    const std::string id = fmt::format("section-{}", &section - document.sections.data() + 1);
    menu += element("a", {{"href", "#" + id}}, section.name);
    sections += element("section", {{"id", id}},
                        wrapped("h2", "", section.title) +
                            wrapped("p", "introduction", html_of(section.introduction)) + parts);
  }
  return fill_in(embedded_file("cli/formats/html/page.html"), gaps);
}

}  // namespace perksim::cli
