#pragma once

#include <memory>

#include "sim/players/strategy.hpp"

namespace perksim {

/// Makes the strategy of `--policy build:ID`, which tries to complete one of the design's builds.
/// It spends points along the cheapest plan, takes any card that brings the build nearer, and
/// avoids cards that would get in its way; docs/players.md has the rules. The holdings must be as
/// they are at the start of a run.
std::unique_ptr<Strategy> make_build_strategy(const Holdings& holdings, Tricks tricks,
                                              BuildIndex build, Random& random);

}  // namespace perksim
