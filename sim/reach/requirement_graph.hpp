#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/reach/optimistic_model.hpp"

namespace perksim {

using NodeIndex = std::uint32_t;

/// What opens what, as a graph in which a node holds once it has received enough. It ignores
/// exclusions, slots and the length of a run, so what cannot hold here cannot hold in play. Its
/// size is linear in the design's, however many entries share a tag or a name.
///
/// Node s is the gate of subject s: while it is shut, an entry stays at its starting rank. A gate
/// waits for its requirement, which has a node for each part, and for the toll of its `min_spent`.
/// Parts hang on shared nodes: one for each rank asked of a name, and a meter for each tag. Tolls
/// hang on a meter for each branch. A meter never holds; its links fire one by one as it rises.
class RequirementGraph {
 public:
  struct Node {
    Points threshold = 1;
    Points initial_count = 0;  ///< before any link fires
    const Requirement* part = nullptr;
    GoalIndex owner = none;       ///< of a part
    NodeIndex first_part = none;  ///< of a group, whose parts are consecutive nodes
  };
  struct Edge {
    NodeIndex from;
    NodeIndex to;
    Points weight = 1;
    Points from_count = 0;  ///< what a meter must show
  };

  explicit RequirementGraph(const OptimisticModel& model);

  NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
  const Node& operator[](NodeIndex node) const { return nodes_[node]; }
  /// Ascending by `from_count`.
  std::span<const Edge> edges_from(NodeIndex node) const {
    return std::span(edges_).subspan(first_edge_[node], first_edge_[node + 1] - first_edge_[node]);
  }

  bool is_goal(NodeIndex node) const { return node < goal_count_; }
  bool is_counter(NodeIndex node) const {
    return node >= first_tag_counter_ && node < end_of_counters_;
  }
  NodeIndex requirement_node(GoalIndex goal) const { return goal_count_ + goal; }
  /// The meter of the points that can be spent in a branch, or with `none` in the whole tree.
  NodeIndex spending_counter(BranchIndex branch) const {
    return first_spending_counter_ + (branch == none ? 0 : branch + 1);
  }
  std::span<const NodeIndex> min_spent_nodes() const { return min_spent_nodes_; }
  /// The broken and the impossible ones, by subject and then as written. Nothing links to them.
  std::span<const NodeIndex> invalid_leaves() const { return invalid_leaves_; }

 private:
  NodeIndex add_nodes(std::size_t count, Points threshold);
  void add_part(const OptimisticModel& model, NodeIndex node, const Requirement& part,
                GoalIndex owner);
  void add_spending(const OptimisticModel& model, EntryIndex skill);
  void connect_names(const OptimisticModel& model);
  void connect_ranks(const OptimisticModel& model, NameIndex name,
                     std::span<const NodeIndex> leaves);
  void connect_top_ranks(const OptimisticModel& model, NameIndex name,
                         std::span<const NodeIndex> leaves);
  void index_edges();

  NodeIndex goal_count_;
  NodeIndex first_tag_counter_ = none;
  NodeIndex first_spending_counter_ = none;
  NodeIndex end_of_counters_ = none;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<NodeIndex> min_spent_nodes_;
  std::vector<NodeIndex> invalid_leaves_;
  std::vector<NodeIndex> name_leaves_;
};

}  // namespace perksim
