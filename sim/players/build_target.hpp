#pragma once

#include <cstdint>
#include <vector>

#include "sim/players/build_section.hpp"
#include "sim/reach/finder/path_finder.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// What the `build:ID` player sets up once, before any run: a path search in which a pick costs in
/// proportion to the expected wait for its card, and the sections of its build.
struct BuildTarget {
  /// The holdings must be as they are at the start of a run.
  BuildTarget(const Holdings& holdings, Tricks tricks, BuildIndex build);

  OptimisticModel model;
  RequirementGraph graph;
  SearchBounds bounds;
  PathFinder finder;
  std::vector<BuildSection> sections;
};

}  // namespace perksim
