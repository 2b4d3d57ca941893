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

/// Takes an entry's next rank now, if the rules of play allow it. `choice` is the first that is not
/// used.
inline bool take_if_allowed(Holdings& holdings, EntryIndex index, Pace pace, Level& choice) {
  const Design& design = holdings.design();
  const Entry& entry = design.entries[index];
  if (holdings.blocks(index) != 0 || (pace == Pace::prompt && choice > holdings.level()))
    return false;
  if (entry.is_skill) {
    const Points price = entry.cost_of(holdings.rank(index) + 1);
    if (holdings.spent(none) + price > design.points_per_level * holdings.level()) return false;
    holdings.spend(entry.branch, price);
  } else {
    Level used = pace == Pace::prompt ? holdings.level() : choice;
    while (used <= holdings.level() && !can_be_dealt(design, entry, used)) ++used;
    if (used > holdings.level()) return false;
    choice = used + 1;
  }
  holdings.gain(index);
  return true;
}

/// Takes the steps rank by rank under the rules of play, each at the first level that allows it.
/// Returns what they cost, or `never()` if play refuses one or they do not reach the goal.
inline PathCost cost_of_following(const Design& design, const PathQuery& query,
                                  std::span<const PathStep> steps) {
  Holdings holdings(design);
  holdings.reach_level(1);
  Level choice = 1;
  for (const PathStep& step : steps) {
    while (holdings.rank(step.entry) < step.rank) {
      if (take_if_allowed(holdings, step.entry, query.pace, choice)) continue;
      if (holdings.level() == design.levels) return PathCost::never();
      holdings.reach_level(holdings.level() + 1);
    }
  }
  return has_goal(holdings, query.goal) ? cost_so_far(holdings) : PathCost::never();
}

inline std::ostream& operator<<(std::ostream& out, const PathCost& cost) {
  if (!cost.is_possible()) return out << "never";
  return out << cost.picks << " picks and " << cost.points << " points";
}

}  // namespace perksim
