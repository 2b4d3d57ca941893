#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {

/// Plain for the commonest and for a fallback, then the colours that games use.
Style rarity_style(RarityIndex rarity);
/// Its name in its colour; "fallback" for `none`.
Text rarity_text(const Design& design, RarityIndex rarity);
/// Of an upgrade: "rare", or "common to epic" if it is rolled.
Text rarities_text(const Design& design, const Entry& upgrade);
/// In the design's words: "rare card", or "epic card or better".
std::string rare_card(const Design& design);

/// Each rarity's share of the cards that the stated odds alone would give at a level: no pity, no
/// synergy and nothing used up.
std::vector<double> stated_shares(const Design& design, SourceIndex source, Level level);
/// The same over a whole run, each level with its own sources.
std::vector<double> stated_shares_of_run(const Design& design);

}  // namespace perksim::cli
