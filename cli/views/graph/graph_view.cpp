#include "cli/views/graph/graph_view.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/graph/graph_marks.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/reach/enablers.hpp"

namespace perksim::cli {
namespace {

/// For each node, whether it is drawn.
using NodeMask = std::vector<bool>;

std::size_t focused_node(const Design& design, const std::string& id) {
  std::vector<std::string> ids = entry_ids(design);
  for (const auto& build : design.builds) ids.push_back(build.id);
  const auto found = std::ranges::find(ids, id);
  if (found != ids.end()) return found - ids.begin();
  throw Error("there is no upgrade, skill or build " + in_quotes(id), suggest(id, ids));
}

void keep_ancestors(const DesignGraph& graph, NodeMask& kept) {
  std::vector<std::size_t> waiting;
  for (std::size_t node = 0; node < kept.size(); ++node) {
    if (kept[node]) waiting.push_back(node);
  }
  while (!waiting.empty()) {
    const std::size_t node = waiting.back();
    waiting.pop_back();
    for (const std::size_t input : graph.inputs[node]) {
      const std::size_t from = graph.diagram.edges[input].from;
      if (!graph.edge_info[input].supplies || kept[from]) continue;
      kept[from] = true;
      waiting.push_back(from);
    }
  }
}

/// The goal, its path, all that could lead to them, and what the goal excludes.
NodeMask nodes_around(const DesignGraph& graph, std::size_t goal, NodeMask path) {
  NodeMask kept = std::move(path);
  keep_ancestors(graph, kept);
  for (const auto& edge : graph.diagram.edges) {
    if (edge.line != Diagram::Line::barred || (edge.from != goal && edge.to != goal)) continue;
    kept[edge.from] = kept[edge.to] = true;
    if (!graph.is_connector(edge.to)) continue;
    for (const std::size_t input : graph.inputs[edge.to])
      kept[graph.diagram.edges[input].from] = true;
  }
  return kept;
}

/// Skills, enablers, what has a fault, and what is tied to anything but a build.
NodeMask nodes_worth_drawing(const DesignGraph& graph, const Design& design) {
  const Enablers enablers(design);
  NodeMask kept(graph.inputs.size());
  for (std::size_t node = 0; node < graph.first_connector; ++node) {
    const bool is_entry = node < design.entries.size();
    kept[node] = graph.diagram.nodes[node].emphasis >= Emphasis::warning ||
                 (is_entry && (design.entries[node].is_skill ||
                               enablers.is_enabler(static_cast<EntryIndex>(node)) ||
                               !graph.inputs[node].empty()));
  }
  for (const auto& edge : graph.diagram.edges) {
    if (edge.line == Diagram::Line::barred) kept[edge.from] = kept[edge.to] = true;
  }
  keep_ancestors(graph, kept);
  return kept;
}

void keep_only(Diagram& diagram, const NodeMask& kept) {
  std::vector<std::size_t> new_index(kept.size());
  std::vector<Diagram::Node> nodes;
  for (std::size_t node = 0; node < kept.size(); ++node) {
    new_index[node] = nodes.size();
    if (kept[node]) nodes.push_back(std::move(diagram.nodes[node]));
  }
  diagram.nodes = std::move(nodes);
  std::erase_if(diagram.edges,
                [&](const auto& edge) { return !kept[edge.from] || !kept[edge.to]; });
  for (auto& edge : diagram.edges) {
    edge.from = new_index[edge.from];
    edge.to = new_index[edge.to];
  }
}

void show_focus(DesignGraph& graph, const Design& design, std::size_t goal) {
  Diagram& diagram = graph.diagram;
  const FocusPath path = mark_cheapest_path(graph, design, goal);
  NodeMask kept(diagram.nodes.size());
  for (const std::size_t node : path.nodes) kept[node] = true;
  diagram.title += ": the path to " + diagram.nodes[goal].title;
  diagram.caption.push_back(path.cost);
  diagram.runs_down = true;
  keep_only(diagram, nodes_around(graph, goal, std::move(kept)));
}

void show_whole(DesignGraph& graph, const Design& design, bool all) {
  NodeMask kept = nodes_worth_drawing(graph, design);
  const auto upgrades_end = kept.begin() + design.upgrade_count;
  const auto loose = std::count(kept.begin(), upgrades_end, false);
  if (all || std::ranges::count(kept, true) == 0) {
    std::fill(kept.begin(), upgrades_end, true);
  } else if (loose > 0) {
    graph.diagram.caption.push_back(
        fmt::format("Not drawn: {} tied to no other entry.", count_of(loose, "upgrade")));
  }
  keep_only(graph.diagram, kept);
}

/// Explains only the shapes and lines that are there.
std::string graph_legend(const Diagram& diagram) {
  // In the order of Diagram::Line.
  constexpr std::array<std::string_view, 5> meanings{
      "an arrow leads to what needs it", "a broken arrow is an option",
      "dots lead to a tag or a name", "a line blocked at both ends is an exclusion",
      "a thick arrow leads to what replaces it"};
  const auto has_shape = [&](Diagram::Shape shape) {
    return std::ranges::count(diagram.nodes, shape, &Diagram::Node::shape) > 0;
  };
  std::vector<std::string> parts;
  if (has_shape(Diagram::Shape::box) && has_shape(Diagram::Shape::rounded)) {
    parts.emplace_back("skills are square and upgrades rounded");
  }
  for (std::size_t line = 0; line < meanings.size(); ++line) {
    if (std::ranges::count(diagram.edges, static_cast<Diagram::Line>(line), &Diagram::Edge::line) >
        0) {
      parts.emplace_back(meanings.at(line));
    }
  }
  return parts.empty() ? "" : "Key: " + join(parts, "; ") + ".";
}

}  // namespace

Diagram design_diagram(const Design& design, const GraphViewOptions& options) {
  DesignGraph graph = build_design_graph(design);
  std::vector<std::string>& caption = graph.diagram.caption;
  if (options.played != nullptr) mark_rates(graph, *options.played);
  if (options.played != nullptr && options.played->measured().cut_short_runs > 0)
    caption.push_back(cut_short_warning().unstyled());
  mark_findings(graph, design, options.findings);
  if (options.focus) {
    show_focus(graph, design, focused_node(design, *options.focus));
  } else {
    show_whole(graph, design, options.all);
  }
  if (const auto faults = findings_from(Severity::warning, options.findings); !faults.empty()) {
    caption.push_back("Lint finds " + count_by_severity(faults) + " in the design.");
  }
  if (options.played != nullptr) {
    caption.push_back(fmt::format("The bluer, the more often taken in {} by {} ({}).",
                                  count_of(options.played->measured().count(Quantity::runs), "run"),
                                  the_player(options.played->scenario().policy()),
                                  options.played->scenario().id));
  }
  caption.push_back(graph_legend(graph.diagram));
  return std::move(graph.diagram);
}

}  // namespace perksim::cli
