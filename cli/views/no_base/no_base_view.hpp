#pragma once

#include "cli/app/diff/base_design.hpp"
#include "cli/app/output.hpp"

// What `diff --base` writes when the commit has no design that can be played. A script gets a diff
// with nothing in it, and a person the reason, in words that cannot be taken for "no change".

namespace perksim::cli {

void write_no_base(Output& output, const NoBase& base);

}  // namespace perksim::cli
