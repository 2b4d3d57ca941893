#pragma once

#include <vector>

#include "sim/design/design.hpp"

// Works out from a design's sources which one makes the offer at each level, and with what odds.

namespace perksim {

/// Whether the level is one of those that the source lists, or that its from, to and every select.
bool covers(const Source& source, Level level);

struct SourceChance {
  SourceIndex source = level_up_source;
  double weight = 1;
};

/// The last source that covers the level or, if it has a weight, all weighted sources that cover
/// it, in file order. Those of weight 0 are left out, so the list is empty if the weights sum to 0.
std::vector<SourceChance> sources_at(const Design& design, Level level);

/// The odds of each rarity as the design states them: not scaled to percentages, and without pity.
std::vector<double> stated_odds(const Design& design, SourceIndex source, Level level);

int offer_size_of(const Design& design, SourceIndex source);
/// Whether the source can offer the upgrade.
bool belongs_to(const Entry& upgrade, SourceIndex source);

}  // namespace perksim
