#include "cli/formats/diagram/mermaid.hpp"

#include <array>
#include <map>

#include <fmt/format.h>

#include "cli/formats/diagram/diagram_style.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Even between quotes Mermaid reads HTML, Markdown, formulas, icons, links and the keyword
/// `direction`, so all but harmless characters become entity codes.
std::string mermaid_text(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool is_harmless = (c & 0x80) != 0 || is_plain_word({&c, 1}, " ,.-+%'()/?=");
    const bool starts_syntax =
        text.substr(at).starts_with("direction") || text.substr(at).starts_with("www.");
    escaped += is_harmless && !starts_syntax ? std::string(1, c) : fmt::format("#{};", int{c});
  }
  return escaped;
}

std::string mermaid_label(const std::string& title, const std::vector<std::string>& details,
                          std::size_t columns) {
  std::vector<std::string> lines;
  for (const auto& line : label_lines(title, title_columns)) lines.push_back(mermaid_text(line));
  std::string label = "\"<b>" + join(lines, "<br>") + "</b>";
  for (const auto& detail : details) {
    for (const auto& line : label_lines(detail, columns)) label += "<br>" + mermaid_text(line);
  }
  return label + '"';
}

std::string mermaid_node(const Diagram& diagram, std::size_t index) {
  // In the order of Diagram::Shape.
  constexpr std::array<std::array<std::string_view, 2>, 4> brackets{
      {{"[", "]"}, {"(", ")"}, {"([", "])"}, {"[", "]"}}};
  const Diagram::Node& node = diagram.nodes[index];
  const auto& pair = brackets.at(static_cast<std::size_t>(node.shape));
  return fmt::format("n{}{}{}{}\n", index, pair[0],
                     mermaid_label(node.title, node.details, detail_columns), pair[1]);
}

std::string mermaid_edge(const Diagram::Edge& edge) {
  // In the order of Diagram::Line.
  constexpr std::array<std::string_view, 5> arrows{"-->", "-.->", "-.-o", "x--x", "==>"};
  return fmt::format("  n{} {}{} n{}\n", edge.from, arrows.at(static_cast<std::size_t>(edge.line)),
                     edge.label.empty() ? "" : "|\"" + mermaid_text(edge.label) + "\"|", edge.to);
}

/// Each style once, for all that have it: Mermaid limits the length of its text.
std::string mermaid_styles(const Diagram& diagram) {
  std::map<std::string, std::vector<std::string>> nodes;
  for (std::size_t i = 0; i < diagram.nodes.size(); ++i) {
    const Appearance appearance = appearance_of(diagram.nodes[i]);
    const bool is_dashed = diagram.nodes[i].shape == Diagram::Shape::outline;
    nodes[fmt::format("fill:{},color:{},stroke:{},stroke-width:{}px{}", appearance.fill,
                      appearance.text, appearance.stroke, appearance.width,
                      is_dashed ? ",stroke-dasharray:4" : "")]
        .push_back(fmt::format("n{}", i));
  }
  std::map<std::string, std::vector<std::string>> edges;
  for (std::size_t i = 0; i < diagram.edges.size(); ++i) {
    const Appearance appearance = appearance_of(diagram.edges[i]);
    edges[fmt::format("stroke:{},stroke-width:{}px", appearance.stroke, appearance.width)]
        .push_back(std::to_string(i));
  }
  std::string styles;
  int number = 0;
  for (const auto& [style, names] : nodes) {
    styles +=
        fmt::format("  classDef c{0} {1}\n  class {2} c{0}\n", number++, style, join(names, ","));
  }
  for (const auto& [style, numbers] : edges) {
    styles += fmt::format("  linkStyle {} {}\n", join(numbers, ","), style);
  }
  return styles;
}

}  // namespace

std::string to_mermaid(const Diagram& diagram) {
  std::string text = diagram.runs_down ? "flowchart TB\n" : "flowchart LR\n";
  text += fmt::format("  caption[{}]\n  style caption fill:none,stroke:none\n",
                      mermaid_label(diagram.title, diagram.caption, caption_columns));
  const auto members = nodes_by_group(diagram);
  for (std::size_t group = 0; group < diagram.groups.size(); ++group) {
    if (members[group].empty()) continue;
    text += fmt::format("  subgraph g{}[{}]\n", group, mermaid_label(diagram.groups[group], {}, 0));
    for (const std::size_t node : members[group]) text += "    " + mermaid_node(diagram, node);
    text += fmt::format("  end\n  style g{} fill:#8881,stroke:none\n", group);
  }
  for (const std::size_t node : members.back()) text += "  " + mermaid_node(diagram, node);
  for (const auto& edge : diagram.edges) text += mermaid_edge(edge);
  return text + mermaid_styles(diagram);
}

}  // namespace perksim::cli
