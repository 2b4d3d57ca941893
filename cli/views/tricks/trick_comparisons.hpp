#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/tricks/trials.hpp"

// cli/views/tricks makes the panels at the top of the HTML page of `run`, one for each trick. A
// panel states what the trick does to a figure, and shows real hands with a caption each. It shows
// hands only if they bear out the statement and differ from each other, and otherwise says why
// there are none.

namespace perksim::cli {

/// Adds a panel for each trick that the scenarios turn on and off, or that they turn off although
/// the design has it off anyway. If there is none, it shows two sample hands instead.
void add_trick_comparisons(Page& page, PlayedScenarios played);

}  // namespace perksim::cli
