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
  RarityOddsCache(RarityOddsCache&&) noexcept = default;

  std::span<const double> odds(const OfferRules& offer_rules, RaritySet available, int misses) {
    const std::size_t row = row_for(offer_rules, available, misses);
    return {&odds_[row * rarity_count_], rarity_count_};
  }

  /// Chooses one of few rarities in proportion to those odds, from uniform random bits.
  RarityIndex choose_of_few(const OfferRules& offer_rules, RaritySet available,
                            std::uint64_t key_base, int misses, std::uint64_t bits) {
    const Row* row = expected_;
    if (row->key != key_of(key_base, misses)) [[unlikely]]
      row = &rows_[row_for(offer_rules, available, misses)];
    const std::size_t rarity = thresholds_passed(*row, bits >> 1);
    expected_ = row->next[rarity];
    return static_cast<RarityIndex>(rarity);
  }
  /// The same for any number of rarities.
  RarityIndex choose(const OfferRules& offer_rules, RaritySet available, int misses,
                     std::uint64_t bits) {
    const std::size_t row = row_for(offer_rules, available, misses);
    const std::uint64_t target = bits >> 1;
    std::size_t passed = thresholds_passed(rows_[row], target);
    for (std::size_t threshold = 0; threshold < more_threshold_count_; ++threshold) {
      passed += std::size_t{target >= more_thresholds_[row * more_threshold_count_ + threshold]};
    }
    return static_cast<RarityIndex>(passed);
  }

 private:
  static constexpr std::size_t row_count = 1 << 12;

  struct alignas(64) Row {
    std::uint64_t key = 0;
    /// Running totals, as shares of 2^63.
    std::array<std::uint64_t, few_rarities - 1> thresholds{};
    /// After a card of each rarity, the row that the next card will most likely need. It is only a
    /// guess, but lets the processor start on that card before the pity counter is known.
    std::array<const Row*, few_rarities> next{};
  };

  static std::uint64_t key_of(std::uint64_t key_base, int misses) {
    return key_base + static_cast<std::uint32_t>(misses);
  }
  static std::size_t thresholds_passed(const Row& row, std::uint64_t target) {
    return std::size_t{target >= row.thresholds[0]} + std::size_t{target >= row.thresholds[1]} +
           std::size_t{target >= row.thresholds[2]};
  }
  std::size_t row_for(const OfferRules& offer_rules, RaritySet available, int misses) {
    const std::uint64_t key = key_of(key_base_of(offer_rules, available), misses);
    const std::size_t row = key % row_count;
    if (rows_[row].key != key || available_[row] != available) [[unlikely]]
      fill(row, offer_rules, available, misses);
    return row;
  }
  void fill(std::size_t row, const OfferRules& offer_rules, RaritySet available, int misses);

  const Design& design_;
  std::size_t rarity_count_;
  std::size_t more_threshold_count_;  ///< for each row, beyond those in Row
  std::vector<Row> rows_;
  const Row* expected_;
  // More data for each row, kept apart so that the usual case reads less memory.
  std::vector<RaritySet> available_;
  std::vector<std::uint64_t> more_thresholds_;
  std::vector<double> odds_;
};

}  // namespace perksim
