#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// Says whether there are dead picks, for the worst of the players and variants. Every page starts
/// with this.
Text dead_picks_sentence(const RunResults& run);

/// The top of the HTML page of `run`: its title, the main results in a few sentences, and up to
/// four large numbers.
Frame run_frame(const RunResults& run);

}  // namespace perksim::cli
