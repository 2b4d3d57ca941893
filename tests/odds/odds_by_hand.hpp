#pragma once

#include <optional>
#include <vector>

#include "sim/odds/odds.hpp"
#include "tests/odds/rules_by_hand.hpp"

namespace perksim {

struct BruteForceOdds {
  std::vector<double> in_hand;  ///< by upgrade, as is the next
  std::vector<double> first_card;
  double rare_offer = 0;
};

/// The chances of the next hand, by following every order of single cards: of the level's own
/// source, or of the one that is named. It reads only the query's holdings, tricks and pity. The
/// rules of the draw are written out here a second time on purpose, and share no code with it.
BruteForceOdds odds_by_brute_force(const OddsQuery& query, RulesByHand& rules,
                                   std::optional<SourceIndex> named);

}  // namespace perksim
