#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// In percentage points; may be negative.
inline double pity_bonus(const Pity& pity, int misses) {
  return std::min(pity.cap, pity.start + pity.step * std::max(0, misses - pity.after));
}

/// The pity counter after a drawn card.
int misses_after(const Design& design, int misses, RarityIndex drawn);

/// Whether `drought` choices in a row without a rare card make the next one certain.
inline bool guarantee_is_due(const Pity& pity, int drought) {
  return pity.guarantee && drought + 1 >= *pity.guarantee;
}

/// The odds scaled to a sum of 100; all 0 if they sum to 0.
std::vector<double> as_percentages(std::vector<double> odds);

/// Moves the thresholds of the rarities up to `pity_rarity` by the bonus, as games do: at +10,
/// 60/37/3 becomes 50/37/13. A rarity with no odds gets none, so the sum may fall below 100.
void shift_odds(std::span<const double> percentages, RarityIndex pity_rarity, double bonus,
                std::span<double> shifted);

}  // namespace perksim
