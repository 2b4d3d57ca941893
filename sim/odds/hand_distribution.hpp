#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "sim/rules/holdings.hpp"
#include "sim/rules/offer_schedule.hpp"

// The exact probability distributions of the next card and of a whole opening hand. A hand is drawn
// card by card in every possible way, by dynamic programming over the cards drawn so far.

namespace perksim {

/// The candidates for a hand. Upgrades that a draw cannot tell apart are one kind, which keeps the
/// number of different hands small.
struct Candidates {
  struct Kind {
    RaritySet rarities = 0;
    double weight = 1;      ///< of one member at each of its rarities
    bool is_owned = false;  ///< only where `owned_chance` makes a difference
    int count = 0;
  };

  static Candidates of(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules);

  const Design* design = nullptr;
  Tricks tricks;
  const OfferRules* offer_rules = nullptr;
  std::vector<Kind> kinds;
  std::vector<std::uint32_t> kind_of;  ///< by upgrade; `none` for one that is no candidate

  RaritySet available() const;
  /// How many cards the hand gets before any fallback.
  int cards_drawn() const;
};

/// What pity remembers between two choices.
struct PityState {
  int misses = 0;
  int drought = 0;  ///< choices since the last rare card, not counting empty levels

  bool operator==(const PityState&) const = default;
  auto operator<=>(const PityState& other) const {
    return std::pair(misses, drought) <=> std::pair(other.misses, other.drought);
  }
};

/// Whether the guarantee decides the first card.
bool is_guaranteed(const Candidates& candidates, PityState pity);

/// The chances of a single card.
struct CardDistribution {
  std::vector<double> rarities;
  /// For a candidate that is not owned and one that is: by rarity, its chance for a unit of weight.
  std::array<std::vector<double>, 2> per_weight;

  /// The chance of one member of the kind, at one rarity or at any.
  double chance(const Candidates::Kind& kind, RarityIndex rarity) const;
  double chance(const Candidates::Kind& kind) const;
};

CardDistribution first_card_distribution(const Candidates& candidates, PityState pity);

/// The chances of a whole opening hand.
struct HandDistribution {
  /// How a hand leaves pity.
  struct Ending {
    int misses = 0;
    bool has_rare = false;

    bool operator==(const Ending&) const = default;
    auto operator<=>(const Ending& other) const {
      return std::pair(misses, has_rare) <=> std::pair(other.misses, other.has_rare);
    }
  };

  std::vector<double> in_hand;  ///< by kind: the chance that a given member is there
  std::vector<double> cards;    ///< by rarity: the mean number drawn
  std::map<Ending, double> endings;
};

/// What exact answers may use up before simulation takes over: about a second in all.
struct ExactBudget {
  std::int64_t states = 1'000'000;  ///< partly drawn hands, and states of the pity chain
  std::int64_t steps = 600'000'000;

  bool is_spent() const { return states < 0 || steps < 0; }
};

/// Follows every way to draw the hand; empty if that would overrun the budget.
std::optional<HandDistribution> hand_distribution(const Candidates& candidates, PityState pity,
                                                  ExactBudget& budget);

}  // namespace perksim
