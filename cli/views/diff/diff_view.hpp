#pragma once

#include <string>
#include <vector>

#include "cli/app/output.hpp"
#include "sim/study/diff.hpp"

namespace perksim::cli {

struct DiffViewOptions {
  std::vector<std::string> watched;  ///< the globs of --fail-on
  bool all = false;                  ///< no list is cut short
  bool chosen = false;               ///< the user picked the metrics, so even noise is shown
  std::vector<std::string> unplayed_variants;  ///< that were edited
};

/// The answer in a line, with the rule that caused it if only one was edited.
std::string diff_title(const Diff& diff);
/// A row for each edit: the rules, then the scenarios' own, then the entries.
Table edits_table(const Diff& diff);
/// Needs some unplayed variant.
Text unplayed_warning(const DiffViewOptions& view);
/// Whether it is shown even when it has not changed.
bool is_headline(const MetricChange& change);
/// "+2.0 points", or "~" for noise.
Text movement_text(const MetricChange& change);
/// What was compared, and how to read the marks.
Page diff_method(const Diff& diff, const DiffViewOptions& view);

Page diff_page(const Diff& diff, const DiffViewOptions& view);
/// In the output's format.
void write_diff(Output& output, const Diff& diff, const DiffViewOptions& view);

}  // namespace perksim::cli
