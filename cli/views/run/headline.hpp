#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// The tables of the page of `run` that set metrics against scenarios.

namespace perksim::cli {

/// The headline metrics of every scenario.
void add_headline(Page& page, const RunResults& run);
/// The metrics that --metric names, which take the place of all other topics.
void add_chosen_metrics(Page& page, const RunResults& run);

}  // namespace perksim::cli
