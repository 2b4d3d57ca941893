#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "sim/rules/holdings.hpp"
#include "sim/rules/offer_schedule.hpp"

// What the exact odds of a hand start from: its candidates, and what pity remembers.

namespace perksim {

/// The candidates for a hand. Upgrades that a draw cannot tell apart are one kind, which keeps the
/// number of different hands small.
struct Candidates {
  struct Kind {
    RaritySet rarities = 0;
    double weight = 1;        ///< of one member at each of its rarities
    std::uint32_t group = 0;  ///< the kinds of a group pass the same filters
    int count = 0;
  };

  static Candidates of(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules);

  const Design* design = nullptr;
  Tricks tricks;
  const OfferRules* offer_rules = nullptr;
  std::vector<Kind> kinds;
  std::vector<std::uint32_t> kind_of;  ///< by upgrade; `none` for one that is no candidate
  /// The filters that a draw may use: `any`, and then those of the recipe, or `owned` where
  /// `owned_chance` applies.
  std::vector<CardFilter> filters{CardFilter()};
  /// For each place of the recipe that the hand has room for, the positions of its filters above.
  std::vector<std::vector<std::uint32_t>> place_filters;
  /// For each group, whether it passes each filter. The first passes only `any`, and may be empty.
  std::vector<std::vector<bool>> groups{std::vector{true}};

  bool has_recipe() const { return offer_rules->recipe != nullptr; }
  /// Whether `owned_chance` applies, and some candidate is owned.
  bool favours_owned() const { return !has_recipe() && groups.size() > 1; }
  RaritySet available() const;
  /// How many cards the hand gets before any fallback, unless a recipe leaves a place out.
  int cards_drawn() const;
  /// Whether a place of the recipe, counted from 0, has a filter that the kind passes.
  bool suits_place(const Kind& kind, std::size_t place) const;
};

/// What pity remembers between two choices. A choice with no hand is not counted.
struct PityState {
  int misses = 0;
  int drought = 0;  ///< choices since the last rare card
  /// For each of several guarantees, the choices since a card of its rarity or a rarer one. Empty
  /// stands for all 0.
  std::vector<int> droughts;

  bool operator==(const PityState&) const = default;
  bool operator<(const PityState& other) const {
    return std::tie(misses, drought, droughts) <
           std::tie(other.misses, other.drought, other.droughts);
  }
};

/// What a guarantee does to the first card.
struct ForcedRarity {
  RarityIndex rarity = none;  ///< `none` if no guarantee acts
  bool is_rolled = false;     ///< the rarity is rolled as usual, and only raised to this one

  bool acts() const { return rarity != none; }
};

ForcedRarity forced_rarity(const Candidates& candidates, const PityState& pity);

/// The fallbacks that could fill a gap in the hand, in the order in which they would.
std::vector<EntryIndex> fitting_fallbacks(const Holdings& holdings, const Candidates& candidates);

}  // namespace perksim
