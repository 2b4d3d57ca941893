#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/views/diff/edit_rows.hpp"

// The verdict of a diff in words. "No change" is said only of what was proved to be the same; all
// else says what could have been missed, and what to type.

namespace perksim::cli {

/// The result in a line, with the rule that caused it if only one was edited.
std::string diff_title(const Diff& diff, std::span<const EditRow> edits);

/// A sentence for each edit that the comparison could not test.
std::vector<Text> untested_warnings(const Diff& diff);
/// Empty unless the difference between two releases may have caused or hidden a change.
Text release_warning(const Diff& diff);
/// How many metrics are unsure, the worst of them, and the cure. Empty if none is.
Text unsure_text(const Diff& diff);
/// What was proved of the metrics that are the same.
Text same_text(const Diff& diff);
/// What --fail-on and --strict make of the result, where the rest of the page does not show it.
Text gate_text(const Diff& diff, const DiffViewOptions& options);

}  // namespace perksim::cli
