#include "cli/views/graph/graph_marks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/lint/lint.hpp"
#include "sim/lint/wording.hpp"
#include "sim/reach/finder/explained_path.hpp"

namespace perksim::cli {
namespace {

using NodeSet = std::set<std::size_t>;

void raise_emphasis(Emphasis& emphasis, Emphasis least) { emphasis = std::max(emphasis, least); }

/// Marks the edges by which `members` supply a node, directly or through connectors, and says
/// whether there are any. Connectors nest no deeper than requirements do.
bool mark_supply(DesignGraph& graph, std::size_t node, const NodeSet& members, Emphasis emphasis,
                 std::map<std::size_t, bool>& connectors_seen) {
  bool is_supplied = false;
  for (const std::size_t input : graph.inputs[node]) {
    Diagram::Edge& edge = graph.diagram.edges[input];
    if (!graph.edge_info[input].supplies) continue;
    if (graph.is_connector(edge.from) && !connectors_seen.contains(edge.from)) {
      const bool supplied = mark_supply(graph, edge.from, members, emphasis, connectors_seen);
      connectors_seen[edge.from] = supplied;
    }
    if (graph.is_connector(edge.from) ? !connectors_seen[edge.from] : !members.contains(edge.from))
      continue;
    raise_emphasis(edge.emphasis, emphasis);
    is_supplied = true;
  }
  if (is_supplied) raise_emphasis(graph.diagram.nodes[node].emphasis, emphasis);
  return is_supplied;
}

void mark_edges_among(DesignGraph& graph, const NodeSet& members, Emphasis emphasis) {
  std::map<std::size_t, bool> connectors_seen;
  for (const std::size_t member : members)
    mark_supply(graph, member, members, emphasis, connectors_seen);
}

void add_detail_once(Diagram::Node& node, const std::string& detail) {
  if (std::ranges::count(node.details, detail) == 0) node.details.push_back(detail);
}

class FindingMarker {
 public:
  FindingMarker(DesignGraph& graph, const Design& design) : graph_(graph) {
    for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
      owners_.emplace(design.entries[entry].id, entry);
    }
    for (std::size_t build = 0; build < design.builds.size(); ++build) {
      owners_.emplace(design.builds[build].id, design.entries.size() + build);
    }
    for (std::size_t edge = 0; edge < graph.edge_info.size(); ++edge) {
      const Place& place = graph.edge_info[edge].place;
      if (place.known()) edges_.emplace(std::pair(place.file.get(), place.offset), edge);
    }
  }

  void mark(const Finding& finding) {
    const Emphasis emphasis =
        finding.severity == Severity::error ? Emphasis::fault : Emphasis::warning;
    const NodeSet culprits = culprits_of(finding);
    for (const std::size_t culprit : culprits) {
      raise_emphasis(node(culprit).emphasis, emphasis);
      add_detail_once(node(culprit),
                      fmt::format("{}: {}", severity_name(finding.severity), finding.code->name));
    }
    if (culprits.size() > 1) mark_edges_among(graph_, culprits, emphasis);
    // The items of one text, such as "a|b", may share a place, and then none can be singled out.
    const std::pair place(finding.place.file.get(), finding.place.offset);
    if (edges_.count(place) == 1) {
      raise_emphasis(graph_.diagram.edges[edges_.find(place)->second].emphasis, emphasis);
    }
    if (finding.severity != Severity::error) return;
    for (const std::size_t blocked : finding.blocked) {
      raise_emphasis(node(blocked).emphasis, Emphasis::dim);
      add_detail_once(node(blocked), "blocked by an error");
    }
  }

 private:
  Diagram::Node& node(std::size_t index) { return graph_.diagram.nodes[index]; }

  NodeSet culprits_of(const Finding& finding) const {
    NodeSet culprits(finding.culprits.begin(), finding.culprits.end());
    const auto owner = owners_.find(finding.id);
    if (culprits.empty() && owner != owners_.end()) culprits.insert(owner->second);
    return culprits;
  }

