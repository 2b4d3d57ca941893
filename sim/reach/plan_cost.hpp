#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/reach/plan_graph.hpp"
#include "sim/reach/plan_snapshot.hpp"

namespace perksim {

/// What the planner minimises. Costs are ordered by picks first and then by points, because a pick
/// depends on luck and a purchase does not.
struct PlanCost {
  /// Sums saturate here, far above what any run has.
  static constexpr std::int64_t unlimited = std::int64_t{1} << 61;

  std::int64_t picks = 0;
  Points points = 0;

  /// The cost of what cannot be done. It is greater than every possible cost.
  static constexpr PlanCost never() { return {unlimited + 1, 0}; }
  bool is_possible() const { return picks <= unlimited; }

  PlanCost operator+(PlanCost other) const {
    return {std::min(unlimited, picks + other.picks), std::min(unlimited, points + other.points)};
  }
  PlanCost operator-(PlanCost other) const { return {picks - other.picks, points - other.points}; }
  bool operator==(const PlanCost&) const = default;
  auto operator<=>(const PlanCost& other) const {
    return std::pair(picks, points) <=> std::pair(other.picks, other.points);
  }
};

/// The cost of raising a member from one rank to another.
inline PlanCost plan_cost(const PlanGraph& graph, MemberIndex member, Rank from, Rank to) {
  const Entry& entry = graph.entry(member);
  if (entry.is_skill) return {0, entry.cost_between(from, to)};
  return {graph.members[member].pick_price * (to - from), 0};
}

/// A heuristic cost for each node, for ordering options. It counts a shared prerequisite once for
/// each use, and ignores conflicts between members, so it may be too high or too low. Only
/// `PlanCost::never()` is certain: no order of play meets that node.
std::vector<PlanCost> estimate_costs(const PlanGraph& graph, const PlanSnapshot& snapshot);

/// A lower bound on the goal's cost: that of the most expensive single chain of prerequisites.
PlanCost cost_lower_bound(const PlanGraph& graph, const PlanSnapshot& snapshot);

}  // namespace perksim
