#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/reach/reachability.hpp"

namespace perksim {

/// A strongly connected component of the unreached nodes of a RequirementGraph: either nodes that
/// all depend on each other through cycles, or a single node. The nodes are sorted, so its goals
/// come first.
using Component = std::span<const NodeIndex>;

/// Finds the root causes of what is unreachable. It propagates `reach`, and then calls `visit` with
/// each component that contains a goal, in topological order, prerequisites first. Whatever `visit`
/// assumes reached is propagated too, so a component that was only blocked by an earlier one is
/// never visited. Goals that `accept` refuses belong to no component; it may be asked repeatedly.
///
/// A component that has lost nodes in the meantime is split again. To keep the time linear, one
/// that has been split many times is skipped: it is assumed reached without a visit. The result
/// holds one goal of each skipped component.
std::vector<GoalIndex> for_each_blocked_component(const RequirementGraph& graph,
                                                  Reachability& reach,
                                                  const Reachability::GoalFilter& accept,
                                                  const std::function<void(Component)>& visit);

/// The goal nodes of a component.
std::span<const GoalIndex> goals_of(const RequirementGraph& graph, Component component);

/// A short cycle within a component that starts at `goal`: each node needs the next, and the last
/// needs the first. It passes through a second goal if the component has one.
std::vector<NodeIndex> cycle_through(const RequirementGraph& graph, Component component,
                                     GoalIndex goal);

}  // namespace perksim
