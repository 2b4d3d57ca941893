#pragma once

#include <span>

#include "sim/base/weighted_choice.hpp"
#include "sim/design/design.hpp"
#include "sim/rules/holdings.hpp"
#include "sim/rules/offer_schedule.hpp"

namespace perksim {

// The rules of drawing one card: which upgrades are candidates, what each weighs, and the odds of
// each rarity. Both samplers and the exact odds use these functions.

/// The blocks that keep an upgrade, or a fallback, out of a hand under these tricks.
inline Blocks barring_blocks(const Entry& upgrade, Tricks tricks) {
  if (tricks.no_dead_picks) return block::banished | block::dead;
  return block::banished | (tricks.synergy && upgrade.combo ? block::requirement : 0);
}

RaritySet rarities_of(const Entry& upgrade);
RaritySet rare_rarities(const Design& design);

/// The rarities at which an upgrade is a candidate. The caller checks if it is in the hand.
RaritySet candidate_rarities(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules,
                             EntryIndex upgrade);

/// Whether a fallback may fill a gap in a short hand. The caller checks if it is in the hand.
bool fallback_fits(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules,
                   EntryIndex upgrade);

/// Whether a recipe's filter lets an upgrade take the place.
bool passes_filter(const Holdings& holdings, CardFilter filter, EntryIndex upgrade);

/// An upgrade's `weight`, with the changes that are in force for an offer.
inline double weight_in_force(const Design& design, const OfferRules& offer_rules,
                              EntryIndex upgrade) {
  return offer_rules.weights != nullptr ? offer_rules.weights->of(upgrade)
                                        : design.entries[upgrade].weight;
}

/// What a weight counts for before synergy. With `rarity-weights` off, all above 0 count the same.
inline double base_weight(double weight, Tricks tricks) {
  return tricks.rarity_weights || weight == 0 ? weight : 1;
}

inline double synergy_factor(const Design& design, Tricks tricks, bool has_owned_tag) {
  return tricks.synergy && has_owned_tag ? design.synergy_multiplier : 1;
}

inline double card_weight(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules,
                          EntryIndex upgrade) {
  return base_weight(weight_in_force(holdings.design(), offer_rules, upgrade), tricks) *
         synergy_factor(holdings.design(), tricks, holdings.has_owned_tag(upgrade));
}

/// The chance that a card is drawn only among the candidates that the player owns.
inline double owned_only_chance(const Design& design, Tricks tricks) {
  return tricks.synergy ? design.owned_chance : 0;
}

/// The odds of each rarity for the next card, relative to each other: shifted by pity, 0 for a
/// rarity that is not `available`, and downgraded if the design says so. Where the design draws by
/// `weights`, each is still to be multiplied by the summed weight of its candidates.
void rarity_odds(const Design& design, const OfferRules& offer_rules, int misses,
                 RaritySet available, std::span<double> odds);

/// The rarity of a card that the guarantee forces; `none` if no rare one is available.
RarityIndex guaranteed_rarity(const Design& design, RaritySet available);

/// With several guarantees, the rarity to which a lower first card is raised; `none` if none is due
/// that can be honoured. `droughts` has the count of each guarantee.
RarityIndex least_guaranteed_rarity(const Pity& pity, std::span<const int> droughts,
                                    RaritySet available);

}  // namespace perksim
