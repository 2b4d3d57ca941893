#pragma once

#include <string>
#include <vector>

#include "sim/design/design.hpp"

// What the design's odds say on paper, for showing beside what the runs measured.

namespace perksim::cli {

/// Each rarity's share of the cards that the stated odds alone would give at a level: no pity, no
/// synergy and nothing used up.
std::vector<double> stated_shares(const Design& design, SourceIndex source, Level level);
/// The same over a whole run, each level with its own sources, all taken as open, and each source
/// with the choices that it gives on average.
std::vector<double> stated_shares_of_run(const Design& design);
/// Names the rules of the design, pity aside, that move the shares and that those figures leave
/// out.
std::vector<std::string> rules_beyond_stated_odds(const Design& design);

}  // namespace perksim::cli
