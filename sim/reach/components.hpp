#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/reach/reachability.hpp"

namespace perksim {

/// Nodes that do not hold and that all wait for each other, or a single one. Ascending, so its
/// gates come first.
using Component = std::span<const NodeIndex>;

/// Runs the flow, then hands each tangle with a gate in it to `visit`, after all those that it
/// waits for. What `visit` forces spreads, so a tangle that was only stuck behind another never
/// comes up. Gates that `accept` refuses belong to no tangle; it may be asked more than once.
///
/// Returns a gate of each tangle that kept falling apart into smaller ones, and was forced open
/// unseen to keep the time linear.
std::vector<GoalIndex> for_each_blocked_component(const RequirementGraph& graph,
                                                  Reachability& reach,
                                                  const Reachability::GoalFilter& accept,
                                                  const std::function<void(Component)>& visit);

/// The gates of a tangle.
Component goals_of(const RequirementGraph& graph, Component component);

/// A short loop through a gate of a tangle, starting there: each node waits for the next, and the
/// last for the first. It passes another gate if there is one.
std::vector<NodeIndex> cycle_through(const RequirementGraph& graph, Component component,
                                     GoalIndex goal);

}  // namespace perksim
