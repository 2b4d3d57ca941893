#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "sim/design/design.hpp"

// Pity: the longer a player goes without a rare card, the better the odds of one. Each drawn card
// that is not rare can count as a "miss", and the misses earn a bonus on the rare odds. A guarantee
// forces a rare after a "drought" of so many choices without one.

namespace perksim {

/// The bonus on the rare odds, in percentage points. It may be negative.
inline double pity_bonus(const Pity& pity, int misses) {
  return std::min(pity.cap, pity.start + pity.step * std::max(0, misses - pity.after));
}

/// The pity counter after a drawn card.
int misses_after(const Design& design, int misses, RarityIndex drawn);

/// How many choices in a row may show no rare card before the next one is certain to.
inline int longest_drought(const Pity& pity) {
  return pity.guarantee ? *pity.guarantee - 1 : std::numeric_limits<int>::max();
}

inline bool guarantee_is_due(const Pity& pity, int drought) {
  return drought >= longest_drought(pity);
}

/// The odds scaled to a sum of 100; all 0 if they sum to 0.
std::vector<double> as_percentages(std::vector<double> odds);

/// Moves the thresholds of the rarities up to `pity_rarity` by the bonus, as games do: at +10,
/// 60/37/3 becomes 50/37/13. A rarity with no odds gets none, so the sum may fall below 100.
void shift_odds(std::span<const double> percentages, RarityIndex pity_rarity, double bonus,
                std::span<double> shifted);

}  // namespace perksim
