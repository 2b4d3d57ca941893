#include "sim/odds/odds.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "sim/design/schedule.hpp"
#include "sim/odds/level_sources.hpp"
#include "sim/odds/sampled_hands.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// What is known of the whole hand of each source. Of a simulated one, that is only its `sizes`.
using SourceHands = std::vector<HandDistribution>;

SourceOdds odds_of_source(const OddsQuery& query, const Candidates& candidates,
                          const CardDistribution& first_card) {
  const Design& design = query.design();
  const OfferRules& offer_rules = *candidates.offer_rules;
  SourceOdds odds{.source = offer_rules.source,
                  .chance = query.chance_of(offer_rules),
                  .offer_size = offer_rules.offer_size,
                  .forced = forced_rarity(candidates, query.pity)};
  if (offer_rules.has_pity && contains(candidates.available(), design.rare_tier)) {
    odds.pity_bonus = pity_bonus(*design.pity, query.pity.misses);
  }
  const std::vector<double> stated =
      as_percentages(stated_odds(design, offer_rules.source, offer_rules.level));
  std::vector<double> shifted(design.rarities.size());
  shift_odds(offer_rules.percentages, design.rare_tier, odds.pity_bonus.value_or(0), shifted);
  for (RarityIndex rarity{0}; rarity < shifted.size(); ++rarity) {
    RarityOdds tier{stated[rarity] / 100, offer_rules.percentages[rarity] / 100,
                    shifted[rarity] / 100, first_card.rarities[rarity]};
    for (const Candidates::Kind& kind : candidates.kinds) {
      if (!contains(kind.rarities, rarity)) continue;
      tier.candidates += kind.count;
      tier.weight += kind.weight * kind.count;
    }
    odds.rarities.push_back(tier);
  }
  return odds;
}

/// Sets the chances of the drawn upgrades and of a rare card; empty if the budget does not last.
std::optional<SourceHands> add_exact_chances(const OddsQuery& query, HandOdds& odds) {
  ExactBudget budget = query.budget;
  SourceHands hands;
  for (const OfferRules& offer_rules : query.possible_offers) {
    const auto candidates = Candidates::of(query.holdings, query.tricks, offer_rules);
    std::optional<HandDistribution> distribution =
        hand_distribution(candidates, query.pity, budget);
    if (!distribution) return std::nullopt;
    const double share = query.chance_of_choice(offer_rules);
    for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
      const std::uint32_t kind = candidates.kind_of[upgrade];
      if (kind != none) odds.upgrades[upgrade].chance += share * distribution->in_hand[kind];
    }
    for (const auto& [ending, chance] : distribution->endings) {
      if (ending.has_rare) odds.rare_offer += share * chance;
    }
    hands.push_back(std::move(*distribution));
  }
  return hands;
}

SourceHands set_simulated_chances(const OddsQuery& query, HandOdds& odds) {
  const SampledHands sample = sample_hands(query, PityMemory::same_each_time);
  const auto choices = static_cast<double>(sample.choices);
  for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
    odds.upgrades[upgrade].chance = static_cast<double>(sample.showings[upgrade]) / choices;
  }
  odds.rare_offer = static_cast<double>(sample.rare_offers) / choices;
  odds.simulated_hands = sample.choices;

  SourceHands hands(query.possible_offers.size());
  for (std::size_t source = 0; source < hands.size(); ++source) {
    std::vector<double>& sizes = hands[source].sizes;
    const auto candidates =
        Candidates::of(query.holdings, query.tricks, query.possible_offers[source]);
    if (!candidates.has_recipe()) {
      sizes.resize(candidates.cards_drawn());
      sizes.push_back(1);
      continue;
    }
    const std::vector<std::uint64_t>& counts = sample.sizes[source];
    const auto dealt = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    for (std::size_t size = 0; dealt > 0 && size < counts.size(); ++size) {
      sizes.push_back(static_cast<double>(counts[size]) / static_cast<double>(dealt));
    }
  }
  return hands;
}

