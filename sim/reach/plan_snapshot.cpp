#include "sim/reach/plan_snapshot.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace perksim {
namespace {

bool objects_to(const Design& design, EntryIndex excluder, EntryIndex other) {
  return std::ranges::any_of(design.entries[excluder].excludes, [&](const Exclusion& exclusion) {
    return std::ranges::binary_search(design.names[exclusion.name].holders, other);
  });
}

/// Dijkstra's method as Knuth extends it: a group is settled by the last of its cheapest parts.
class CostEstimator {
 public:
  /// What a group costs: all the parts that it needs, or only the dearest of them.
  enum class Parts : std::uint8_t { all, most_expensive };

  CostEstimator(const PlanGraph& graph, const PlanSnapshot& snapshot, Parts counted)
      : graph_(graph), snapshot_(snapshot), counted_(counted), partials_(graph.nodes.size()) {}

  std::vector<PlanCost> estimate() {
    for (PlanNodeIndex index = 0; index < graph_.nodes.size(); ++index) {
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
      if (node.opens != none) open(node.opens, cost);
    }
    return costs;
  }

 private:
  struct Partial {
    PlanCost cost;
    std::int32_t parts = 0;
  };
  using Settled = std::pair<PlanCost, PlanNodeIndex>;

  void add_part(PlanNodeIndex group, PlanCost cost) {
    Partial& partial = partials_[group];
    partial.cost = counted_ == Parts::all ? partial.cost + cost : cost;
    if (++partial.parts == graph_.nodes[group].count) queue_.emplace(partial.cost, group);
  }

  void open(MemberIndex member, PlanCost requirement) {
    const Entry& entry = graph_.entry(member);
    const Points shortfall = entry.min_spent - snapshot_.spent[scope_of(entry)];
    const PlanCost unlock_cost{requirement.picks, std::max(requirement.points, shortfall)};
    const Rank rank = snapshot_.ranks[member];
    for (const PlanNodeIndex node : graph_.members[member].rank_nodes) {
      const Rank asked = graph_.nodes[node].count;
      if (asked <= rank || asked > snapshot_.max_ranks[member]) continue;
      const PlanCost price = plan_cost(graph_, member, rank, asked);
      if (std::max<Points>(shortfall, 0) + price.points > snapshot_.points) continue;
      queue_.emplace(unlock_cost + price, node);
    }
  }

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  Parts counted_;
  std::vector<Partial> partials_;
  std::priority_queue<Settled, std::vector<Settled>, std::greater<>> queue_;
};

}  // namespace

bool exclude_each_other(const Design& design, EntryIndex a, EntryIndex b) {
  return a != b && (objects_to(design, a, b) || objects_to(design, b, a));
}

void PlanSnapshot::read(const PlanGraph& graph, const Holdings& holdings, Level first_choice,
                        Points points_left) {
  constexpr Blocks permanent = block::maxed | block::excluded | block::slot | block::banished;
  const Design& design = *graph.design;
  ranks.resize(graph.members.size());
  max_ranks.resize(graph.members.size());
  room.assign(design.slots.size(), 0);
  for (MemberIndex index = 0; index < graph.member_count(); ++index) {
    const PlanGraph::Member& member = graph.members[index];
    const Entry& entry = design.entries[member.entry];
    const Rank rank = std::min(holdings.rank(member.entry), member.max_useful_rank);
    Rank gain = std::min(entry.max_rank, member.max_useful_rank) - rank;
    if (!entry.is_skill) gain = std::min(gain, member.deadline - entry.min_level + 1);
    if ((holdings.blocks(member.entry) & permanent) != 0 || member.deadline < first_choice) {
      gain = 0;
    }
    ranks[index] = rank;
    max_ranks[index] = rank + gain;
    if (entry.slot != none && rank == 0 && gain > 0) {
      room[entry.slot] = design.slots[entry.slot].capacity;
    }
  }
  if (!room.empty()) {
    for (const EntryIndex owned : holdings.owned()) {
      const SlotIndex slot = design.entries[owned].slot;
      if (slot != none && room[slot] > 0) --room[slot];
    }
  }
  spent.resize(graph.fillers.size());
  for (ScopeIndex scope = 0; scope < spent.size(); ++scope) {
    spent[scope] = graph.fillers[scope].empty() ? 0 : holdings.spent(scope == 0 ? none : scope - 1);
  }
  points = graph.has_skills ? points_left : 0;
}

PlanSnapshot PlanSnapshot::after_taking(const PlanGraph& graph, EntryIndex entry) const {
  PlanSnapshot after = *this;
  const Entry& taken = graph.design->entries[entry];
  const MemberIndex member = graph.member_of[entry];
  if (member != none && can_rise(member)) {
    const Points price = plan_cost(graph, member, ranks[member], ranks[member] + 1).points;
    ++after.ranks[member];
    after.points -= price;
    after.spent[0] += price;
    if (scope_of(taken) != 0) after.spent[scope_of(taken)] += price;
  }
  if (member != none && ranks[member] > 0) return after;

  const bool fills_slot =
      taken.slot != none && room[taken.slot] > 0 && --after.room[taken.slot] == 0;
  for (MemberIndex other = 0; other < graph.member_count(); ++other) {
    if (after.ranks[other] > 0) continue;
    if ((fills_slot && graph.entry(other).slot == taken.slot) ||
        exclude_each_other(*graph.design, entry, graph.members[other].entry)) {
      after.max_ranks[other] = 0;
    }
  }
  return after;
}

std::vector<PlanCost> estimate_costs(const PlanGraph& graph, const PlanSnapshot& snapshot) {
  return CostEstimator(graph, snapshot, CostEstimator::Parts::all).estimate();
}

PlanCost cost_lower_bound(const PlanGraph& graph, const PlanSnapshot& snapshot) {
  return CostEstimator(graph, snapshot, CostEstimator::Parts::most_expensive)
      .estimate()[graph.goal];
}

}  // namespace perksim
