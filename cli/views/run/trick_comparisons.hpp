#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// Adds to the page of `run` a comparison for each trick that its scenarios turn on and off: a real
/// hand from each side, and the figures that the trick is about. It plays a few runs again to get
/// the hands. If no trick is switched, it shows two sample hands instead.
void add_trick_comparisons(Page& page, const RunResults& run);

}  // namespace perksim::cli
