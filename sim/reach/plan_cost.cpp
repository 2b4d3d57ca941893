#include "sim/reach/plan_cost.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace perksim {
namespace {

/// Knuth's generalisation of Dijkstra's algorithm to AND/OR graphs. Nodes are settled in order of
/// cost, and a group is queued as soon as enough of its parts are settled.
class CostEstimator {
 public:
  /// Whether a group costs the sum of the parts that it needs, or only their maximum.
  enum class Parts : std::uint8_t { all, most_expensive };

  CostEstimator(const PlanGraph& graph, const PlanSnapshot& snapshot, Parts counted)
      : graph_(graph), snapshot_(snapshot), counted_(counted), sums_(graph.nodes.size()) {}

  std::vector<PlanCost> estimate() {
    for (PlanNodeIndex index{0}; index < graph_.nodes.size(); ++index) {
      const PlanGraph::Node& node = graph_.nodes[index];
      const int have = node.member == none ? 0 : snapshot_.ranks[node.member];
      if (have >= node.count) queue_.emplace(PlanCost{}, index);
    }
    std::vector<PlanCost> costs(graph_.nodes.size(), PlanCost::never());
    while (!queue_.empty()) {
      const auto [cost, index] = queue_.top();
      queue_.pop();
      costs[index] = cost;
      const PlanGraph::Node& node = graph_.nodes[index];
      for (const PlanNodeIndex parent : node.parents) add_part(parent, cost);
      if (node.unlocks != none) unlock(node.unlocks, cost);
    }
    return costs;
  }

 private:
  /// What the settled parts of a group add up to so far.
  struct GroupSum {
    PlanCost cost;
    std::int32_t parts = 0;
  };
  using Settled = std::pair<PlanCost, PlanNodeIndex>;

  void add_part(PlanNodeIndex group, PlanCost cost) {
    GroupSum& sum = sums_[group];
    sum.cost = counted_ == Parts::all ? sum.cost + cost : cost;
    if (++sum.parts == graph_.nodes[group].count) queue_.emplace(sum.cost, group);
  }

  void unlock(MemberIndex member, PlanCost requirement) {
    const Points shortfall = min_spent_shortfall(graph_.entry(member), snapshot_.spent);
    const PlanCost unlock_cost{requirement.picks, std::max(requirement.points, shortfall)};
    const Rank rank = snapshot_.ranks[member];
    for (const PlanNodeIndex node : graph_.members[member].rank_nodes) {
      const Rank asked = graph_.nodes[node].count;
      if (asked <= rank || asked > snapshot_.rank_caps[member]) continue;
      const PlanCost price = plan_cost(graph_, member, rank, asked);
      if (std::max<Points>(shortfall, 0) + price.points > snapshot_.points) continue;
      queue_.emplace(unlock_cost + price, node);
    }
  }

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  Parts counted_;
  std::vector<GroupSum> sums_;
  std::priority_queue<Settled, std::vector<Settled>, std::greater<>> queue_;
};

}  // namespace

std::vector<PlanCost> estimate_costs(const PlanGraph& graph, const PlanSnapshot& snapshot) {
  return CostEstimator(graph, snapshot, CostEstimator::Parts::all).estimate();
}

PlanCost cost_lower_bound(const PlanGraph& graph, const PlanSnapshot& snapshot) {
  return CostEstimator(graph, snapshot, CostEstimator::Parts::most_expensive)
      .estimate()[graph.goal];
}

}  // namespace perksim
