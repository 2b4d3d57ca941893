#pragma once

#include <optional>
#include <vector>

#include "sim/base/random.hpp"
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

/// Nothing if the path has too few needs to gain from a guide, or too many for the steps left.
std::optional<Guide> make_guide(const PartialPath& path);

/// What went wrong when a tree was added to a path.
struct TreeFlaws {
  bool fits = true;  ///< if not, the path is left half changed
  /// Entries of the tree that cannot all be owned, because of an exclusion or a slot.
  std::vector<EntryIndex> rivals;
  SlotIndex full_slot = none;  ///< if it is because of a slot
  /// The first step of the tree that needs more than the tree has.
  std::optional<PathStep> demanding;
  /// A step that came too late, or that is the tree's only one for a need of several.
  std::optional<PathStep> doubtful;
};

/// Adds one of the cheapest trees to the path that was relaxed. At each fork it takes any way, with
/// equal chances, that does not run straight into a conflict.
TreeFlaws add_random_tree(const Relaxation& relaxation, PartialPath& path, Random& random);

}  // namespace perksim
