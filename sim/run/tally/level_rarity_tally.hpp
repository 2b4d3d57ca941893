#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

/// The part of the Tally that counts each level's cards by rarity, in hands of any kind. A card
/// costs one increment. When a run ends, SIMD instructions add its levels to the sums eight at a
/// time.
class LevelRarityTally {
 public:
  /// The sums grow by at most 10^4 a run, and must be flushed before they pass 2^32.
  explicit LevelRarityTally(const Design& design);

  /// The counters of one level, to be indexed with `offset_of`.
  std::uint16_t* counters_at(Level level) {
    const auto index = static_cast<std::size_t>(level - 1);
    return &cards_[index / lanes * block_size_ + index % lanes];
  }
  /// A fallback, whose rarity is `none`, wraps around to offset 0, which nothing reads.
  static std::size_t offset_of(RarityIndex rarity) {
    return RarityIndex{(rarity + 1) * RarityIndex{lanes}};
  }

  /// Adds the run's drawn cards of each rarity to the totals, and clears the counters.
  void end_run(std::span<std::uint32_t> rarity_totals);
  /// Adds to the series `level_drawn_cards` and `level_rarity_cards`, and starts again from 0.
  void flush(std::span<Moments<Int128>> drawn_cards, std::span<Moments<Int128>> rarity_cards);

 private:
  static constexpr std::size_t lanes = 8;
  using Lanes [[gnu::vector_size(2 * lanes)]] = std::uint16_t;
  /// The even levels of a block and the odd ones: splitting them so takes only a mask and a shift.
  using Halves [[gnu::vector_size(2 * lanes)]] = std::uint32_t;

  struct WideLanes {
    std::array<Halves, 2> halves{};
    void add(Lanes counts);
    std::uint32_t operator[](std::size_t lane) const { return halves[lane % 2][lane / 2]; }
  };

  /// The most cards at one level whose squares the lanes can take.
  static constexpr std::uint16_t most_lane_cards = 100;

  void move_crowded_levels(std::size_t block, std::span<std::uint32_t> rarity_totals);

  Level levels_;
  std::size_t rarity_count_;
  std::size_t block_size_;  ///< counters for eight levels: the fallbacks, then each rarity
  std::vector<std::uint16_t> cards_;      ///< in this run
  std::vector<Moments<WideLanes>> sums_;  ///< for each block: all drawn cards, then each rarity
  /// For each level, the same of the runs that had more cards there. Empty if a level has one hand.
  std::vector<Moments<std::uint64_t>> crowded_sums_;
};

}  // namespace perksim
