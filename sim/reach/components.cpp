#include "sim/reach/components.hpp"

#include <algorithm>
#include <utility>

namespace perksim {
namespace {

/// The position of a node in a sorted list, or `none` if it is not in the list.
std::uint32_t position_in(std::span<const NodeIndex> nodes, NodeIndex node) {
  const auto found = std::ranges::lower_bound(nodes, node);
  const bool is_there = found != nodes.end() && *found == node;
  return is_there ? static_cast<std::uint32_t>(found - nodes.begin()) : none;
}

/// Tarjan's algorithm for the strongly connected components of the subgraph that a sorted list of
/// nodes induces. It keeps its own call stack, since a long chain would overflow the real one.
class TarjanSearch {
 public:
  TarjanSearch(const RequirementGraph& graph, std::span<const NodeIndex> nodes)
      : graph_(graph), nodes_(nodes), index_(nodes.size(), none), low_link_(nodes.size()) {}

  /// Returns the components that contain a goal, each sorted, with dependants before prerequisites.
  std::vector<std::vector<NodeIndex>> find() && {
    for (std::uint32_t first = 0; first < nodes_.size(); ++first) {
      if (index_[first] == none) enter(first);
      while (!calls_.empty()) advance();
    }
    return std::move(found_);
  }

 private:
  struct Call {
    std::uint32_t position;
    std::uint32_t next_edge = 0;
  };

  void enter(std::uint32_t position) {
    index_[position] = low_link_[position] = next_index_++;
    stack_.push_back(position);
    calls_.push_back({position});
  }

  void advance() {
    const std::uint32_t here = calls_.back().position;
    const auto edges = graph_.edges_from(nodes_[here]);
    if (calls_.back().next_edge == edges.size()) return leave(here);
    const std::uint32_t there = position_in(nodes_, edges[calls_.back().next_edge++].to);
    if (there == none) return;
    if (index_[there] == none) return enter(there);
    low_link_[here] = std::min(low_link_[here], low_link_[there]);
  }

  void leave(std::uint32_t here) {
    calls_.pop_back();
    if (low_link_[here] != index_[here]) {
      std::uint32_t& above = low_link_[calls_.back().position];
      above = std::min(above, low_link_[here]);
      return;
    }
    std::vector<NodeIndex> component;
    for (std::uint32_t member = none; member != here; stack_.pop_back()) {
      member = stack_.back();
      low_link_[member] = none;
      component.push_back(nodes_[member]);
    }
    std::ranges::sort(component);
    if (graph_.is_goal(component.front())) found_.push_back(std::move(component));
  }

  const RequirementGraph& graph_;
  std::span<const NodeIndex> nodes_;
  std::vector<std::uint32_t> index_;
  std::vector<std::uint32_t> low_link_;  ///< `none` once a node's component is complete
  std::vector<std::uint32_t> stack_;
  std::vector<Call> calls_;
  std::vector<std::vector<NodeIndex>> found_;
  std::uint32_t next_index_ = 0;
};

/// Searches breadth first for the nearest node that `is_wanted`. Returns the path from that node
/// back to `from`, without `from` itself, or an empty one if there is no such node.
template <class IsWanted>
std::vector<NodeIndex> shortest_path_reversed(const RequirementGraph& graph, Component component,
                                              NodeIndex from, IsWanted is_wanted) {
  std::vector<NodeIndex> came_from(component.size(), none);
  std::vector<NodeIndex> queue{from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const NodeIndex here = queue[next];
    for (const RequirementGraph::Edge& edge : graph.edges_from(here)) {
      const std::uint32_t position = position_in(component, edge.to);
      if (position == none || came_from[position] != none) continue;
      came_from[position] = here;
      queue.push_back(edge.to);
      if (!is_wanted(edge.to)) continue;
      std::vector<NodeIndex> path{edge.to};
      for (NodeIndex node = here; node != from; node = came_from[position_in(component, node)]) {
        path.push_back(node);
      }
      return path;
    }
  }
  return {};
}

}  // namespace

std::vector<GoalIndex> for_each_blocked_component(const RequirementGraph& graph,
                                                  Reachability& reach,
                                                  const Reachability::GoalFilter& accept,
                                                  const std::function<void(Component)>& visit) {
  constexpr int max_splits = 16;
  struct Pending {
    std::vector<NodeIndex> nodes;
    int splits = 0;
  };
  const auto is_excluded = [&](NodeIndex node) {
    return reach.is_reached(node) || (graph.is_goal(node) && !accept(node));
  };

  reach.propagate(accept);
  std::vector<Pending> pending(1);
  for (NodeIndex node = 0; node < graph.size(); ++node) {
    if (!is_excluded(node)) pending[0].nodes.push_back(node);
  }
  std::vector<GoalIndex> skipped;
  while (!pending.empty()) {
    Pending next = std::move(pending.back());
    pending.pop_back();
    const bool is_component = std::erase_if(next.nodes, is_excluded) == 0 && next.splits > 0;
    if (goals_of(graph, next.nodes).empty()) continue;
    if (is_component) {
      visit(next.nodes);
    } else if (next.splits == max_splits) {
      skipped.push_back(next.nodes.front());
      reach.assume_reached(goals_of(graph, next.nodes));
    } else {
      for (auto& nodes : TarjanSearch(graph, next.nodes).find()) {
        pending.push_back({std::move(nodes), next.splits + 1});
      }
    }
    reach.propagate(accept);
  }
  return skipped;
}

std::span<const GoalIndex> goals_of(const RequirementGraph& graph, Component component) {
  const auto is_goal = [&](NodeIndex node) { return graph.is_goal(node); };
  return {component.begin(), std::ranges::partition_point(component, is_goal)};
}

std::vector<NodeIndex> cycle_through(const RequirementGraph& graph, Component component,
                                     GoalIndex goal) {
  const std::vector<NodeIndex> out = shortest_path_reversed(
      graph, component, goal, [&](NodeIndex node) { return graph.is_goal(node) && node != goal; });
  std::vector<NodeIndex> cycle =
      shortest_path_reversed(graph, component, out.empty() ? goal : out.front(),
                             [&](NodeIndex node) { return node == goal; });
  cycle.insert(cycle.end(), out.begin(), out.end());
  return cycle;
}

}  // namespace perksim
