#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "sim/reach/finder/path_finder.hpp"
#include "tests/support/every_state.hpp"

// What the tests of the path search share: a search that is ready to ask, and checks of its answers
// against the rules of play.

namespace perksim {

/// PERKSIM_LONG_TESTS asks for twenty times as many.
inline int cases_to_try(int usual) {
  return std::getenv("PERKSIM_LONG_TESTS") ? 20 * usual : usual;
}

/// The design must outlive it.
struct Searcher {
  explicit Searcher(const Design& design)
      : model(design, design.tricks), graph(model), bounds(model, graph), finder(bounds) {}

  /// For the first build, unless another goal is given.
  PathQuery query(Pace pace, GoalIndex goal = none) const {
    return {.goal = goal == none ? GoalIndex{model.design().entry_count()} : goal,
            .pace = pace,
            .last_level = model.design().levels};
  }

  OptimisticModel model;
  RequirementGraph graph;
  SearchBounds bounds;
  PathFinder finder;
};

inline bool has_goal(const Holdings& holdings, GoalIndex goal) {
  const Design& design = holdings.design();
  if (goal < design.entry_count()) return holdings.rank(EntryIndex{goal}) > 0;
  return holdings.holds(design.builds[goal - design.entry_count()].requirement);
}

inline PathCost cost_so_far(const Holdings& holdings) {
  PathCost cost{0, holdings.spent(none)};
  for (const EntryIndex entry : holdings.owned()) {
    if (entry < holdings.design().upgrade_count)
      cost.picks += holdings.rank(entry) - holdings.starting_rank(entry);
  }
  return cost;
}

/// By goal, the cost of the cheapest state that has it.
inline std::vector<PathCost> cheapest_of_every_state(const Design& design, Pace pace) {
  std::vector<PathCost> costs(design.entries.size() + design.builds.size(), PathCost::never());
  for_every_state(design, pace, [&](const Holdings& holdings) {
    const PathCost cost = cost_so_far(holdings);
    for (GoalIndex goal = 0; goal < costs.size(); ++goal) {
      if (cost < costs[goal] && has_goal(holdings, goal)) costs[goal] = cost;
    }
  });
  return costs;
}

/// Takes the steps under the rules of play. Returns what they cost, or `never()` if play refuses
/// one or they do not reach the goal.
inline PathCost cost_of_following(const Design& design, const PathQuery& query,
                                  std::span<const PathStep> steps) {
  const std::optional<Holdings> end = follow_steps(design, query.pace, steps);
  return end && has_goal(*end, query.goal) ? cost_so_far(*end) : PathCost::never();
}

inline std::ostream& operator<<(std::ostream& out, const PathCost& cost) {
  if (!cost.is_possible()) return out << "never";
  return out << cost.picks << " picks and " << cost.points << " points";
}

}  // namespace perksim
