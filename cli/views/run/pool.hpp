#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// The topic of the page of `run` that says how the pool of upgrades holds up as the levels go by.

namespace perksim::cli {

/// When the pool runs dry, in a sentence or two.
Text pool_exhaustion(const MeasuredScenario& played);
/// That for each player and variant, and charts of the offers level by level.
void add_pool(Page& page, const RunResults& run);

}  // namespace perksim::cli
