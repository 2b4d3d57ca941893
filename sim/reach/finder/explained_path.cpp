#include "sim/reach/finder/explained_path.hpp"

#include "sim/reach/finder/path_finder.hpp"

namespace perksim {

ExplainedPath explain_path(const Design& design, Tricks tricks, const Situation& situation,
                           GoalIndex goal, Rank rank) {
  const OptimisticModel model(design, tricks);
  const RequirementGraph graph(model);
  const SearchBounds bounds(model, graph);
  PathFinder finder(bounds);
  finder.start_from(situation);

  ExplainedPath explained;
  bool is_proved = true;
  const auto finds = [&](Pace pace, Level last_level) {
    explained.path =
        finder.find({.goal = goal, .rank = rank, .pace = pace, .last_level = last_level});
    explained.path.is_proved = is_proved = is_proved && explained.path.is_proved;
    return explained.path.exists();
  };
  if (finds(Pace::prompt, design.levels)) return explained;
  if (design.upgrade_count > 0 && finds(Pace::patient, design.levels)) return explained;
  explained.fits_the_run = false;
  finds(Pace::patient, no_limit);
  explained.path.owed_choice.reset();
  return explained;
}

}  // namespace perksim
