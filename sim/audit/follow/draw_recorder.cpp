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

/// For one member of the kind that is not out.
double chance_in(const DrawLattice::Step& step, const Candidates::Kind& kind, RarityIndex rarity) {
  return step.per_weight[kind.group * step.rarities.size() + rarity] * kind.weight;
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
    set_out(step, true);
    record_totals(step, weight);
    if (uses.rarities && step.had_card && !step.is_forced) {
      record_rarity(step, weight);
      record_pity(step, weight);
    }
    if (uses.cards && step.is_sound) record_card(step, weight);
    set_out(step, false);
  }
  for (EntryIndex upgrade{0}; upgrade < peers_of_.size(); ++upgrade) {
    if (peers_of_[upgrade] == none) continue;
    const Sums& sums = peers_[peers_of_[upgrade]].each;
    variant.cards[upgrade] += sums.shown;
    if (!uses.cards) continue;
    add_in_rarity(upgrade, sums.in_rarity);
    uses.evidence->cards_among_like[upgrade] += sums.among_like;
  }
  record_cards_not_drawn();
}

void DrawRecorder::sort_candidates() {
  const Candidates& candidates = hand_->candidates;
  peers_.clear();
  peers_of_kind_.assign(candidates.kinds.size() * standings, none);
  peers_at_rarity_.resize(candidates.design->rarities.size());
  for (auto& at_rarity : peers_at_rarity_) at_rarity.clear();
  peers_of_ = candidates.kind_of;
  for (EntryIndex upgrade{0}; upgrade < peers_of_.size(); ++upgrade) {
    const std::uint32_t kind = candidates.kind_of[upgrade];
    if (kind == none) continue;
    const std::size_t standing = (hand_->holdings.has_owned_tag(upgrade) ? 1 : 0) +
                                 (hand_->holdings.rank(upgrade) > 0 ? 2 : 0);
    std::uint32_t& index = peers_of_kind_[kind * standings + standing];
    if (index == none) {
      index = static_cast<std::uint32_t>(peers_.size());
      peers_.push_back({candidates.kinds[kind], standing});
      peers_.back().kind.count = 0;
      for_each_rarity(peers_.back().kind.rarities,
                      [&](RarityIndex rarity) { peers_at_rarity_[rarity].push_back(index); });
    }
    ++peers_[index].kind.count;
    peers_of_[upgrade] = index;
  }
}

void DrawRecorder::set_out(const DrawLattice::Step& step, bool is_out) {
  for (const EntryIndex upgrade : step.out) peers_[peers_of_[upgrade]].out += is_out ? 1 : -1;
}

/// The trials are added for all peers at once, and then taken back from the few cards that are out.
void DrawRecorder::record_totals(const DrawLattice::Step& step, double weight) {
  const EntryIndex drawn = hand_->cards[step.draw->position].upgrade;
  if (drawn < variant_->cards.size()) variant_->cards[drawn].seen += weight;
  if (step.rarity != none) variant_->rarities[step.rarity].seen += weight;
  for (RarityIndex rarity{0}; rarity < step.rarities.size(); ++rarity) {
    variant_->rarities[rarity].add_trials(weight, step.rarities[rarity]);
    // Each rarity of a card counts as a trial of its own, which errs toward a wider spread.
    const auto add_trial = [&](const Peers& peers, double times, SeenAndExpected& sums) {
      if (peers.out < peers.kind.count) sums.add_trials(times, chance_in(step, peers.kind, rarity));
    };
    for (const std::uint32_t index : peers_at_rarity_[rarity])
      add_trial(peers_[index], weight, peers_[index].each.shown);
    for (const EntryIndex upgrade : step.out) {
      const Peers& peers = peers_[peers_of_[upgrade]];
      if (contains(peers.kind.rarities, rarity))
        add_trial(peers, -weight, variant_->cards[upgrade]);
    }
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
  if (!rules.has_pity || peers_at_rarity_[design.rare_tier].empty()) return;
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
  OddsEvidence& evidence = *uses_.evidence;
  const EntryIndex drawn = hand_->cards[step.draw->position].upgrade;
  const std::size_t standing = peers_[peers_of_[drawn]].standing;
  std::array<double, standings> chances{};
  for (const std::uint32_t index : peers_at_rarity_[step.rarity]) {
    const Peers& peers = peers_[index];
    const int left = peers.kind.count - peers.out;
    if (left > 0) chances[peers.standing] += left * chance_in(step, peers.kind, step.rarity);
  }
  if (chances[standing] == 0) return;  // too small for a double
  const double with_tag = chances[1] + chances[3];
  const double total = with_tag + (chances[0] + chances[2]);
  const auto add_trial = [&](const Peers& peers, double times, SeenAndExpected& in_rarity,
                             SeenAndExpected& among_like) {
    if (peers.out == peers.kind.count || !contains(peers.kind.rarities, step.rarity)) return;
    const double chance = chance_in(step, peers.kind, step.rarity);
    in_rarity.add_trials(times, chance / total);
    if (peers.standing == standing) among_like.add_trials(times, chance / chances[standing]);
  };
  for (const std::uint32_t index : peers_at_rarity_[step.rarity]) {
    Peers& peers = peers_[index];
    add_trial(peers, weight, peers.each.in_rarity, peers.each.among_like);
  }
  for (const EntryIndex upgrade : step.out) {
    SeenAndExpected in_rarity;
    add_trial(peers_[peers_of_[upgrade]], -weight, in_rarity, evidence.cards_among_like[upgrade]);
    add_in_rarity(upgrade, in_rarity);
  }
  add_in_rarity(drawn, {.seen = weight});
  evidence.cards_among_like[drawn].seen += weight;

  const std::size_t tag = standing % 2;
  const bool is_owned = standing >= 2;
  evidence.owned_tag.add(weight, with_tag / total, tag == 1);
  if (!is_owned)
    evidence.owned_tag_among_new.add(weight, chances[1] / (chances[0] + chances[1]), tag == 1);
  evidence.owned.add(weight, chances[2 + tag] / (chances[tag] + chances[2 + tag]), is_owned);
}

void DrawRecorder::add_in_rarity(EntryIndex upgrade, const SeenAndExpected& sums) const {
  uses_.evidence->cards[upgrade] += sums;
  auto& at = uses_.evidence->cards_at_moments[upgrade];
  const Holdings& holdings = hand_->holdings;
  const Entry& entry = holdings.design().entries[upgrade];
  const Rank rank = holdings.rank(upgrade);
  if (holdings.level() == entry.min_level) at[card_moment::first_level] += sums;
  if (holdings.level() == std::min(entry.until_level, variant_->book.designed_levels()))
    at[card_moment::last_level] += sums;
  if (rank == 0 && entry.slot != none && holdings.room_in(entry.slot) == 1)
    at[card_moment::last_place] += sums;
  if (rank > 0 && rank == entry.max_rank - 1) at[card_moment::last_rank] += sums;
  if (rank > 0) at[card_moment::owned] += sums;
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
