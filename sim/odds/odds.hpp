#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/odds/hand_distribution.hpp"

// sim/odds computes chances instead of simulating them, for `perksim odds`: those of the next card
// and the next hand (hand_distribution.hpp) and the long-run shares under pity (steady_state.hpp).
// It takes every rule from sim/rules/draw_rules.hpp. An exact answer can take exponential time, so
// the work has a budget that is counted in steps and is the same on every machine. Past it the
// answer is sampled (sampled_hands.hpp), and says so.

namespace perksim {

/// The question: the state of a game just before a hand is dealt.
struct OddsQuery {
  Holdings holdings;
  Tricks tricks;
  std::vector<OfferRules> possible_offers;  ///< one, or several of which one is drawn
  PityState pity;
  ExactBudget budget;
  // Only for an answer that has to be simulated.
  std::uint64_t seed = 1;
  std::uint64_t most_hands = 1'000'000;

  const Design& design() const { return holdings.design(); }
  /// The chance that the hand comes from this one of the possible offers.
  double chance_of(const OfferRules& offer_rules) const;
};

/// Why an upgrade cannot be in the hand. The first five are the causes of a dead card.
enum class Absence : std::uint8_t {
  maxed,
  requirement,
  excluded,
  slot,
  level,
  banished,
  weight,        ///< it weighs 0
  source,        ///< it belongs to other sources
  rarity,        ///< none of its rarities has odds here
  pity,          ///< the bonus leaves its rarities at 0
  guarantee,     ///< the only card is a forced one of another rarity
  owned_chance,  ///< every card is an owned one
  fallback,      ///< the hand has no gap for it, or fallbacks are off
  unseen,        ///< it is a candidate, but no simulated hand held it
};
inline constexpr std::array<std::string_view, 14> absence_names{
    "maxed",  "requires", "excluded", "slot",      "level",        "banished", "weight",
    "source", "rarity",   "pity",     "guarantee", "owned-chance", "fallback", "unseen"};

struct UpgradeOdds {
  double chance = 0;               ///< of being in the hand, at any rarity
  double first_card = 0;           ///< of being its first drawn card
  std::optional<Absence> absence;  ///< set if and only if the chance is 0
};

/// How the first card gets its rarity. All odds and chances here are fractions.
struct RarityOdds {
  double stated = 0;
  double with_pity = 0;
  double first_card = 0;  ///< after empty rarities, weights, `owned_chance` and the guarantee
  int candidates = 0;
  double weight = 0;  ///< of all its candidates, synergy included
};

/// How one of the possible sources deals its hand.
struct SourceOdds {
  SourceIndex source = level_up_source;
  double chance = 1;
  int offer_size = 0;
  int cards_drawn = 0;
  std::optional<double> pity_bonus;  ///< percentage points; empty where pity does not apply
  bool is_guaranteed = false;
  std::vector<RarityOdds> rarities;
};

/// The answer to an OddsQuery.
struct HandOdds {
  std::vector<UpgradeOdds> upgrades;
  std::vector<SourceOdds> sources;    ///< one for each possible offer
  double rare_offer = 0;              ///< the chance that the hand has a rare card
  std::uint64_t simulated_hands = 0;  ///< 0 if the chances are exact
};

/// The chances of the next hand. They are exact unless that would overrun the query's budget.
HandOdds next_hand_odds(const OddsQuery& query);

/// The fallbacks that fill the gap which these candidates leave in a hand.
std::vector<EntryIndex> fallbacks_shown(const Holdings& holdings, const Candidates& candidates);

}  // namespace perksim