/// What keeps an upgrade from being a candidate, or a fallback from fitting, in any of the sources.
std::optional<Absence> why_no_candidate(const OddsQuery& query, EntryIndex upgrade) {
  const Design& design = query.design();
  const Entry& entry = design.entries[upgrade];
  const Blocks bars = query.holdings.blocks(upgrade) & barring_blocks(entry, query.tricks);
  if ((bars & block::replaced) != 0) return Absence::replaced;
  // An upgrade weighs the same in every source.
  const bool weighs_nothing = weight_in_force(design, query.possible_offers[0], upgrade) == 0;
  if (!entry.fallback && weighs_nothing) return Absence::weight;
  if (entry.fallback && !query.tricks.no_dead_picks) return Absence::fallback;
  if ((bars & block::banished) != 0) return Absence::banished;
  if (bars != 0) return static_cast<Absence>(std::countr_zero(bars));

  Absence barrier = Absence::source;
  for (const OfferRules& offer_rules : query.possible_offers) {
    if (!belongs_to(entry, offer_rules.source)) continue;
    if (query.chance_of_choice(offer_rules) == 0) {
      barrier = std::max(barrier, Absence::no_choice);
      continue;
    }
    if (entry.fallback) return Absence::fallback;
    if (candidate_rarities(query.holdings, query.tricks, offer_rules, upgrade) != 0) return {};
    barrier = Absence::rarity;
  }
  return barrier;
}

/// Says why a kind of candidate is in none of a source's hands.
class NeverDrawn {
 public:
  NeverDrawn(const OddsQuery& query, const Candidates& candidates, const HandDistribution& hand)
      : candidates_(candidates),
        hand_(hand),
        forced_(forced_rarity(candidates, query.pity)),
        cards_drawn_(candidates.cards_drawn()),
        suits_first_place_(
            NextCardCalculator(candidates).next_card(query.pity.misses, 0).is_admitted) {}

  Absence in_exact_answer(const Candidates::Kind& kind) const {
    const bool is_admitted = hand_.is_admitted[kind.group];
    const bool has_other_place = candidates_.has_recipe() ? is_admitted : cards_drawn_ > 1;
    if (forced_.acts() && !has_other_place) {
      if (may_be_forced(kind)) return Absence::pity;
      if (!candidates_.has_recipe() || suits_first_place_[kind.group]) return Absence::guarantee;
    }
    if (is_admitted) return Absence::pity;
    return candidates_.has_recipe() ? Absence::recipe : Absence::owned_chance;
  }

  Absence in_simulated_answer(const Candidates::Kind& kind) const {
    if (!candidates_.has_recipe() || may_be_forced(kind)) return Absence::unseen;
    for (std::size_t place = 0; place < candidates_.place_filters.size(); ++place) {
      if (candidates_.suits_place(kind, place)) return Absence::unseen;
    }
    return Absence::recipe;
  }

 private:
  bool may_be_forced(const Candidates::Kind& kind) const {
    if (!forced_.acts()) return false;
    const RarityIndex rarity = forced_.rarity;
    return (kind.rarities & (forced_.is_rolled ? from_rarity(rarity) : only(rarity))) != 0;
  }

  const Candidates& candidates_;
  const HandDistribution& hand_;
  ForcedRarity forced_;
  int cards_drawn_;
  std::vector<bool> suits_first_place_;  ///< by group, if no guarantee took that place
};

