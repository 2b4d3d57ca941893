#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/app/base_design.hpp"

namespace perksim::cli {

/// The variants that both sides of a diff have, and that it does not play.
struct UnplayedVariants {
  std::vector<std::string> edited;  ///< written differently on the two sides
  std::size_t others = 0;
};

/// Without --variant, adds to both sides the scenarios of each variant that was edited, unless it
/// cannot be played on one of them.
UnplayedVariants add_edited_variants(const Invocation& invocation, LoadedSide& before,
                                     LoadedSide& after);

}  // namespace perksim::cli
