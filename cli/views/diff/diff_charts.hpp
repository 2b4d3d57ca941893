#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/diff/ranked_changes.hpp"

// The pictures of a diff, which set one scenario's old and new results against each other.

namespace perksim::cli {

/// A pair of gauges for each headline metric, and for each build whose rate changed.
Gallery headline_gauges(const RankedChanges& changes);
/// The old and the new curve over the levels, for each metric that changed at some level.
Gallery changed_curves(const ScenarioDiff& scenario);

}  // namespace perksim::cli
