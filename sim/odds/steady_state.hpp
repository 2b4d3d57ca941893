#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/odds/odds.hpp"

namespace perksim {

/// What a player gets in the long run, if every level were like the query's, had no extra source,
/// and nothing were rerolled. The pity counters form a Markov chain, and these figures are its
/// steady state. A figure that has no meaning is empty.
struct SteadyState {
  std::vector<double> shares;  ///< by rarity, of the drawn cards; empty if none is drawn
  std::optional<double> rare_offer_rate;
  std::optional<double> cards_per_rare;
  /// False where the odds alone decide a card's rarity, and no rarity is assumed to run out. True
  /// where the current candidates affect it, and are assumed to stay as they are.
  bool depends_on_candidates = false;
  std::uint64_t simulated_hands = 0;  ///< 0 if the figures are exact
};

/// The result is exact unless that would overrun a quarter of the query's budget.
SteadyState steady_state(const OddsQuery& query);

}  // namespace perksim
