#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/offer_schedule.hpp"

namespace perksim {

/// A direct-mapped cache of the results of `rarity_odds`. A run meets the same few cases again and
/// again, so each is computed once, and choosing a rarity costs a look-up and a few comparisons.
class RarityOddsCache {
 public:
  /// With at most this many rarities, a row holds all its thresholds and its key is unambiguous.
  static constexpr std::size_t few_rarities = 4;

  /// Identifies an offer's odds and the available rarities. Adding the pity counter gives a row's
  /// key. The top 4 bits hold the rarities and the next 28 the `odds_id`. The low digits of the two
  /// factors spread different bases over the cache.
  static std::uint64_t key_base_of(const OfferRules& offer_rules, RaritySet available) {
    return available * 0x1000'0000'0000'06A1 + offer_rules.odds_id * std::uint64_t{0x1'0000'09E3};
  }

  explicit RarityOddsCache(const Design& design);

  std::span<const double> odds(const OfferRules& offer_rules, RaritySet available, int misses) {
    const std::size_t row =
        row_for<false>(offer_rules, available, key_base_of(offer_rules, available), misses);
    return {&odds_[row * rarity_count_], rarity_count_};
  }

  /// Chooses a rarity in proportion to those odds, from uniform random bits.
  template <bool FewRarities>
  RarityIndex choose(const OfferRules& offer_rules, RaritySet available, std::uint64_t key_base,
                     int misses, std::uint64_t bits) {
    const std::size_t row = row_for<FewRarities>(offer_rules, available, key_base, misses);
    const std::uint64_t target = bits >> 1;
    std::uint32_t passed = 0;
#pragma GCC unroll 3
    for (const std::uint64_t threshold : rows_[row].thresholds)
      passed += std::uint32_t{target >= threshold};
    for (std::size_t threshold = 0; !FewRarities && threshold < more_threshold_count_;
         ++threshold) {
      passed += std::uint32_t{target >= more_thresholds_[row * more_threshold_count_ + threshold]};
    }
    return RarityIndex{passed};
  }

 private:
  static constexpr int row_bits = 12;

  struct Row {
    std::uint64_t key = 0;
    std::array<std::uint64_t, few_rarities - 1>
        thresholds{};  ///< running totals, as shares of 2^63
  };

  template <bool FewRarities>
  std::size_t row_for(const OfferRules& offer_rules, RaritySet available, std::uint64_t key_base,
                      int misses) {
    const std::uint64_t key = key_base + static_cast<std::uint32_t>(misses);
    const std::size_t row = key % (std::size_t{1} << row_bits);
    if (rows_[row].key != key || (!FewRarities && available_[row] != available)) [[unlikely]] {
      rows_[row].key = key;
      fill(row, offer_rules, available, misses);
    }
    return row;
  }
  void fill(std::size_t row, const OfferRules& offer_rules, RaritySet available, int misses);

  const Design& design_;
  std::size_t rarity_count_;
  std::size_t more_threshold_count_;  ///< for each row, beyond those in Row
  std::vector<Row> rows_;
  // More data for each row, kept apart so that the usual case reads less memory.
  std::vector<RaritySet> available_;
  std::vector<std::uint64_t> more_thresholds_;
  std::vector<double> odds_;
};

}  // namespace perksim
