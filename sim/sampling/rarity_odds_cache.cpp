#include "sim/sampling/rarity_odds_cache.hpp"

#include <algorithm>
#include <numeric>

#include "sim/rules/draw_rules.hpp"

namespace perksim {

RarityOddsCache::RarityOddsCache(const Design& design)
    : design_(design),
      rarity_count_(design.rarities.size()),
      more_threshold_count_(std::max(rarity_count_, few_rarities) - few_rarities),
      rows_(std::size_t{1} << row_bits),
      available_(rows_.size()),
      more_thresholds_(rows_.size() * more_threshold_count_),
      odds_(rows_.size() * rarity_count_) {}

[[gnu::noinline]] void RarityOddsCache::fill(std::size_t row, const OfferRules& offer_rules,
                                             RaritySet available, int misses) {
  available_[row] = available;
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
