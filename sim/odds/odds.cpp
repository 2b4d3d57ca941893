#include "sim/odds/odds.hpp"

#include <algorithm>
#include <bit>

#include "sim/design/schedule.hpp"
#include "sim/odds/sampled_hands.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

SourceOdds odds_of_source(const OddsQuery& query, const Candidates& candidates,
                          const CardDistribution& first_card) {
  const Design& design = query.design();
  const OfferRules& offer_rules = *candidates.offer_rules;
  SourceOdds odds{.source = offer_rules.source,
                  .chance = query.chance_of(offer_rules),
                  .offer_size = offer_rules.offer_size,
                  .cards_drawn = candidates.cards_drawn(),
                  .is_guaranteed = is_guaranteed(candidates, query.pity)};
  if (offer_rules.has_pity && contains(candidates.available(), design.rare_tier)) {
    odds.pity_bonus = pity_bonus(*design.pity, query.pity.misses);
  }
  std::vector<double> shifted(design.rarities.size());
  shift_odds(offer_rules.percentages, design.rare_tier, odds.pity_bonus.value_or(0), shifted);
  for (RarityIndex rarity{0}; rarity < shifted.size(); ++rarity) {
    RarityOdds tier{offer_rules.percentages[rarity] / 100, shifted[rarity] / 100,
                    first_card.rarities[rarity]};
    for (const Candidates::Kind& kind : candidates.kinds) {
      if (!contains(kind.rarities, rarity)) continue;
      tier.candidates += kind.count;
      tier.weight += kind.weight * kind.count;
    }
    odds.rarities.push_back(tier);
  }
  return odds;
}

/// Sets the chances of the drawn upgrades and of a rare card; false if the budget does not last.
bool add_exact_chances(const OddsQuery& query, HandOdds& odds) {
  ExactBudget budget = query.budget;
  for (const OfferRules& offer_rules : query.possible_offers) {
    const auto candidates = Candidates::of(query.holdings, query.tricks, offer_rules);
    const std::optional<HandDistribution> distribution =
        hand_distribution(candidates, query.pity, budget);
    if (!distribution) return false;
    const double share = query.chance_of(offer_rules);
    for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
      const std::uint32_t kind = candidates.kind_of[upgrade];
      if (kind != none) odds.upgrades[upgrade].chance += share * distribution->in_hand[kind];
    }
    for (const auto& [ending, chance] : distribution->endings) {
      if (ending.has_rare) odds.rare_offer += share * chance;
    }
  }
  return true;
}

void set_simulated_chances(const OddsQuery& query, HandOdds& odds) {
  const SampledHands sample = sample_hands(query, PityMemory::same_each_time);
  const auto hands = static_cast<double>(sample.choices);
  for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
    odds.upgrades[upgrade].chance = static_cast<double>(sample.showings[upgrade]) / hands;
  }
  odds.rare_offer = static_cast<double>(sample.rare_offers) / hands;
  odds.simulated_hands = sample.choices;
}

/// What keeps an upgrade from being a candidate, or a fallback from fitting, in any of the sources.
std::optional<Absence> why_no_candidate(const OddsQuery& query, EntryIndex upgrade) {
  const Entry& entry = query.design().entries[upgrade];
  if (!entry.fallback && !entry.is_drawn()) return Absence::weight;
  if (entry.fallback && !query.tricks.no_dead_picks) return Absence::fallback;
  const Blocks bars = query.holdings.blocks(upgrade) & barring_blocks(entry, query.tricks);
  if ((bars & block::banished) != 0) return Absence::banished;
  if (bars != 0) return static_cast<Absence>(std::countr_zero(bars));

  std::optional<Absence> barrier = Absence::source;
  for (const OfferRules& offer_rules : query.possible_offers) {
    if (!belongs_to(entry, offer_rules.source)) continue;
    if (entry.fallback) return Absence::fallback;
    if (candidate_rarities(query.holdings, query.tricks, offer_rules, upgrade) != 0) return {};
    barrier = Absence::rarity;
  }
  return barrier;
}

/// Why a candidate of this source is never drawn.
Absence why_never_drawn(const OddsQuery& query, const Candidates& candidates, EntryIndex upgrade) {
  if (is_guaranteed(candidates, query.pity) && candidates.cards_drawn() == 1) {
    return Absence::guarantee;
  }
  const bool owned_come_first = owned_only_chance(query.design(), query.tricks) >= 1 &&
                                std::ranges::any_of(candidates.kinds, &Candidates::Kind::is_owned);
  return owned_come_first && query.holdings.rank(upgrade) == 0 ? Absence::owned_chance
                                                               : Absence::pity;
}

void add_factors(const OddsQuery& query, const OfferRules& offer_rules, HandOdds& odds) {
  const auto candidates = Candidates::of(query.holdings, query.tricks, offer_rules);
  const CardDistribution first_card = first_card_distribution(candidates, query.pity);
  const double share = query.chance_of(offer_rules);
  odds.sources.push_back(odds_of_source(query, candidates, first_card));
  for (const EntryIndex fallback : fallbacks_shown(query.holdings, candidates)) {
    odds.upgrades[fallback].chance += share;
  }
  for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
    const std::uint32_t kind = candidates.kind_of[upgrade];
    if (kind == none) continue;
    UpgradeOdds& its = odds.upgrades[upgrade];
    its.first_card += share * first_card.chance(candidates.kinds[kind]);
    if (its.chance > 0) continue;
    its.absence =
        odds.simulated_hands > 0 ? Absence::unseen : why_never_drawn(query, candidates, upgrade);
  }
}

}  // namespace

double OddsQuery::chance_of(const OfferRules& offer_rules) const {
  double total = 0;
  for (const OfferRules& other : possible_offers) total += other.weight;
  return offer_rules.weight / total;
}

std::vector<EntryIndex> fallbacks_shown(const Holdings& holdings, const Candidates& candidates) {
  const int gap = candidates.offer_rules->offer_size - candidates.cards_drawn();
  std::vector<EntryIndex> shown;
  for (EntryIndex upgrade{0}; upgrade < holdings.design().upgrade_count; ++upgrade) {
    if (std::ssize(shown) == gap) break;
    if (fallback_fits(holdings, candidates.tricks, *candidates.offer_rules, upgrade)) {
      shown.push_back(upgrade);
    }
  }
  return shown;
}

HandOdds next_hand_odds(const OddsQuery& query) {
  HandOdds odds{.upgrades = std::vector<UpgradeOdds>(query.design().upgrade_count)};
  if (!add_exact_chances(query, odds)) set_simulated_chances(query, odds);
  for (const OfferRules& offer_rules : query.possible_offers) add_factors(query, offer_rules, odds);
  for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
    UpgradeOdds& its = odds.upgrades[upgrade];
    its.chance = std::min(its.chance, 1.0);  // a sum of rounded terms may overshoot
    if (its.chance == 0 && !its.absence) its.absence = why_no_candidate(query, upgrade);
  }
  odds.rare_offer = std::min(odds.rare_offer, 1.0);
  return odds;
}

}  // namespace perksim
