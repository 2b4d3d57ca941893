#include "sim/reach/plan_position.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace perksim {
namespace {

bool objects_to(const Design& design, EntryIndex objector, EntryIndex other) {
  return std::ranges::any_of(design.entries[objector].excludes, [&](const Exclusion& exclusion) {
    return std::ranges::binary_search(design.names[exclusion.name].holders, other);
  });
}

/// Dijkstra's method as Knuth extends it: a group is settled by the last of its cheapest parts.
class CostEstimator {
 public:
  /// What a group costs: all the parts that it needs, or only the dearest of them.
  enum class Parts : std::uint8_t { all, dearest };

  CostEstimator(const PlanGraph& graph, const PlanPosition& position, Parts counted)
      : graph_(graph), position_(position), counted_(counted), gathered_(graph.nodes.size()) {}

  std::vector<PlanCost> estimate() {
    for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
      const PlanGraph::Node& node = graph_.nodes[index];
      const int have = node.member == none ? 0 : position_.ranks[node.member];
      if (have >= node.count) queue_.emplace(PlanCost{}, index);
    }
    std::vector<PlanCost> costs(graph_.nodes.size(), PlanCost::never());
    while (!queue_.empty()) {
      const auto [cost, index] = queue_.top();
      queue_.pop();
      costs[index] = cost;
      const PlanGraph::Node& node = graph_.nodes[index];
      for (const NodeIndex parent : node.parents) add_part(parent, cost);
      if (node.opens != none) open(node.opens, cost);
    }
    return costs;
  }

 private:
  struct Gathered {
    PlanCost cost;
    std::int32_t parts = 0;
  };
  using Settled = std::pair<PlanCost, NodeIndex>;

  void add_part(NodeIndex group, PlanCost cost) {
    Gathered& gathered = gathered_[group];
    gathered.cost = counted_ == Parts::all ? gathered.cost + cost : cost;
    if (++gathered.parts == graph_.nodes[group].count) queue_.emplace(gathered.cost, group);
  }

  void open(MemberIndex member, PlanCost requirement) {
    const Entry& entry = graph_.entry(member);
    const Points gate = entry.min_spent - position_.spent[purse_of(entry)];
    const PlanCost entrance{requirement.picks, std::max(requirement.points, gate)};
    const Rank rank = position_.ranks[member];
    for (const NodeIndex node : graph_.members[member].rank_nodes) {
      const Rank asked = graph_.nodes[node].count;
      if (asked <= rank || asked > position_.ceilings[member]) continue;
      const PlanCost price = plan_cost(graph_, member, rank, asked);
      if (std::max<Points>(gate, 0) + price.points > position_.points) continue;
      queue_.emplace(entrance + price, node);
    }
  }

  const PlanGraph& graph_;
  const PlanPosition& position_;
  Parts counted_;
  std::vector<Gathered> gathered_;
  std::priority_queue<Settled, std::vector<Settled>, std::greater<>> queue_;
};

}  // namespace

bool exclude_each_other(const Design& design, EntryIndex a, EntryIndex b) {
  return a != b && (objects_to(design, a, b) || objects_to(design, b, a));
}

void PlanPosition::read(const PlanGraph& graph, const Holdings& holdings, Level first_choice,
                        Points points_left) {
  constexpr Blocks for_good = block::maxed | block::excluded | block::slot | block::banished;
  const Design& design = *graph.design;
  ranks.resize(graph.members.size());
  ceilings.resize(graph.members.size());
  room.assign(design.slots.size(), 0);
  for (MemberIndex index = 0; index < graph.member_count(); ++index) {
    const PlanGraph::Member& member = graph.members[index];
    const Entry& entry = design.entries[member.entry];
    const Rank rank = std::min(holdings.rank(member.entry), member.most_useful);
    Rank gain = std::min(entry.max_rank, member.most_useful) - rank;
    if (!entry.is_skill) gain = std::min(gain, member.last_chance - entry.min_level + 1);
    if ((holdings.blocks(member.entry) & for_good) != 0 || member.last_chance < first_choice) {
      gain = 0;
    }
    ranks[index] = rank;
    ceilings[index] = rank + gain;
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
  for (PurseIndex purse = 0; purse < spent.size(); ++purse) {
    spent[purse] = graph.fillers[purse].empty() ? 0 : holdings.spent(purse == 0 ? none : purse - 1);
  }
  points = graph.has_skills ? points_left : 0;
}

PlanPosition PlanPosition::after_taking(const PlanGraph& graph, EntryIndex entry) const {
  PlanPosition after = *this;
  const Entry& taken = graph.design->entries[entry];
  const MemberIndex member = graph.member_of[entry];
  if (member != none && can_rise(member)) {
    const Points price = plan_cost(graph, member, ranks[member], ranks[member] + 1).points;
    ++after.ranks[member];
    after.points -= price;
    after.spent[0] += price;
    if (purse_of(taken) != 0) after.spent[purse_of(taken)] += price;
  }
  if (member != none && ranks[member] > 0) return after;

  const bool fills_slot =
      taken.slot != none && room[taken.slot] > 0 && --after.room[taken.slot] == 0;
  for (MemberIndex other = 0; other < graph.member_count(); ++other) {
    if (after.ranks[other] > 0) continue;
    if ((fills_slot && graph.entry(other).slot == taken.slot) ||
        exclude_each_other(*graph.design, entry, graph.members[other].entry)) {
      after.ceilings[other] = 0;
    }
  }
  return after;
}

std::vector<PlanCost> estimate_costs(const PlanGraph& graph, const PlanPosition& position) {
  return CostEstimator(graph, position, CostEstimator::Parts::all).estimate();
}

PlanCost least_cost(const PlanGraph& graph, const PlanPosition& position) {
  return CostEstimator(graph, position, CostEstimator::Parts::dearest).estimate()[graph.goal];
}

}  // namespace perksim
