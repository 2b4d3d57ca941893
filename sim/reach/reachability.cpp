#include "sim/reach/reachability.hpp"

#include <queue>
#include <tuple>

namespace perksim {

Reachability::Reachability(const RequirementGraph& graph) : graph_(&graph), states_(graph.size()) {
  for (NodeIndex node = 0; node < graph.size(); ++node)
    add_to_count(node, graph[node].initial_count);
  follow_edges();
}

void Reachability::add_to_count(NodeIndex node, Points amount) {
  State& state = states_[node];
  state.count += amount;
  if (graph_->is_counter(node)) {
    changed_.push_back(node);
  } else if (state.count >= (*graph_)[node].threshold && !is_reached(node)) {
    if (graph_->is_goal(node)) {
      ready_.push_back(node);
    } else {
      mark_reached(node);
    }
  }
}

void Reachability::mark_reached(NodeIndex node) {
  states_[node].order = reached_count_++;
  changed_.push_back(node);
}

void Reachability::follow_edges() {
  for (std::size_t next = 0; next < changed_.size();) {
    const NodeIndex node = changed_[next++];
    const auto edges = graph_->edges_from(node);
    State& state = states_[node];
    while (state.edges_followed < edges.size() &&
           edges[state.edges_followed].from_count <= state.count) {
      const RequirementGraph::Edge& edge = edges[state.edges_followed++];
      add_to_count(edge.to, edge.weight);
    }
  }
  changed_.clear();
}

void Reachability::assume_reached(NodeIndex node) {
  if (is_reached(node)) return;
  mark_reached(node);
  follow_edges();
}

void Reachability::assume_reached(std::span<const NodeIndex> nodes) {
  for (const NodeIndex node : nodes) assume_reached(node);
}

void Reachability::propagate(const GoalFilter& accept) {
  while (!ready_.empty()) {
    const GoalIndex goal = ready_.back();
    ready_.pop_back();
    if (!is_reached(goal) && accept(goal)) assume_reached(goal);
  }
}

void Reachability::propagate_best_first(const std::function<Points(GoalIndex)>& key,
                                        const GoalFilter& accept) {
  using Queued = std::tuple<Points, std::uint32_t, GoalIndex>;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue;
  for (std::uint32_t arrivals = 0; !ready_.empty() || !queue.empty();) {
    for (const GoalIndex goal : ready_) queue.emplace(key(goal), arrivals++, goal);
    ready_.clear();
    const GoalIndex goal = std::get<2>(queue.top());
    queue.pop();
    if (!is_reached(goal) && accept(goal)) assume_reached(goal);
  }
}

Reachability optimistic_reachability(const RequirementGraph& graph) {
  Reachability reach(graph);
  reach.assume_reached(graph.invalid_leaves());
  return reach;
}

Reachability ignoring_min_spent(const RequirementGraph& graph) {
  Reachability reach = optimistic_reachability(graph);
  reach.assume_reached(graph.min_spent_nodes());
  return reach;
}

}  // namespace perksim
