#include "sim/reach/feasibility_solver.hpp"

namespace perksim {
namespace {

void undo_latest(FeasibilityState& state, std::int64_t purchases) {
  for (; purchases > 0 && !state.is_empty(); --purchases) {
    state.undo_finish();
    state.undo_begin();
  }
}

}  // namespace

FeasibilityResult FeasibilitySolver::search(FeasibilityState& state, const FeasibilityQuery& query,
                                            std::int64_t max_steps) {
  const FeasibilityResult result = search_feasibility(bounds_, state, query, max_steps);
  budget_.spend(result.steps);
  return result;
}

FeasibilityResult FeasibilitySolver::search_from_empty(const FeasibilityQuery& query,
                                                       std::int64_t max_steps) {
  const FeasibilityResult result = search(empty_, query, max_steps);
  undo_latest(empty_, result.steps);
  return result;
}

FeasibilityResult FeasibilitySolver::solve(const FeasibilityQuery& query) {
  // Only a search from the empty state can prove a query infeasible, and only the warm start finds
  // a long path cheaply. So the two alternate, as in iterative deepening: each round has four times
  // the steps, and discards more of the kept path in case that is in the way.
  const std::int64_t allowance = budget_.allowance();
  for (std::int64_t round = 32;; round *= 4) {
    const std::int64_t max_steps = std::min(round, allowance);
    const bool is_cold = warm_.is_empty();
    FeasibilityResult result = search(warm_, query, max_steps);
    if (result.outcome != Feasibility::feasible && !is_cold) {
      undo_latest(warm_, max_steps / 16);
      result = search(warm_, query, max_steps);
      if (result.outcome != Feasibility::feasible) result = search_from_empty(query, max_steps);
    }
    if (result.outcome != Feasibility::unknown || max_steps == allowance) return result;
  }
}

Points FeasibilitySolver::minimum(GoalIndex goal, Points Resources::*measure) {
  Points low = bounds_.lower_bounds[goal].*measure;
  Points high = FeasibilityQuery::unbounded;
  FeasibilityQuery query{goal};
  while (low < high) {
    const FeasibilityResult result = search_from_empty(query, budget_.allowance());
    if (result.outcome == Feasibility::feasible) {
      high = result.cost.*measure;
    } else if (result.outcome == Feasibility::infeasible && high != FeasibilityQuery::unbounded) {
      low = query.limit.*measure + 1;
    } else {
      break;
    }
    query.limit.*measure = low + (high - low) / 2;
  }
  return low;
}

}  // namespace perksim
