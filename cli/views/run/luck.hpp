#pragma once

#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// How far the value of a lucky run is from that of an unlucky one. Left out if all runs are alike.
void add_luck(Page& page, const RunResults& run);

}  // namespace perksim::cli
