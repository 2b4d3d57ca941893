#pragma once

#include "cli/formats/page.hpp"
#include "sim/study/sweep.hpp"

namespace perksim::cli {

/// The page of `sweep`: a table with a row for each point, and pictures of the metrics that move.
/// `chosen` says that the user picked the sweep's metrics, which are then shown even if they do
/// not.
Page sweep_page(const Sweep& sweep, bool chosen, Verbosity verbosity);

}  // namespace perksim::cli
