#pragma once

#include <vector>

#include "sim/design/design.hpp"

// What the design's odds say on paper, for showing beside what the runs measured.

namespace perksim::cli {

/// Each rarity's share of the cards that the stated odds alone would give at a level: no pity, no
/// synergy and nothing used up.
std::vector<double> stated_shares(const Design& design, SourceIndex source, Level level);
/// The same over a whole run, each level with its own sources.
std::vector<double> stated_shares_of_run(const Design& design);

}  // namespace perksim::cli
