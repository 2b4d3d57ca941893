#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/reach/requirement_graph.hpp"

namespace perksim {

/// Which nodes of a network hold so far. All else follows by itself, but a gate whose needs are met
/// only becomes ready: the caller decides whether it opens. Each link fires once in a flow's life,
/// so a flow costs linear time however it is driven.
class Reachability {
 public:
  /// Whether a gate that has become ready may open. It is asked once.
  using GoalFilter = std::function<bool(GoalIndex)>;

  explicit Reachability(const RequirementGraph& graph);

  /// Makes a node hold whatever it needs.
  void assume_reached(NodeIndex node);
  void assume_reached(std::span<const NodeIndex> nodes);

  /// Goes on until no gate is ready, depth first.
  void propagate(const GoalFilter& accept);
  /// Likewise, but by the lowest `key`, which is taken when a gate becomes ready; ties go to the
  /// earlier one.
  void propagate_best_first(const std::function<Points(GoalIndex)>& key, const GoalFilter& accept);

  bool is_reached(NodeIndex node) const { return states_[node].order != none; }
  /// How many nodes came to hold before this one; `none` if it does not hold.
  std::uint32_t order(NodeIndex node) const { return states_[node].order; }
  Points count(NodeIndex node) const { return states_[node].count; }

 private:
  struct State {
    Points count = 0;
    std::uint32_t edges_followed = 0;  ///< links
    std::uint32_t order = none;
  };

  void add_to_count(NodeIndex node, Points amount);
  void mark_reached(NodeIndex node);
  void follow_edges();

  const RequirementGraph* graph_;
  std::vector<State> states_;
  std::vector<NodeIndex> changed_;
  std::vector<GoalIndex> ready_;
  std::uint32_t reached_count_ = 0;
};

/// A flow that has yet to run, in which every broken or impossible leaf is taken as mended.
Reachability optimistic_reachability(const RequirementGraph& graph);

}  // namespace perksim
