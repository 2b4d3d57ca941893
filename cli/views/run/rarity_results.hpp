#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// The topics of the page of `run` that are about rarity.

namespace perksim::cli {

/// Each rarity's share of the drawn cards, beside its stated odds.
void add_rarities(Page& page, const RunResults& run);
/// A histogram of the runs by their longest wait for a rare card.
void add_droughts(Page& page, const RunResults& run);

}  // namespace perksim::cli
