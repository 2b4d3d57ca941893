#pragma once

#include <cstddef>
#include <optional>

#include "cli/formats/text.hpp"
#include "sim/run/simulate.hpp"

// Finds tricks that can make no difference in a design, such as synergy where no upgrade has a tag.

namespace perksim::cli {

/// The reason and the fix, if the trick at this index of `all_tricks` can make no difference.
std::optional<Text> why_trick_is_ineffective(std::size_t trick, const Setup& setup);

}  // namespace perksim::cli
