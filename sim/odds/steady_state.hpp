#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/odds/odds.hpp"

namespace perksim {

/// The steady state of the pity chain, if every choice were like the query's and nothing were
/// rerolled. A figure that has no meaning is empty.
struct SteadyState {
  std::vector<double> shares;  ///< by rarity, of the drawn cards; empty if none is drawn
  std::optional<double> rare_offer_rate;
  std::optional<double> cards_per_rare;
  /// False where the odds alone decide a card's rarity, and no rarity is taken to run out. True
  /// where the candidates of the moment have a say, and are taken to stay as they are.
  bool depends_on_candidates = false;
  std::uint64_t simulated_hands = 0;  ///< 0 if the figures are exact
};

/// Exact unless that would overrun a quarter of the query's budget.
SteadyState long_run(const OddsQuery& query);

}  // namespace perksim
