#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/offer_schedule.hpp"

namespace perksim {

/// Remembers what `rarity_odds` gave. A run meets the same few cases again and again, so each is
/// worked out once and a rarity costs a look-up and a few comparisons.
class OddsMemo {
 public:
  /// With at most so many rarities, a row's own cuts and its key say everything.
  static constexpr std::size_t few_rarities = 4;

  /// Names an occasion's odds with some rarities available; adding the misses gives a row's key.
  /// The top 4 bits hold the rarities and the next 28 the odds. The low digits of the two factors
  /// set the pages' first rows far apart.
  static std::uint64_t page_of(const OfferRules& offer_rules, RaritySet available) {
    return available * 0x1000'0000'0000'06A1 + offer_rules.odds_id * std::uint64_t{0x1'0000'09E3};
  }

  explicit OddsMemo(const Design& design);

  std::span<const double> odds(const OfferRules& offer_rules, RaritySet available, int misses) {
    const std::size_t row =
        row_for<false>(offer_rules, available, page_of(offer_rules, available), misses);
    return {&odds_[row * rarity_count_], rarity_count_};
  }

  /// A rarity in proportion to those odds; `bits` is uniform.
  template <bool FewRarities>
  RarityIndex choose(const OfferRules& offer_rules, RaritySet available, std::uint64_t page,
                     int misses, std::uint64_t bits) {
    const std::size_t row = row_for<FewRarities>(offer_rules, available, page, misses);
    const std::uint64_t mark = bits >> 1;
    RarityIndex rarity = 0;
#pragma GCC unroll 3
    for (const std::uint64_t cut : rows_[row].cuts) rarity += RarityIndex{mark >= cut};
    for (std::size_t cut = 0; !FewRarities && cut < more_cut_count_; ++cut) {
      rarity += RarityIndex{mark >= more_cuts_[row * more_cut_count_ + cut]};
    }
    return rarity;
  }

 private:
  static constexpr int row_bits = 12;

  struct Row {
    std::uint64_t key = 0;
    std::array<std::uint64_t, few_rarities - 1> cuts{};  ///< running totals, as shares of 2^63
  };

  template <bool FewRarities>
  std::size_t row_for(const OfferRules& offer_rules, RaritySet available, std::uint64_t page,
                      int misses) {
    const std::uint64_t key = page + static_cast<std::uint32_t>(misses);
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
  std::size_t more_cut_count_;  ///< a row, past its own
  std::vector<Row> rows_;
  // Beside each row, for those who need more than it holds.
  std::vector<RaritySet> available_;
  std::vector<std::uint64_t> more_cuts_;
  std::vector<double> odds_;
};

}  // namespace perksim
