#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/players/build_section.hpp"
#include "sim/reach/finder/path_finder.hpp"

namespace perksim {

/// What the path search says about one section of a build in one situation.
struct BuildPlans {
  /// If the section cannot be completed, these are the paths to as many of its items as fit, so
  /// that what a run ends without is the real obstacle.
  CheapestPaths paths;
  std::vector<NodeIndex> waived_items;  ///< those that `paths` leaves out, of the whole build
  bool is_complete = false;             ///< `paths` has a way to all of the section
  bool is_proved = true;

  bool is_impossible() const { return !is_complete && is_proved; }
  std::size_t bytes() const;
};

/// The steps for a search in the course of a run. They are far fewer than for the first plan, which
/// all runs share, and are enough for about five goals in a web.
std::int64_t steps_during_a_run(const BuildSection& section);

/// The finder must have started from the situation.
BuildPlans make_plans(PathFinder& finder, const BuildSection& section, std::int64_t max_steps);

/// One of the cheapest paths, for the same situation.
std::vector<PathStep> draw_plan(PathFinder& finder, const BuildSection& section,
                                const BuildPlans& plans, Random& random);

}  // namespace perksim
