#pragma once

#include "cli/views/tune/tune_parts.hpp"
#include "sim/tune/single_edits.hpp"

namespace perksim::cli {

/// The view of `tune` with no --vary: writes the smallest edits that meet the targets, each with
/// its worst side effect, or else what comes nearest and what to try next.
void write_single_edits(Output& output, const SingleEdits& edits, const TuneViewOptions& options);

}  // namespace perksim::cli
