#pragma once

#include "sim/reach/path.hpp"

namespace perksim {

/// The path to show to a person who asks how to get something.
struct ExplainedPath {
  /// The cheapest that a simulated player could take. Failing that, the cheapest that keeps a
  /// choice owed, and failing that too, the cheapest in a longer run. Only then does it have an
  /// `owed_choice`, or not fit the run. It is proved only if all of that is.
  Path path;
  bool fits_the_run = true;
};

/// `rank` is for a goal that is an entry.
ExplainedPath explain_path(const Design& design, Tricks tricks, const Situation& situation,
                           GoalIndex goal, Rank rank = 1);

}  // namespace perksim
