#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// Adds to the page of `run` how often and how soon each of the design's builds is finished, and
/// which part of it is most often missing.
void add_builds(Page& page, const RunResults& run);

}  // namespace perksim::cli
