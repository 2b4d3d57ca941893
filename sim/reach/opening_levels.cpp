#include "sim/reach/opening_levels.hpp"

#include <algorithm>

#include "sim/reach/reachability.hpp"

namespace perksim {

/// Takes the goals in the order of the level at which they can be had. The one that was taken last
/// is then what a goal was waiting for when it becomes ready.
std::vector<OpeningLevel> opening_levels(const OptimisticModel& model,
                                         const RequirementGraph& graph, Delays delays) {
  std::vector<OpeningLevel> openings(model.goal_count());
  const auto earliest = [&](GoalIndex goal) {
    const Level offer = delays == Delays::min_level_and_offers ? model.first_offer(goal) : 1;
    const Level own = std::max(model.min_level(goal), offer);
    return own > openings[goal].level ? OpeningLevel{own, EntryIndex{goal}} : openings[goal];
  };
  OpeningLevel latest;
  Reachability reach = ignoring_min_spent(graph);
  reach.propagate_best_first(
      [&](GoalIndex goal) {
        openings[goal] = latest;
        return Points{earliest(goal).level};
      },
      [&](GoalIndex goal) {
        latest = earliest(goal);
        return true;
      });
  return openings;
}

}  // namespace perksim
