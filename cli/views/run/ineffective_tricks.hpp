#pragma once

#include <cstddef>
#include <optional>

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// Finds tricks that can make no difference in a design, such as synergy where no upgrade has a tag,
// so that equal figures with the trick on and off do not puzzle the reader.

namespace perksim::cli {

/// The reason and the fix, if the trick at this index of `all_tricks` can make no difference.
std::optional<Text> why_trick_is_ineffective(std::size_t trick, const Setup& setup);
/// An item for each such trick that the report's scenarios turn on and off.
List ineffective_tricks(const RunResults& run);

}  // namespace perksim::cli
