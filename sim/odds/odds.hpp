#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/odds/hand_distribution.hpp"

namespace perksim {

/// The moment before a hand opens.
struct OddsQuery {
  Holdings holdings;
  Tricks tricks;
  std::vector<OfferRules> possible_offers;  ///< one, or several to draw from by weight
  PityState pity;
  ExactBudget budget;
  // Only for an answer that has to be simulated.
  std::uint64_t seed = 1;
  std::uint64_t most_hands = 1'000'000;

  const Design& design() const { return holdings.design(); }
  /// The chance of one of the occasions.
  double chance_of(const OfferRules& offer_rules) const;
};

/// Why an upgrade cannot be in the hand. The first five are the causes of death.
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
  std::optional<Absence> absence;  ///< exactly where the chance is 0
};

/// How the first card gets its rarity. All odds and chances here are fractions.
struct RarityOdds {
  double stated = 0;
  double with_pity = 0;
  double first_card = 0;  ///< after empty rarities, weights, `owned_chance` and the guarantee
  int candidates = 0;
  double weight = 0;  ///< of all its candidates, synergy included
};

struct SourceOdds {
  SourceIndex source = 0;
  double chance = 1;
  int offer_size = 0;
  int cards_drawn = 0;
  std::optional<double> pity_bonus;  ///< percentage points; empty where pity does not apply
  bool is_guaranteed = false;
  std::vector<RarityOdds> rarities;
};

struct HandOdds {
  std::vector<UpgradeOdds> upgrades;
  std::vector<SourceOdds> sources;    ///< one an occasion
  double rare_offer = 0;              ///< the chance that the hand has a rare card
  std::uint64_t simulated_hands = 0;  ///< 0 if the chances are exact
};

/// Exact unless that would overrun the query's budget.
HandOdds next_hand_odds(const OddsQuery& query);

/// The fallbacks that fill the gap which these candidates leave in a hand.
std::vector<EntryIndex> fallbacks_shown(const Holdings& holdings, const Candidates& candidates);

}  // namespace perksim
