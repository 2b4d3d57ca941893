#pragma once

#include "cli/app/output.hpp"
#include "cli/views/diff/diff_page.hpp"

// The view of `diff`. A script gets every judged metric as JSON or CSV, and a person gets a page
// that puts the largest changes first.

namespace perksim::cli {

JsonValue diff_json(const Diff& diff);

/// Writes the comparison in the output's format.
void write_diff(Output& output, const Diff& diff, const DiffViewOptions& options);

}  // namespace perksim::cli
