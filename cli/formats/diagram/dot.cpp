#include "cli/formats/diagram/dot.hpp"

#include <array>

#include <fmt/format.h>

#include "cli/formats/diagram/diagram_style.hpp"
#include "cli/formats/markup.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Escapes text for an HTML-like label, where Graphviz still expands `\N` and fails on a lone `]`.
std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char byte : escape_xml(text)) {
    escaped += byte == '\\' ? "\\\\" : byte == ']' ? "&#93;" : std::string(1, byte);
  }
  return escaped;
}

/// Rows of the table that makes up a label.
std::string dot_rows(std::string_view text, std::size_t columns, int points,
                     std::string_view colour, bool bold = false) {
  std::string rows;
  for (const auto& line : label_lines(text, columns)) {
    rows +=
        fmt::format(R"(<tr><td align="left"><font point-size="{}" color="{}">{}</font></td></tr>)",
                    points, colour, bold ? "<b>" + dot_text(line) + "</b>" : dot_text(line));
  }
  return rows;
}

std::string dot_label(const std::string& rows) {
  if (rows.empty()) return "\"\"";
  return R"(<<table border="0" cellspacing="0" cellpadding="1">)" + rows + "</table>>";
}

std::string dot_name(const Diagram& diagram, std::size_t node) {
  const std::string& key = diagram.nodes[node].key;
  const bool is_usable = key.size() <= 100 && is_plain_word(key, "_-.:");
  return is_usable ? '"' + key + '"' : fmt::format("\"node {}\"", node);
}

std::string dot_node(const Diagram& diagram, std::size_t index) {
  // In the order of Diagram::Shape.
  constexpr std::array<std::string_view, 4> shapes{
      "style=filled", R"(style="filled,rounded")",
      R"(style=filled, shape=ellipse, margin="0.02,0.02", height=0.3)", R"(style="filled,dashed")"};
  const Diagram::Node& node = diagram.nodes[index];
  const Appearance appearance = appearance_of(node);
  const bool is_small = node.shape == Diagram::Shape::pill;
  std::string rows =
      dot_rows(node.title, title_columns, is_small ? 11 : 13, appearance.text, !is_small);
  for (const auto& detail : node.details)
    rows += dot_rows(detail, detail_columns, 11, appearance.small_text);
  return fmt::format("{} [{}, color=\"{}\", fillcolor=\"{}\", penwidth={}, label={}];\n",
                     dot_name(diagram, index), shapes.at(static_cast<std::size_t>(node.shape)),
                     appearance.stroke, appearance.fill, appearance.width, dot_label(rows));
}

std::string dot_edge(const Diagram& diagram, const Diagram::Edge& edge) {
  // In the order of Diagram::Line.
  constexpr std::array<std::string_view, 5> lines{
      "", ", style=dashed", ", style=dotted, arrowhead=empty",
      ", dir=both, arrowhead=tee, arrowtail=tee", ", arrowhead=normalnormal"};
  const Appearance appearance = appearance_of(edge);
  const bool is_between_peers =
      edge.line == Diagram::Line::barred && diagram.nodes[edge.to].shape != Diagram::Shape::pill;
  const std::string label = edge.label.empty()
                                ? ""
                                : fmt::format(", fontcolor=\"{}\", label=< {} >",
                                              appearance.small_text, dot_text(edge.label));
  return fmt::format("  {} -> {} [color=\"{}\", penwidth={}{}{}{}];\n",
                     dot_name(diagram, edge.from), dot_name(diagram, edge.to), appearance.stroke,
                     appearance.width, lines.at(static_cast<std::size_t>(edge.line)),
                     is_between_peers ? ", constraint=false" : "", label);
}

std::string dot_preamble(const Diagram& diagram) {
  constexpr std::size_t many_edges = 1000;
  const Appearance appearance = appearance_of(Diagram::Node());
  std::string rows = dot_rows(diagram.title, caption_columns / 2, 20, appearance.text, true);
  for (const auto& line : diagram.caption)
    rows += dot_rows(line, caption_columns, 12, appearance.small_text);
  if (!rows.empty()) rows += R"(<tr><td height="10"></td></tr>)";
  return fmt::format(
      "digraph perksim {{\n"
      "  graph [rankdir={}, newrank=true, nodesep=0.18, ranksep=0.35, pad=0.15, "
      "fontname=Helvetica{}];\n"
      "  graph [labelloc=t, labeljust=l, label={}];\n"
      "  node [shape=box, margin=\"0.12,0.05\", width=0.5, height=0.4, fontname=Helvetica];\n"
      "  edge [arrowsize=0.7, fontsize=11, fontname=Helvetica];\n",
      diagram.runs_down ? "TB" : "LR",
      // A rougher layout, as a fine one of this size can take hours.
      diagram.edges.size() > many_edges ? ", nslimit=2, mclimit=0.2, splines=line" : "",
      dot_label(rows));
}

}  // namespace

std::string to_dot(const Diagram& diagram) {
  std::string dot = dot_preamble(diagram);
  const auto members = nodes_by_group(diagram);
  for (std::size_t group = 0; group < diagram.groups.size(); ++group) {
    if (members[group].empty()) continue;
    dot += fmt::format(
        "  subgraph cluster_{} {{\n"
        "    graph [style=\"filled,rounded\", color=\"#f3f2ee\", margin=12, label={}];\n",
        group, dot_label(dot_rows(diagram.groups[group], detail_columns, 13, "#625f70", true)));
    for (const std::size_t node : members[group]) dot += "    " + dot_node(diagram, node);
    dot += "  }\n";
  }
  for (const std::size_t node : members.back()) dot += "  " + dot_node(diagram, node);
  for (const auto& edge : diagram.edges) dot += dot_edge(diagram, edge);
  return dot + "}\n";
}

}  // namespace perksim::cli
