#pragma once

#include <string>
#include <vector>

#include "cli/app/output.hpp"
#include "sim/study/diff.hpp"

namespace perksim::cli {

struct DiffView {
  std::vector<std::string> watched;  ///< the globs of --fail-on
  bool all = false;                  ///< no list is cut short
  bool chosen = false;               ///< the user picked the metrics, so even noise is shown
};

Page diff_page(const Diff& diff, const DiffView& view);
/// In the output's format.
void write_diff(Output& output, const Diff& diff, const DiffView& view);

}  // namespace perksim::cli
