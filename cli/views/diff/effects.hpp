#pragma once

#include <span>
#include <vector>

#include "cli/formats/text.hpp"
#include "cli/formats/verbosity.hpp"
#include "cli/views/diff/diff_view_options.hpp"
#include "cli/views/diff/ranked_changes.hpp"

namespace perksim::cli {

/// What the edits did, in a few sentences: to builds, to the worst runs, to the headline figures
/// and to single entries. Each is told once, for the player to whom it matters most.
std::vector<Text> effect_sentences(std::span<const RankedChanges> scenarios,
                                   const DiffViewOptions& options, Verbosity verbosity);

}  // namespace perksim::cli
