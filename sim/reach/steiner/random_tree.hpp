#pragma once

#include <optional>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/reach/steiner/relaxation.hpp"

namespace perksim {

/// In how many ways a tree can be read off, capped far above any number that matters.
double count_trees(const SteinerTrees& trees);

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
