#include "sim/sampling/rarity_odds_cache.hpp"

#include <algorithm>
#include <numeric>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {

RarityOddsCache::RarityOddsCache(const Design& design)
    : design_(design),
      rarity_count_(design.rarities.size()),
      more_threshold_count_(std::max(rarity_count_, few_rarities) - few_rarities),
      rows_(row_count),
      expected_(rows_.data()),
      available_(rows_.size()),
      more_thresholds_(rows_.size() * more_threshold_count_),
      odds_(rows_.size() * rarity_count_) {}

[[gnu::noinline]] void RarityOddsCache::fill(std::size_t row, const OfferRules& offer_rules,
                                             RaritySet available, int misses) {
  const std::uint64_t key_base = key_base_of(offer_rules, available);
  rows_[row].key = key_of(key_base, misses);
  available_[row] = available;
  for (RarityIndex rarity{0}; rarity < std::min(rarity_count_, few_rarities); ++rarity) {
    const int after = offer_rules.has_pity ? misses_after(design_, misses, rarity) : misses;
    rows_[row].next[rarity] = &rows_[key_of(key_base, after) % row_count];
  }

  const std::span<double> odds(&odds_[row * rarity_count_], rarity_count_);
  rarity_odds(design_, offer_rules, misses, available, odds);

  // The running total ends exactly on the sum, so no target falls past the last rarity that has
  // odds.
  const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
  double running_total = 0;
  auto next_threshold = [&, rarity = std::size_t{0}]() mutable {
    running_total += rarity < rarity_count_ ? odds[rarity++] : 0;
    return static_cast<std::uint64_t>(running_total / sum * 0x1p63);
  };
  for (std::uint64_t& threshold : rows_[row].thresholds) threshold = next_threshold();
  for (std::size_t threshold = 0; threshold < more_threshold_count_; ++threshold)
    more_thresholds_[row * more_threshold_count_ + threshold] = next_threshold();
}

}  // namespace perksim