  DesignGraph& graph_;
  std::map<std::string_view, std::size_t> owners_;
  std::multimap<std::pair<const SourceFile*, std::uint32_t>, std::size_t> edges_;
};

std::string path_cost_sentence(const Design& design, const Path& path) {
  if (!path.exists()) {
    return path.is_proved ? "No path leads to it." : "The search for a path to it was cut short.";
  }
  if (path.steps.empty()) return "A run starts with it.";
  std::vector<std::string> prices;
  if (path.cost.picks > 0) {
    const std::int64_t picks = most_picks(design);
    prices.push_back(fmt::format("{} of a run's {}{}", with_commas(path.cost.picks),
                                 count_of(picks, "pick"),
                                 picks == design.levels ? "" : " at most"));
  }
  if (path.cost.points > 0) {
    const Points of_levels = design.levels * design.points_per_level;
    const bool has_payouts = most_paid_out(design, RuleChange::Rule::points) > 0;
    prices.push_back(has_payouts && path.cost.points > of_levels
                         ? fmt::format("{}, of which a run's levels bring {}",
                                       count_of(path.cost.points, "point"), with_commas(of_levels))
                         : fmt::format("{} of a run's {}", with_commas(path.cost.points),
                                       count_of(of_levels, "point")));
  }
  return fmt::format("The cheapest path{} has {} and {}.",
                     path.is_proved ? "" : " found before the search was cut short",
                     count_of(path.steps.size(), "step"),
                     prices.empty() ? "is free" : "takes " + join(prices, " and "));
}

std::string path_caption(const Design& design, const ExplainedPath& explained) {
  const Path& path = explained.path;
  std::string caption = path_cost_sentence(design, path);
  if (path.owed_choice) {
    caption += fmt::format(" {} {}.", in_quotes(design.entries[path.owed_choice->upgrade].id),
                           describe(*path.owed_choice));
  }
  if (path.exists() && !explained.fits_the_run) {
    caption +=
        fmt::format(" {} into a run of {}.", path.is_proved ? "No path fits" : "It does not fit",
                    count_of(design.levels, "level"));
  }
  return caption;
}

}  // namespace

void mark_findings(DesignGraph& graph, const Design& design, std::span<const Finding> findings) {
  FindingMarker marker(graph, design);
  for (const auto& finding : findings) {
    if (finding.severity != Severity::note) marker.mark(finding);
  }
}

void mark_rates(DesignGraph& graph, const MeasuredScenario& played) {
  const Design& design = played.design();
  auto node = graph.diagram.nodes.begin();
  const auto mark_next = [&](const MetricId& metric, std::string_view verb) {
    if (played.find(metric) != nullptr) {
      node->details.push_back(
          fmt::format("{} in {} of runs", verb, show_roughly(*played.find(metric))));
      node->shade = played.value(metric);
    }
    ++node;
  };
  for (const auto& entry : design.entries) {
    mark_next(taken_rate_of(entry), "taken");
  }
  for (const auto& build : design.builds) mark_next({metrics::build_done_rate, build.id}, "done");
}

FocusPath mark_cheapest_path(DesignGraph& graph, const Design& design, std::size_t goal) {
  const ExplainedPath explained = explain_path(design, design.tricks, Situation::at_start(design),
                                               static_cast<GoalIndex>(goal));
  NodeSet path{goal};
  int number = 0;
  for (const PathStep& step : explained.path.steps) {
    Diagram::Node& node = graph.diagram.nodes[step.entry];
    node.details.push_back(fmt::format("step {}", ++number) +
                           (step.rank > 1 ? fmt::format(", up to rank {}", step.rank) : ""));
    raise_emphasis(node.emphasis, Emphasis::marked);
    path.insert(step.entry);
  }
  mark_edges_among(graph, path, Emphasis::marked);
  raise_emphasis(graph.diagram.nodes[goal].emphasis, Emphasis::central);
  return {path, path_caption(design, explained)};
}

}  // namespace perksim::cli
