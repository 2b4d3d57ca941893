#pragma once

#include <cstdint>
#include <vector>

#include "sim/reach/plan_graph.hpp"
#include "sim/reach/plan_snapshot.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// Take an entry until it has a rank.
struct PlanStep {
  EntryIndex entry = none;
  Rank rank = 1;

  bool operator==(const PlanStep&) const = default;
};

/// A way to meet a requirement, without refunds and with all the luck that it takes.
struct Plan {
  std::vector<PlanStep> steps;  ///< in an order that works; no entry twice
  PlanCost cost = PlanCost::never();
  /// The search was not cut short, so there is no cheaper way or, if none was found, no way at all.
  bool is_proved = true;

  bool exists() const { return cost.is_possible(); }
};

/// The problem is NP-hard, so a search stops after so many steps, besides those that it needs to
/// walk the graph a few times, and gives the best that it has.
inline constexpr std::int64_t default_plan_steps = 2'000'000;

/// The cheapest way to the graph's goal within the position's points.
Plan cheapest_plan(const PlanGraph& graph, const PlanSnapshot& snapshot,
                   std::int64_t max_steps = default_plan_steps);

/// What a player has left to pay with. The default sets no limit.
struct PlanLimits {
  Level first_choice = 1;  ///< the first level whose card is still to be picked
  std::int64_t picks = PlanCost::unlimited;
  Points points = PlanCost::unlimited;
};

/// The same for one question, under the design's own tricks.
Plan cheapest_plan(const Holdings& holdings, const Requirement& goal, PlanLimits plan_limits = {});

}  // namespace perksim
