#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/odds/hand_distribution.hpp"

// sim/odds computes chances instead of simulating them, for `perksim odds`: those of the next card
// (next_card.hpp) and the next hand (hand_distribution.hpp), and the long-run shares under pity
// (steady_state.hpp). It takes the rules in force from OfferSchedule, and those of a draw from
// sim/rules/draw_rules.hpp. An exact answer can take exponential time, so the work has a budget
// that is counted in steps and is the same on every machine. Past it the answer is sampled
// (sampled_hands.hpp), and says so.

namespace perksim {

/// The question: the state of a game just before a hand is dealt.
struct OddsQuery {
  Holdings holdings;
  Tricks tricks;
  /// The rules in force for one source, or for several of which one is drawn.
  std::vector<OfferRules> possible_offers;
  PityState pity;
  bool assumes_choice = false;  ///< the source gives one choice, whatever its `choices` say
  ExactBudget budget;
  // Only for an answer that has to be simulated.
  std::uint64_t seed = 1;
  std::uint64_t most_hands = 1'000'000;

  const Design& design() const { return holdings.design(); }
  /// Whether any of the possible offers has one.
  bool has_recipe() const;
  /// The chance that this one of the possible offers is drawn, and that it then gives a choice too.
  double chance_of(const OfferRules& offer_rules) const;
  double chance_of_choice(const OfferRules& offer_rules) const;
  /// How many choices in a row the offer gives, with odds that sum to 1.
  std::vector<ChoiceCount> choices_of(const OfferRules& offer_rules) const;
};

/// Why an upgrade cannot be in the hand. The first six are the causes of a dead card, in the order
/// of their blocks.
enum class Absence : std::uint8_t {
  maxed,
  requirement,
  excluded,
  slot,
  level,
  replaced,
  banished,
  weight,        ///< it weighs 0, as stated or through a change
  source,        ///< it belongs to other sources
  no_choice,     ///< its sources give no choice
  rarity,        ///< none of its rarities has odds here
  recipe,        ///< no place of the hand is drawn among candidates that include it
  pity,          ///< the bonus leaves its rarities at 0
  guarantee,     ///< the only place for it goes to a forced card of another rarity
  owned_chance,  ///< every card is an owned one
  fallback,      ///< the hand has no gap for it, or fallbacks are off
  unseen,        ///< nothing above is known to keep it out, but no simulated hand held it
};
inline constexpr std::array<std::string_view, 17> absence_names{
    "maxed",    "requires",  "excluded",     "slot",      "level",  "replaced",
    "banished", "weight",    "source",       "no-choice", "rarity", "recipe",
    "pity",     "guarantee", "owned-chance", "fallback",  "unseen"};

struct UpgradeOdds {
  double chance = 0;               ///< of being in the hand, at any rarity
  double first_card = 0;           ///< of being its first drawn card
  std::optional<Absence> absence;  ///< set if and only if the chance is 0
};

/// How the first card gets its rarity. All odds and chances here are fractions.
struct RarityOdds {
  double stated = 0;
  double with_changes = 0;
  double with_pity = 0;
  /// After empty rarities, weights, `owned_chance`, the recipe and the guarantee.
  double first_card = 0;
  int candidates = 0;  ///< before a recipe narrows them
  double weight = 0;   ///< of all its candidates, synergy included
};

/// How one of the possible sources deals its hand.
struct SourceOdds {
  SourceIndex source = level_up_source;
  double chance = 1;
  int offer_size = 0;
  /// The chance of each number of drawn cards, from 0. Under a recipe it is simulated if the answer
  /// is, and empty if no simulated hand came from the source.
  std::vector<double> sizes;
  std::optional<double> pity_bonus;  ///< percentage points; empty where pity does not apply
  ForcedRarity forced;
  std::vector<RarityOdds> rarities;
  /// As in HandDistribution, by place and kind. Empty without a recipe or an exact answer.
  std::vector<std::vector<double>> in_place;

  double mean_cards_drawn() const;
  bool has_changed_odds() const;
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

}  // namespace perksim
