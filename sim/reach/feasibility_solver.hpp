#pragma once

#include <cstdint>

#include "sim/reach/feasibility_search.hpp"
#include "sim/reach/step_budget.hpp"

namespace perksim {

/// Answers a series of feasibility queries ("can this entry ever be owned?") within one StepBudget.
/// The queries should have the same limits, because the solver uses a warm start: it keeps the last
/// path that it found and first tries to extend that. Asking about each entry of a tree, from the
/// root down, then costs a few steps an entry however deep the tree is.
class FeasibilitySolver {
 public:
  explicit FeasibilitySolver(const FeasibilityBounds& bounds)
      : bounds_(bounds), budget_(bounds.graph), warm_(bounds.model), empty_(bounds.model) {}

  /// An outcome of `infeasible` is always a proof.
  FeasibilityResult solve(const FeasibilityQuery& query);

  /// The fewest points, or the fewest picks, of any path to the goal, with no limit on the other.
  /// It is found by binary search, and is only a lower bound if the steps run out.
  Points minimum(GoalIndex goal, Points Resources::*measure);

 private:
  FeasibilityResult search(FeasibilityState& state, const FeasibilityQuery& query,
                           std::int64_t max_steps);
  FeasibilityResult search_from_empty(const FeasibilityQuery& query, std::int64_t max_steps);

  const FeasibilityBounds& bounds_;
  StepBudget budget_;
  FeasibilityState warm_;   ///< holds the last path that was found
  FeasibilityState empty_;  ///< is emptied again after each search
};

}  // namespace perksim
