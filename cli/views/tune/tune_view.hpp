#pragma once

#include "cli/app/output.hpp"
#include "cli/views/tune/tune_parts.hpp"
#include "sim/tune/tune.hpp"

namespace perksim::cli {

/// The view of `tune` for one rule and one target: writes the value that the search found, how well
/// fresh runs confirm it and which values were tried, in the output's format.
void write_tuning(Output& output, const Tuning& tuning, const TuneViewOptions& options);

}  // namespace perksim::cli
