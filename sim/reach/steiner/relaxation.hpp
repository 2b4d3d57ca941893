#pragma once

#include <optional>
#include <vector>

#include "sim/reach/steiner/guide.hpp"
#include "sim/reach/steiner/label_rules.hpp"
#include "sim/reach/steiner/steiner_tree.hpp"

namespace perksim {

/// Completing a path, made easier in two ways: the steps still to be chosen never conflict with
/// each other, and where several parts are needed, the most expensive one stands for all. What
/// remains is a Steiner tree problem. In a web of any-ofs that is the problem itself, and anywhere
/// else its cost is a lower bound and its trees are a good guess.
struct Relaxation {
  SteinerTrees trees;
  std::vector<PathStep> steps;  ///< by vertex; some have no entry

  /// With tracked limits it gives up while there are steps left to go on with fewer.
  bool gave_up() const { return trees.cost.is_possible() && trees.root == none; }
};

/// Trees that cost more than `ceiling` may be missed, so a cost above it says nothing more than
/// that. The guide, if there is one, must have been made for a path that this one extends.
Relaxation relax(const PartialPath& path, const TrackedLimits& tracked, PathCost ceiling,
                 const Guide* guide);

/// A lower bound on the picks of a complete path, which takes no Steiner tree.
std::int64_t least_picks(const PartialPath& path);

/// Nothing if the path has too few needs to gain from a guide, or too many for the steps left.
std::optional<Guide> make_guide(const PartialPath& path);

}  // namespace perksim
