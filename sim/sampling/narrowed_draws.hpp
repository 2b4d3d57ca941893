#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/sampling/fast_sampler.hpp"

// The functions of the FastSampler that draw from only some of the candidates: those that pass a
// recipe's filter, or the owned ones for `owned_chance`.

namespace perksim {

/// It counts the candidates of one rarity alone.
template <class WeightTable, Scope Supported>
std::size_t FastSampler<WeightTable, Supported>::least_candidates(CardFilter filter) {
  const auto least_of = [&](const auto& counted, const std::int32_t* left_out) -> std::size_t {
    for (RaritySet left = counted.available() & offer_rules_->rarities; left != 0;
         left &= left - 1) {
      const RarityIndex rarity = commonest_of(left);
      const std::int32_t count =
          counted.candidate_counts()[rarity] - (left_out != nullptr ? left_out[rarity] : 0);
      if (count > 0) return count;
    }
    return 0;
  };
  if (const ListedCandidates* listed = listed_candidates(filter)) return least_of(*listed, nullptr);
  const bool is_unowned = filter.kind == CardFilter::Kind::unowned;
  return least_of(pool_of(filter), is_unowned ? owned_candidates().candidate_counts() : nullptr);
}

template <class WeightTable, Scope Supported>
void FastSampler<WeightTable, Supported>::narrow(CardFilter filter) {
  listed_ = listed_candidates(filter);
  wants_unowned_ = filter.kind == CardFilter::Kind::unowned;
  if (listed_ != nullptr) return draw_in_pool(*whole_pool_, *listed_);
  CandidatePool<WeightTable>& pool = pool_of(filter);
  draw_in_pool(pool, pool);
  if (!wants_unowned_) return;
  const std::int32_t* const owned = owned_candidates().candidate_counts();
  RaritySet available = 0;
  for (std::size_t rarity = 0; rarity < rarity_count_; ++rarity) {
    candidates_left_[rarity] -= owned[rarity];
    available |= RaritySet{candidates_left_[rarity] > 0} << rarity;
  }
  set_available(available & available_);
}

/// Draws among all candidates, and again if the card is owned. With tiers its rarity stands. Only
/// after a few such cards does it pay to keep out everything that is owned.
template <class WeightTable, Scope Supported>
Card FastSampler<WeightTable, Supported>::draw_unowned(int misses) {
  constexpr int patience = 2;
  Card card{none, none};
  for (int tries = 0;; ++tries) {
    card = tries > 0 && method_ == Method::tiers ? draw_from(card.rarity) : draw(misses);
    if (holdings_.rank(card.upgrade) == 0) return card;
    if (tries < patience) continue;
    for (const EntryIndex owned : owned_.upgrades()) out_until_[owned] = hand_;
  }
}

/// A player owns at most one upgrade for each pick, whatever the size of the pool, so a scan is
/// quick enough.
template <class WeightTable, Scope Supported>
[[gnu::noinline, gnu::flatten]] Card FastSampler<WeightTable, Supported>::draw_owned(int misses) {
  const std::span<const EntryIndex> owned = holdings_.owned();
  RaritySet present = 0;
  for (const EntryIndex entry : owned)
    present |= pool_->rarities(entry) & -RaritySet{is_candidate(entry)};
  present &= available_;
  return present == 0 ? draw(misses) : draw_among(owned, present, misses);
}

/// An exact draw from a short list. `present` are the rarities at which it has a candidate.
template <class WeightTable, Scope Supported>
Card FastSampler<WeightTable, Supported>::draw_among(std::span<const EntryIndex> entries,
                                                     RaritySet present, int misses) {
  WeightedScan scan(scan_rows_);
  if (method_ == Method::flat) {
    for (const EntryIndex entry : entries) scan.add({entry}, synergy_weight_of(entry));
    return at_any_rarity(scan.choose(roll()).upgrade);
  }
  const auto add_at = [&](RarityIndex rarity, double odds) {
    for (const EntryIndex entry : entries) {
      const double share = odds * static_cast<int>(contains(pool_->rarities(entry), rarity));
      scan.add({entry, rarity}, share * synergy_weight_of(entry));
    }
  };
  if (method_ == Method::tiers) {
    add_at(choose_rarity(present, RarityOddsCache::key_base_of(*offer_rules_, present), misses), 1);
  } else {
    const std::span<const double> odds = odds_cache_.odds(*offer_rules_, present, misses);
    for_each_rarity(present, [&](RarityIndex rarity) { add_at(rarity, odds[rarity]); });
  }
  return scan.choose(roll());
}

}  // namespace perksim
