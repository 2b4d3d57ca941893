#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/odds/next_card.hpp"
#include "sim/odds/pity_steps.hpp"

// The exact probability distribution of a whole opening hand. It is drawn card by card in every
// possible way, by dynamic programming over the cards drawn so far.

namespace perksim {

/// The chances of a whole opening hand.
struct HandDistribution {
  std::vector<double> in_hand;  ///< by kind: the chance that a given member is there
  std::vector<double> cards;    ///< by rarity: the mean number drawn
  std::vector<double> sizes;    ///< the chance of each number of drawn cards, from 0
  std::map<PityEnding, double> endings;
  /// Under a recipe, by place and kind: the chance that a given member first shows there.
  std::vector<std::vector<double>> in_place;
  std::vector<bool> is_admitted;  ///< by group: whether some draw is among its candidates
};

/// What exact answers may use up before simulation takes over: about a second in all.
struct ExactBudget {
  std::int64_t states = 1'000'000;  ///< partly drawn hands, and states of the pity chain
  std::int64_t steps = 600'000'000;

  bool is_spent() const { return states < 0 || steps < 0; }
};

/// Follows every way to draw the hand; empty if that would overrun the budget.
std::optional<HandDistribution> hand_distribution(const Candidates& candidates,
                                                  const PityState& pity, ExactBudget& budget);

}  // namespace perksim
