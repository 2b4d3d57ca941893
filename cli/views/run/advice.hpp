#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// Adds "Worth a look" to the page of `run`: the results that call for a change to the design, the
/// worst first, each with a command that shows more. docs/run.md lists the thresholds.
void add_advice(Page& page, const RunResults& run);

}  // namespace perksim::cli
