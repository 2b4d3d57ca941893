#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// The top of the HTML page of `run`: its title, the main results in a few sentences, and up to
/// four large numbers.
Frame run_frame(const RunResults& run);

}  // namespace perksim::cli
