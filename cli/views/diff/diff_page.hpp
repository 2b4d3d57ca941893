#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/diff/diff_view_options.hpp"
#include "sim/diff/diff.hpp"

// The page of `diff`: the verdict, what was edited, what that did in words, and then the metrics.

namespace perksim::cli {

Page diff_page(const Diff& diff, const DiffViewOptions& options, Verbosity verbosity);

}  // namespace perksim::cli
