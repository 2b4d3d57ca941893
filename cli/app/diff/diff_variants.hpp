#pragma once

#include "cli/app/diff/base_design.hpp"
#include "sim/diff/diff.hpp"

namespace perksim::cli {

/// Without --variant, adds the variants' scenarios to the sides of a diff: one that was edited is
/// compared, one that was not is held in reserve, and one that only one side has is listed. Fills
/// in the options' lists of variants.
void add_variants(const Invocation& invocation, LoadedSide& before, LoadedSide& after,
                  DiffOptions& options);

}  // namespace perksim::cli
