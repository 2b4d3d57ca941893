#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/reach/requirement_graph.hpp"

namespace perksim {

/// The nodes of a RequirementGraph that have been reached so far, found by forward chaining. The
/// computation is incremental: a caller can assume that a node is reached and see what follows, or
/// copy the object to try that out. Each edge is followed at most once, so the total time is linear
/// in the size of the graph however the calls are ordered.
///
/// Every node but a goal is reached as soon as its count meets its threshold. A goal only becomes
/// ready, and the caller's filter decides whether it is reached. That is how callers add the rules
/// that the graph leaves out.
class Reachability {
 public:
  /// Decides whether a ready goal is reached. It is asked once for each goal.
  using GoalFilter = std::function<bool(GoalIndex)>;

  explicit Reachability(const RequirementGraph& graph);

  /// Marks a node as reached, whether or not its threshold is met.
  void assume_reached(NodeIndex node);
  void assume_reached(std::span<const NodeIndex> nodes);

  /// Offers the ready goals to the filter, depth first, until none is left.
  void propagate(const GoalFilter& accept);
  /// Does the same in the order of `key`, lowest first, as in Dijkstra's algorithm. A goal's key is
  /// computed when it becomes ready, and ties go to the goal that was ready first.
  void propagate_best_first(const std::function<Points(GoalIndex)>& key, const GoalFilter& accept);

  bool is_reached(NodeIndex node) const { return states_[node].order != none; }
  /// How many nodes were reached before this one, or `none` if it is not reached.
  std::uint32_t order(NodeIndex node) const { return states_[node].order; }
  /// The node's initial count plus the weights of the edges that have arrived at it.
  Points count(NodeIndex node) const { return states_[node].count; }

 private:
  struct State {
    Points count = 0;
    std::uint32_t edges_followed = 0;
    std::uint32_t order = none;
  };

  void add_to_count(NodeIndex node, Points amount);
  void mark_reached(NodeIndex node);
  void follow_edges();

  const RequirementGraph* graph_;
  std::vector<State> states_;
  std::vector<NodeIndex> changed_;  ///< the nodes that may have edges left to follow
  std::vector<GoalIndex> ready_;
  std::uint32_t reached_count_ = 0;
};

/// A Reachability that assumes all invalid leaves fixed, ready for `propagate`.
Reachability optimistic_reachability(const RequirementGraph& graph);

/// The same, also assuming that every `min_spent` is met.
Reachability ignoring_min_spent(const RequirementGraph& graph);

}  // namespace perksim
