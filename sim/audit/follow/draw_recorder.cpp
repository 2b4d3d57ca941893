#include "sim/audit/follow/draw_recorder.hpp"

#include <cmath>
#include <numeric>

#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// Higher values of the counter share a row of the table.
constexpr int most_tabled_misses = 1000;

double sum_from(std::span<const double> by_rarity, std::size_t first) {
  return std::accumulate(by_rarity.begin() + first, by_rarity.end(), 0.0);
}

int in_tenths(double percentage) { return static_cast<int>(std::lround(percentage * 10)); }

}  // namespace

void DrawRecorder::record(const Hand& hand, std::span<const DrawLattice::Step> steps, Uses uses,
                          VariantLedger& variant) {
  hand_ = &hand;
  uses_ = uses;
  variant_ = &variant;
  sort_candidates();
  for (const DrawLattice::Step& step : steps) {
    const double weight = hand.weight * step.weight;
    record_totals(step, weight);
    if (uses.rarities && step.had_card && !step.is_forced) {
      record_rarity(step, weight);
      record_pity(step, weight);
    }
    if (uses.cards && step.is_sound) record_card(step, weight);
  }
  for (EntryIndex upgrade{0}; upgrade < peers_of_.size(); ++upgrade) {
    if (peers_of_[upgrade] == none) continue;
    const Sums& sums = peers_[peers_of_[upgrade]].each;
    variant.cards[upgrade] += sums.shown;
    if (!uses.cards) continue;
    uses.evidence->cards[upgrade] += sums.in_rarity;
    uses.evidence->cards_among_like[upgrade] += sums.among_like;
  }
  record_cards_not_drawn();
}

void DrawRecorder::sort_candidates() {
  const Candidates& candidates = hand_->candidates;
  peers_.assign(candidates.kinds.size() * standings, {});
  out_.assign(peers_.size(), 0);
  peers_of_ = candidates.kind_of;
  for (EntryIndex upgrade{0}; upgrade < peers_of_.size(); ++upgrade) {
    std::uint32_t& peers = peers_of_[upgrade];
    if (peers == none) continue;
    peers = peers * std::uint32_t{standings} + (hand_->holdings.has_owned_tag(upgrade) ? 1 : 0) +
            (hand_->holdings.rank(upgrade) > 0 ? 2 : 0);
    ++peers_[peers].count;
  }
}

/// For one of the peers that is not out; with `none`, at any rarity.
double DrawRecorder::chance_of(const DrawLattice::Step& step, std::size_t peers,
                               RarityIndex rarity) const {
  const Candidates::Kind& kind = hand_->candidates.kinds[peers / standings];
  double per_weight = 0;
  for_each_rarity(rarity == none ? kind.rarities : kind.rarities & only(rarity),
                  [&](RarityIndex each) {
                    per_weight += step.per_weight[kind.group * step.rarities.size() + each];
                  });
  return per_weight * kind.weight;
}

/// The trials are added for all peers at once, and then taken back from the few cards that are out.
void DrawRecorder::record_totals(const DrawLattice::Step& step, double weight) {
  const EntryIndex drawn = hand_->cards[step.draw->position].upgrade;
  if (drawn < variant_->cards.size()) variant_->cards[drawn].seen += weight;
  if (step.rarity != none) variant_->rarities[step.rarity].seen += weight;
  for (RarityIndex rarity{0}; rarity < step.rarities.size(); ++rarity) {
    variant_->rarities[rarity].add_trials(weight, step.rarities[rarity]);
  }
  for (const EntryIndex upgrade : step.out) ++out_[peers_of_[upgrade]];
  for (const EntryIndex upgrade : step.out) {
    const std::uint32_t peers = peers_of_[upgrade];
    if (out_[peers] == peers_[peers].count) continue;
    variant_->cards[upgrade].add_trials(-weight, chance_of(step, peers, none));
  }
  for (std::size_t peers = 0; peers < peers_.size(); ++peers) {
    if (peers_[peers].count > out_[peers]) {
      peers_[peers].each.shown.add_trials(weight, chance_of(step, peers, none));
    }
    out_[peers] = 0;
  }
}

void DrawRecorder::record_rarity(const DrawLattice::Step& step, double weight) {
  if (step.rarities[step.rarity] == 0) return;
  auto& sums = uses_.evidence->rarities[hand_->candidates.offer_rules->source];
  sums.resize(step.rarities.size());
  sums[step.rarity].seen += weight;
  for (RarityIndex rarity{0}; rarity < sums.size(); ++rarity) {
    sums[rarity].add_trials(weight, step.rarities[rarity]);
  }
}

