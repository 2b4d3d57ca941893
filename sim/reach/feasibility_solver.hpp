#pragma once

#include <optional>

#include "sim/reach/feasibility_search.hpp"
#include "sim/reach/step_budget.hpp"

namespace perksim {

/// Answers many questions with the same limits, within one allowance of steps. It keeps the last
/// path and first tries to extend that, so a walk down a tree costs a few steps an entry however
/// deep it goes.
class FeasibilitySolver {
 public:
  explicit FeasibilitySolver(const FeasibilityBounds& bounds)
      : bounds_(bounds), budget_(bounds.graph), warm_(bounds.model), empty_(bounds.model) {}

  /// A `no` is a proof.
  FeasibilityResult solve(const FeasibilityQuery& query);

  /// No path to the subject takes less in one measure, whatever it takes in the other. Exact
  /// unless the search was cut short.
  Points minimum(GoalIndex goal, Points Resources::*measure);

 private:
  FeasibilityResult search(FeasibilityState& state, const FeasibilityQuery& query,
                           std::int64_t max_steps);
  FeasibilityResult search_from_empty(const FeasibilityQuery& query, std::int64_t max_steps);

  const FeasibilityBounds& bounds_;
  StepBudget budget_;
  FeasibilityState warm_;
  FeasibilityState empty_;
};

}  // namespace perksim
