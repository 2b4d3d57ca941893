#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "sim/study/diff.hpp"

// The page of `diff`: what was edited, and then which metrics that changed.

namespace perksim::cli {

/// All that the output of `diff` depends on besides the Diff.
struct DiffViewOptions {
  std::vector<std::string> watched;  ///< the globs of --fail-on
  bool all = false;                  ///< no list is shortened
  bool chosen = false;               ///< the user picked the metrics, so even noise is shown
  std::vector<std::string> unplayed_variants;  ///< variants that were edited but not simulated
};

Page diff_page(const Diff& diff, const DiffViewOptions& options, Verbosity verbosity);

/// The warning to give if `unplayed_variants` is not empty.
Text unplayed_warning(const DiffViewOptions& options);

}  // namespace perksim::cli
