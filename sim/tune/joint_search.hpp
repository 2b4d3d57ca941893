#pragma once

#include <span>
#include <vector>

#include "sim/tune/linear_model.hpp"

// Finds values of several rules that meet several targets, near the present values.
//
// It takes Gauss-Newton steps from the present values, on few runs. If those get stuck, it starts
// again from the best of a spread of settings. Then it moves one rule at a time while the others
// make up for it, which settles whole numbers and takes back what was not needed. Last, it corrects
// the answer on the full runs. It is a local search: it can miss a narrow solution far away.

namespace perksim {

/// The nearest setting that meets all targets, or else the one that comes closest. It has no
/// standings if no setting could be played.
JointTrial search_jointly(std::span<const TunableRule> rules, const JointProbe& probe,
                          SearchRuns runs);
/// Only the last stage, from a setting that is about right.
JointTrial correct_jointly(std::span<const TunableRule> rules, const JointProbe& probe,
                           SearchRuns runs, const Setting& setting);

/// Why the search could not meet all targets, which are named by their positions.
struct Obstacles {
  struct OutOfReach {
    std::size_t target = 0;
    JointTrial nearest;  ///< with a standing for that target alone
  };

  std::vector<OutOfReach> out_of_reach;  ///< those that cannot be met even alone
  /// Of the others, some that cannot be met together, though they can if any one is left out.
  std::vector<std::size_t> conflict;
};

/// For targets that `search_jointly` did not meet together.
Obstacles find_obstacles(std::span<const TunableRule> rules, const JointProbe& probe,
                         SearchRuns runs, std::size_t target_count);

}  // namespace perksim
