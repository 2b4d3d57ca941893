#pragma once

#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// What each source gives. A brief page has it only where some source runs short or dry.
void add_sources(Page& page, const RunResults& run);

}  // namespace perksim::cli
