#pragma once

#include "cli/app/output.hpp"
#include "cli/views/run/run_results.hpp"

// The view of `run`, `demo` and of a merged run. Each topic of its page has a file in this folder,
// which selects, ranks and tabulates that topic once for all formats, and adds nothing if it has
// nothing to say.

namespace perksim::cli {

/// Writes the report in the output's format. Throws an Error for a glob that matches no metric.
void write_run_report(Output& output, const Report& report, const RunViewOptions& options);

}  // namespace perksim::cli