/// Each fallback shows if the drawn cards and the fallbacks before it leave a gap.
void add_fallbacks(const OddsQuery& query, const Candidates& candidates,
                   std::span<const double> sizes, HandOdds& odds) {
  const double share = query.chance_of_choice(*candidates.offer_rules);
  const bool is_simulated = odds.simulated_hands > 0 && candidates.has_recipe();
  std::size_t room = candidates.offer_rules->offer_size;
  for (const EntryIndex fallback : fitting_fallbacks(query.holdings, candidates)) {
    const auto short_enough = sizes.first(std::min(room--, sizes.size()));
    UpgradeOdds& its = odds.upgrades[fallback];
    its.chance += share * std::accumulate(short_enough.begin(), short_enough.end(), 0.0);
    if (is_simulated) its.absence = Absence::unseen;
  }
}

/// Also gives a reason to each candidate that has no chance so far.
void add_factors(const OddsQuery& query, const OfferRules& offer_rules, HandDistribution hand,
                 HandOdds& odds) {
  const auto candidates = Candidates::of(query.holdings, query.tricks, offer_rules);
  const CardDistribution first_card = first_card_distribution(candidates, query.pity);
  SourceOdds& source = odds.sources.emplace_back(odds_of_source(query, candidates, first_card));
  source.sizes = std::move(hand.sizes);
  source.in_place = std::move(hand.in_place);
  const double share = query.chance_of_choice(offer_rules);
  if (share == 0) return;

  add_fallbacks(query, candidates, source.sizes, odds);
  const NeverDrawn never_drawn(query, candidates, hand);
  for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
    if (candidates.kind_of[upgrade] == none) continue;
    const Candidates::Kind& kind = candidates.kinds[candidates.kind_of[upgrade]];
    UpgradeOdds& its = odds.upgrades[upgrade];
    its.first_card += share * first_card.chance(kind);
    if (its.chance > 0 || its.absence == Absence::unseen) continue;
    its.absence = odds.simulated_hands > 0 ? never_drawn.in_simulated_answer(kind)
                                           : never_drawn.in_exact_answer(kind);
  }
}

}  // namespace

bool OddsQuery::has_recipe() const {
  return std::ranges::any_of(possible_offers,
                             [](const OfferRules& each) { return each.recipe != nullptr; });
}

double OddsQuery::chance_of(const OfferRules& offer_rules) const {
  double total = 0;
  for (const OfferRules& other : possible_offers) total += other.weight;
  return offer_rules.weight / total;
}

double OddsQuery::chance_of_choice(const OfferRules& offer_rules) const {
  const Source& source = design().sources[offer_rules.source];
  return chance_of(offer_rules) * (assumes_choice ? 1 : chance_of_a_choice(source));
}

std::vector<ChoiceCount> OddsQuery::choices_of(const OfferRules& offer_rules) const {
  if (assumes_choice) return {ChoiceCount()};
  return choice_chances(design().sources[offer_rules.source]);
}

double SourceOdds::mean_cards_drawn() const {
  double mean = 0;
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    mean += static_cast<double>(size) * sizes[size];
  }
  return mean;
}

bool SourceOdds::has_changed_odds() const {
  return std::ranges::any_of(
      rarities, [](const RarityOdds& odds) { return odds.with_changes != odds.stated; });
}

HandOdds next_hand_odds(const OddsQuery& query) {
  HandOdds odds{.upgrades = std::vector<UpgradeOdds>(query.design().upgrade_count)};
  std::optional<SourceHands> hands = add_exact_chances(query, odds);
  if (!hands) hands = set_simulated_chances(query, odds);
  for (std::size_t source = 0; source < hands->size(); ++source) {
    add_factors(query, query.possible_offers[source], std::move((*hands)[source]), odds);
  }
  for (EntryIndex upgrade{0}; upgrade < odds.upgrades.size(); ++upgrade) {
    UpgradeOdds& its = odds.upgrades[upgrade];
    its.chance = std::min(its.chance, 1.0);  // a sum of rounded terms may overshoot
    if (its.chance > 0) its.absence.reset();
    if (its.chance == 0 && !its.absence) its.absence = why_no_candidate(query, upgrade);
  }
  odds.rare_offer = std::min(odds.rare_offer, 1.0);
  return odds;
}

}  // namespace perksim
