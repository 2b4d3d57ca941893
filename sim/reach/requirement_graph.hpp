#pragma once

// sim/reach works out what a player can ever own, and how cheaply, assuming perfect luck and no
// refunds. It returns indices and costs; the wording of messages belongs to its callers. A design
// may have 200,000 entries, so nothing here recurses along a chain of prerequisites. With
// exclusions and slots the question is NP-hard, so a search may give up. Its limit is counted in
// steps and not in time, so that results are the same on every machine.
//
// Everything rests on the one RequirementGraph below. Lint reads it forward, for plain reachability
// (reachability.hpp) and for cycles (components.hpp). The path search reads it backward from a
// goal, for lint, the `build:ID` player, `odds --why` and `graph --focus`: start at
// finder/path_finder.hpp.

#include <cstdint>
#include <span>
#include <vector>

#include "sim/reach/optimistic_model.hpp"
#include "sim/reach/spending_scope.hpp"

namespace perksim {

/// A node of the RequirementGraph.
using NodeIndex = std::uint32_t;

/// All requirements of a design as one AND/OR graph, whose edges lead from a prerequisite to what
/// it unlocks. Each node adds up the weights of the edges that arrive from reached nodes, and is
/// reached once that count meets its threshold; Reachability does the counting. The graph ignores
/// exclusions, slots and the length of a run, so what is unreachable here is unreachable in play.
///
/// The kinds of node:
/// - A goal node stands for an entry or a build, and its index is the GoalIndex. Until it is
///   reached, an entry stays at its starting rank; afterwards it can have any rank.
/// - A part node stands for a group or a leaf of one goal's requirement.
/// - A rank node stands for "some holder of this name has this rank". Leaves share it.
/// - A counter counts the reached entries with a tag, or the points that can be spent in a branch
///   or in the whole tree. It is never reached itself. Each of its edges is followed once the count
///   has risen to the edge's `from_count`.
/// - A `min_spent` node is reached once its branch's counter has risen to the skill's `min_spent`.
///
/// Rank nodes and counters keep the graph's size linear in the design's, however many entries share
/// a tag or a name.
class RequirementGraph {
 public:
  struct Node {
    Points threshold = 1;
    Points initial_count = 0;           ///< the count before any edge is followed
    const Requirement* part = nullptr;  ///< set in a part node
    GoalIndex owner = none;             ///< the goal whose requirement the part belongs to
    NodeIndex first_part = none;        ///< set for a group, whose parts are consecutive nodes
  };
  struct Edge {
    NodeIndex from;
    NodeIndex to;
    Points weight = 1;
    Points from_count = 0;  ///< if `from` is a counter, the count at which the edge is followed
  };

  explicit RequirementGraph(const OptimisticModel& model);

  NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
  const Node& operator[](NodeIndex node) const { return nodes_[node]; }
  /// Sorted by `from_count`, lowest first.
  std::span<const Edge> edges_from(NodeIndex node) const {
    return std::span(edges_).subspan(first_edge_[node], first_edge_[node + 1] - first_edge_[node]);
  }

  bool is_goal(NodeIndex node) const { return node < goal_count_; }
  bool is_counter(NodeIndex node) const {
    return node >= first_tag_counter_ && node < end_of_counters_;
  }
  /// The part node of a goal's whole requirement.
  NodeIndex requirement_node(GoalIndex goal) const { return goal_count_ + goal; }
  /// The group that a part node belongs to or, for a whole requirement, its goal.
  NodeIndex parent(NodeIndex part) const { return edges_from(part).front().to; }
  NodeIndex spending_counter(ScopeIndex scope) const { return first_spending_counter_ + scope; }
  std::span<const NodeIndex> min_spent_nodes() const { return min_spent_nodes_; }
  /// The leaves that could not be read or that ask for more than exists, by goal and then in the
  /// order written. No edge leads to them.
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
  std::vector<Edge> edges_;                ///< grouped by `from` (compressed sparse rows)
  std::vector<std::uint32_t> first_edge_;  ///< by node, where its group of edges starts
  std::vector<NodeIndex> min_spent_nodes_;
  std::vector<NodeIndex> invalid_leaves_;
  std::vector<NodeIndex> name_leaves_;
};

}  // namespace perksim
