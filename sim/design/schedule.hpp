#pragma once

#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

// What each level offers from, and at which odds.

bool covers(const Source& source, Level level);

struct SourceChance {
  SourceIndex source = 0;
  double weight = 1;
};

/// The source that wins a level or, if it has a weight, all weighted sources that cover the level,
/// in file order. Those of weight 0 are left out, so the list is empty if the weights sum to 0.
std::vector<SourceChance> sources_at(const Design& design, Level level);

/// One number a rarity, as stated: not yet percentages, and without pity.
std::vector<double> stated_odds(const Design& design, SourceIndex source, Level level);

int offer_size_of(const Design& design, SourceIndex source);
bool belongs_to(const Entry& upgrade, SourceIndex source);

}  // namespace perksim
