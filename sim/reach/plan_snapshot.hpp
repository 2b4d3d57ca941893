#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/reach/plan_graph.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// Fewer picks come before fewer points, because a pick depends on luck and a purchase does not.
struct PlanCost {
  /// Sums stop here, far above what any run has.
  static constexpr std::int64_t unlimited = std::int64_t{1} << 61;

  std::int64_t picks = 0;
  Points points = 0;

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

/// Of going from one rank of a member up to another.
inline PlanCost plan_cost(const PlanGraph& graph, MemberIndex member, Rank from, Rank to) {
  const Entry& entry = graph.entry(member);
  if (entry.is_skill) return {0, entry.cost_between(from, to)};
  return {graph.members[member].pick_price * (to - from), 0};
}

/// All that a plan depends on, and nothing else: players in equal positions get equal plans.
struct PlanSnapshot {
  std::vector<Rank> ranks;      ///< by member, none above its most useful
  std::vector<Rank> max_ranks;  ///< by member: the highest rank that is not shut off
  std::vector<int> room;        ///< by slot: free places; 0 where no member could take one
  std::vector<Points> spent;    ///< by purse; 0 where no member has a gate on it
  Points points = 0;            ///< in hand and still to come; 0 where no member is a skill

  /// Allocates only the first time. The choices of levels before `first_choice` are gone.
  void read(const PlanGraph& graph, const Holdings& holdings, Level first_choice,
            Points points_left);
  /// After one more rank of a live entry, which need not be a member.
  PlanSnapshot after_taking(const PlanGraph& graph, EntryIndex entry) const;

  bool can_rise(MemberIndex member) const { return ranks[member] < max_ranks[member]; }
  bool operator==(const PlanSnapshot&) const = default;
};

/// Whether owning one of two different entries shuts out the other.
bool exclude_each_other(const Design& design, EntryIndex a, EntryIndex b);

/// For each node, roughly what it would cost: a shared requirement is counted each time, and
/// conflicts not at all. `PlanCost::never()` is certain, though: no order of play gets there.
std::vector<PlanCost> estimate_costs(const PlanGraph& graph, const PlanSnapshot& snapshot);
/// A lower bound on the goal's cost: that of the dearest single line of requirements in it.
PlanCost cost_lower_bound(const PlanGraph& graph, const PlanSnapshot& snapshot);

}  // namespace perksim