void DrawRecorder::record_pity(const DrawLattice::Step& step, double weight) {
  const OfferRules& rules = *hand_->candidates.offer_rules;
  const Design& design = *hand_->candidates.design;
  if (!rules.has_pity || !contains(hand_->candidates.available(), design.rare_tier)) return;
  if (step.draw->kind == none && step.rarities[step.rarity] == 0) return;
  const double odds = sum_from(rules.percentages, design.rare_tier);
  const double shifted = odds + pity_bonus(*design.pity, step.misses);
  const double chance = sum_from(step.rarities, design.rare_tier);
  // Where something other than pity settles it, the draw says nothing about pity.
  constexpr double nearly_certain = 1 - 1e-9;
  if ((step.rarities[design.rare_tier] == 0 &&
       shifted > sum_from(rules.percentages, design.rare_tier + 1)) ||
      (chance > nearly_certain && (shifted < 100 || odds > 100 * nearly_certain))) {
    return;
  }
  PitySituation situation{rules.source, in_tenths(odds),
                          in_tenths(sum_from(rules.percentages, design.rare_tier + 1)),
                          std::min(step.misses, most_tabled_misses)};
  if (step.misses <= most_tabled_misses) {
    uses_.evidence->pity[situation].add(weight, chance, design.is_rare(step.rarity));
    situation.misses = std::min(hand_->misses_in_all, most_tabled_misses);
    uses_.evidence->pity_without_reset[situation].add(weight, chance, design.is_rare(step.rarity));
  }
}

void DrawRecorder::record_card(const DrawLattice::Step& step, double weight) {
  Evidence& evidence = *uses_.evidence;
  const EntryIndex drawn = hand_->cards[step.draw->position].upgrade;
  const std::size_t standing = peers_of_[drawn] % standings;
  for (const EntryIndex upgrade : step.out) ++out_[peers_of_[upgrade]];
  std::array<double, standings> chances{};
  for (std::size_t peers = 0; peers < peers_.size(); ++peers) {
    const int left = peers_[peers].count - out_[peers];
    if (left > 0) chances[peers % standings] += left * chance_of(step, peers, step.rarity);
  }
  const double with_tag = chances[1] + chances[3];
  const double total = with_tag + (chances[0] + chances[2]);
  const auto add_trial = [&](std::size_t peers, double times, SeenAndExpected& in_rarity,
                             SeenAndExpected& among_like) {
    if (peers_[peers].count == out_[peers] || total == 0) return;
    const double chance = chance_of(step, peers, step.rarity);
    in_rarity.add_trials(times, chance / total);
    if (peers % standings == standing && chance > 0)
      among_like.add_trials(times, chance / chances[standing]);
  };
  for (const EntryIndex upgrade : step.out) {
    add_trial(peers_of_[upgrade], -weight, evidence.cards[upgrade],
              evidence.cards_among_like[upgrade]);
  }
  for (std::size_t peers = 0; peers < peers_.size(); ++peers) {
    add_trial(peers, weight, peers_[peers].each.in_rarity, peers_[peers].each.among_like);
    out_[peers] = 0;
  }
  if (chances[standing] == 0) return;  // too small for a double
  evidence.cards[drawn].seen += weight;
  evidence.cards_among_like[drawn].seen += weight;

  const std::size_t tag = standing % 2;
  const bool is_owned = standing >= 2;
  evidence.owned_tag.add(weight, with_tag / total, tag == 1);
  if (!is_owned)
    evidence.owned_tag_among_new.add(weight, chances[1] / (chances[0] + chances[1]), tag == 1);
  evidence.owned.add(weight, chances[2 + tag] / (chances[tag] + chances[2 + tag]), is_owned);
}

/// Fallbacks and the cards that stayed were certain to be there.
void DrawRecorder::record_cards_not_drawn() {
  const SeenAndExpected once{hand_->weight, hand_->weight};
  for (const std::uint32_t position : hand_->plan.fallbacks) {
    variant_->cards[hand_->cards[position].upgrade] += once;
  }
  for (std::size_t position = 0; position < hand_->cards.size(); ++position) {
    const LoggedCard& card = hand_->cards[position];
    if (hand_->plan.old_positions[position] == none || card.upgrade >= variant_->cards.size())
      continue;
    variant_->cards[card.upgrade] += once;
    const Entry& entry = hand_->candidates.design->entries[card.upgrade];
    if (!entry.fallback)
      variant_->rarities[card.rarity != none ? card.rarity : entry.rarities[0]] += once;
  }
}

}  // namespace perksim
