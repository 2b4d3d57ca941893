#pragma once

#include <vector>

#include "sim/reach/feasibility_state.hpp"
#include "sim/reach/reachability.hpp"

namespace perksim {

/// What a search for a path knows before it starts: lower bounds that spare it hopeless turns, and
/// an order that tries cheap options first.
struct FeasibilityBounds {
  struct TagBounds {
    std::vector<EntryIndex> holders;  ///< cheapest first; no one that is never owned
    Resources min_cost_each;          ///< for one more of them
    Points max_owned = 0;             ///< at once, given their slots
    EntryIndex overflowing = none;    ///< one whose slot cannot hold them all
  };

  /// A skill that can help to pay a `min_spent`.
  struct Filler {
    EntryIndex skill;
    Points points_from_here;  ///< what it and the payers after it can take
  };

  FeasibilityBounds(const OptimisticModel& design_model, const RequirementGraph& requirements);

  /// Cheapest first; with `none`, of the whole tree.
  const std::vector<Filler>& fillers_for(BranchIndex branch) const {
    return branch == none ? fillers.back() : fillers[branch];
  }

  const OptimisticModel& model;
  const RequirementGraph& graph;
  /// What can hold if nothing conflicts and the run never ends, with faulty leaves mended.
  Reachability reachable;
  /// By subject: no path up to and including its first rank above `start` takes less.
  std::vector<Resources> lower_bounds;
  /// At the nodes of a group's parts, those same nodes, cheapest first.
  std::vector<NodeIndex> sorted_parts;
  std::vector<std::vector<EntryIndex>> holders;  ///< by name, cheapest first
  std::vector<TagBounds> tags;
  std::vector<std::vector<Filler>> fillers;
};

}  // namespace perksim
