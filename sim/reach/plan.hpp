#pragma once

#include <cstdint>
#include <vector>

#include "sim/design/names.hpp"
#include "sim/reach/plan_cost.hpp"
#include "sim/reach/plan_graph.hpp"
#include "sim/reach/plan_snapshot.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

// The planner finds the cheapest way to meet one requirement, starting from what a player owns. It
// respects exclusions, slots, `min_spent`, the points left and the last level at which a card can
// be offered. requirement_graph.hpp says how it differs from the feasibility search that lint uses.

/// Says to take an entry until it has this rank.
struct PlanStep {
  EntryIndex entry = none;
  Rank rank = 1;

  bool operator==(const PlanStep&) const = default;
};

/// A way to meet a requirement. It uses no refunds, and assumes that each card comes up in time.
struct Plan {
  std::vector<PlanStep> steps;  ///< in an order in which they can be taken, with no entry twice
  PlanCost cost = PlanCost::never();
  /// The search ran to its end, so there is no cheaper plan or, if none was found, no plan at all.
  bool is_proved = true;

  bool exists() const { return cost.is_possible(); }
};

inline constexpr std::int64_t default_max_search_steps = 2'000'000;

/// The cheapest plan for the graph's goal that the snapshot's points can pay for. The problem is
/// NP-hard, so the search stops after `max_search_steps`, plus enough for a few passes over the
/// graph, and returns the best plan found by then.
Plan cheapest_plan(const PlanGraph& graph, const PlanSnapshot& snapshot,
                   std::int64_t max_search_steps = default_max_search_steps);

/// What a player has left of the run. The defaults set no limit.
struct PlanLimits {
  Level first_choice = 1;  ///< the first level whose card is still to be picked
  std::int64_t picks = PlanCost::unlimited;
  Points points = PlanCost::unlimited;
};

/// For a caller that plans only once: builds the graph and the snapshot, under the design's own
/// tricks, and then searches.
Plan cheapest_plan(const Holdings& holdings, const Requirement& goal, PlanLimits left = {});

}  // namespace perksim
