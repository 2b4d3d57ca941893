#pragma once

#include <vector>

#include "sim/reach/feasibility_state.hpp"
#include "sim/reach/reachability.hpp"

namespace perksim {

/// The search bounds: what is computed once for a design to speed up every feasibility search in
/// it. Lower bounds on cost let a search prune, and sorted options let it try cheap ones first.
struct FeasibilityBounds {
  struct TagBounds {
    std::vector<EntryIndex> holders;  ///< the reachable entries with the tag, cheapest first
    Resources min_cost_each;          ///< a lower bound on the cost of owning one more of them
    Points max_owned = 0;             ///< how many of them fit into their slots at once
    EntryIndex overflowing = none;    ///< a holder whose slot is too small for all, if there is one
  };

  /// A skill that can be bought to reach a `min_spent`.
  struct Filler {
    EntryIndex skill;
    Points points_from_here;  ///< the most that can be spent on it and on the fillers after it
  };

  FeasibilityBounds(const OptimisticModel& design_model, const RequirementGraph& requirements);

  const OptimisticModel& model;
  const RequirementGraph& graph;
  /// What could be reached with no exclusions or slots, in an endless run, and with the invalid
  /// leaves fixed. Its order is that of the lower bounds on points, which is what "cheapest" means
  /// here.
  Reachability reachable;
  /// By goal, a lower bound on the cost of any path that ends with its first rank above the start.
  std::vector<Resources> lower_bounds;
  /// A permutation of the nodes that sorts the parts of each any-of: the part to try i-th is
  /// `sorted_parts[group.first_part + i]`.
  std::vector<NodeIndex> sorted_parts;
  std::vector<std::vector<EntryIndex>> holders;  ///< by name, the reachable ones, cheapest first
  std::vector<TagBounds> tags;
  std::vector<std::vector<Filler>> fillers;  ///< by spending scope, cheapest first
};

}  // namespace perksim
