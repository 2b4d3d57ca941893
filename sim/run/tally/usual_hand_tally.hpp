#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/deal.hpp"
#include "sim/run/tally/narrow_sums.hpp"

namespace perksim {

/// The quick way to count each level's cards by rarity. In most designs a level has one hand of
/// three cards, whose rarities can fall in only a few patterns. It counts how often each level had
/// each pattern, and works out the sums from that when it is flushed.
class UsualHandTally {
 public:
  explicit UsualHandTally(const Design& design);

  /// Counts the hand and returns true, unless it has to go to the LevelRarityTally.
  bool try_add(const Deal& deal) {
    if (deal.hand.size() != counted_size_ || deal.is_short) return false;
    const Hand& hand = deal.hand;
    const std::size_t pattern =
        hand[0].rarity + most_rarities * (hand[1].rarity + most_rarities * hand[2].rarity);
    ++hands_[deal.offer_rules->level][pattern];
    run_cards_ += cards_of_pattern[pattern];
    return true;
  }

  /// Adds the run's cards of each rarity to the totals, and returns how many they are in all.
  std::uint32_t end_run(std::span<std::uint32_t> rarity_totals);
  void flush(const SumMover& sums);

 private:
  static constexpr std::size_t most_rarities = 4;
  static constexpr std::size_t patterns = most_rarities * most_rarities * most_rarities;

  /// A count for each rarity in one word, so that one addition updates them all.
  using PackedCounts = std::uint64_t;
  static constexpr std::size_t count_bits = 16;
  static_assert(Hand::usual_size * limits::levels < 1 << count_bits);
  static std::uint32_t count_of(PackedCounts counts, std::size_t rarity) {
    return static_cast<std::uint16_t>(counts >> (count_bits * rarity));
  }
  static constexpr auto cards_of_pattern = [] {
    std::array<PackedCounts, patterns> cards{};
    for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
      for (std::size_t digit = 1; digit < patterns; digit *= most_rarities) {
        cards[pattern] += PackedCounts{1} << (count_bits * (pattern / digit % most_rarities));
      }
    }
    return cards;
  }();

  const Design& design_;
  /// The usual size, or one that no hand has if the design is unsuited.
  std::size_t counted_size_ = SIZE_MAX;
  PackedCounts run_cards_ = 0;
  std::vector<std::array<std::uint32_t, patterns>> hands_;  ///< by level, since the last flush
};

}  // namespace perksim
