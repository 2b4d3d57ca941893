#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// The topics of the page of `run` that come from lint and from the design's requirements.

namespace perksim::cli {

/// What lint found: a count and a command on a brief page, and the findings on a full one.
void add_lint(Page& page, const RunResults& run);
/// The graph of what needs what, with lint's faults marked. It runs Graphviz, and says so on the
/// page if that fails.
void add_graph(Page& page, const RunResults& run);

}  // namespace perksim::cli
