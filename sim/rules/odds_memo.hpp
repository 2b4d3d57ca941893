#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/timetable.hpp"

namespace perksim {

/// Remembers what `rarity_odds` gave. A run meets the same few cases again and again, so each is
/// worked out once and a rarity costs a look-up and a few comparisons.
class OddsMemo {
 public:
  explicit OddsMemo(const Design& design);

  std::span<const double> odds(const Occasion& occasion, int misses, RaritySet available) {
    return {&odds_[row_for(occasion, misses, available) * rarity_count_], rarity_count_};
  }

  /// A rarity in proportion to those odds; `bits` is uniform.
  RarityIndex choose(const Occasion& occasion, int misses, RaritySet available,
                     std::uint64_t bits) {
    const std::size_t row = row_for(occasion, misses, available);
    const std::uint64_t mark = bits >> 1;
    RarityIndex rarity =
        RarityIndex{mark >= rows_[row].cuts[0]} + RarityIndex{mark >= rows_[row].cuts[1]};
    for (std::size_t cut = 0; cut < more_cut_count_; ++cut) {
      rarity += RarityIndex{mark >= more_cuts_[row * more_cut_count_ + cut]};
    }
    return rarity;
  }

 private:
  static constexpr int row_bits = 12;

  struct Row {
    RaritySet available = 0;  ///< never empty in a row that is in use
    std::uint64_t odds_and_misses = 0;
    std::array<std::uint64_t, 2> cuts{};  ///< running totals, as shares of 2^63
  };

  std::size_t row_for(const Occasion& occasion, int misses, RaritySet available) {
    const std::uint64_t odds = std::uint64_t{occasion.odds_id} << 32;
    const std::uint64_t hash = (available + odds) * 0x9E3779B97F4A7C15 >> (64 - row_bits);
    const std::uint64_t key = odds + static_cast<std::uint32_t>(misses);
    const std::size_t row = (hash + key) % (std::size_t{1} << row_bits);
    if (rows_[row].available != available || rows_[row].odds_and_misses != key) [[unlikely]] {
      rows_[row] = {available, key};
      fill(row, occasion, misses);
    }
    return row;
  }
  void fill(std::size_t row, const Occasion& occasion, int misses);

  const Design& design_;
  std::size_t rarity_count_;
  std::size_t more_cut_count_;  ///< a row, past its own two
  std::vector<Row> rows_;
  std::vector<std::uint64_t> more_cuts_;
  std::vector<double> odds_;
};

}  // namespace perksim
