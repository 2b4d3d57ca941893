#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/reach/flow.hpp"

namespace perksim {

/// Nodes that do not hold and that all wait for each other, or a single one. Ascending, so its
/// gates come first.
using Tangle = std::span<const NodeIndex>;

/// Runs the flow, then hands each tangle with a gate in it to `mend`, after all those that it waits
/// for. What `mend` forces spreads, so a tangle that was only stuck behind another never comes up.
/// Gates that `admit` refuses belong to no tangle; it may be asked more than once.
///
/// Returns a gate of each tangle that kept falling apart into smaller ones, and was forced open
/// unseen to keep the time linear.
std::vector<Subject> untangle(const Network& network, Flow& flow, const Flow::Admit& admit,
                              const std::function<void(Tangle)>& mend);

/// The gates of a tangle.
Tangle gates_of(const Network& network, Tangle tangle);

/// A short loop through a gate of a tangle, starting there: each node waits for the next, and the
/// last for the first. It passes another gate if there is one.
std::vector<NodeIndex> loop_through(const Network& network, Tangle tangle, Subject gate);

}  // namespace perksim
