#pragma once

#include <cstdint>
#include <vector>

#include "sim/odds/odds.hpp"

// The fallback for odds that are too expensive to compute exactly: deal many hands, and count.

namespace perksim {

/// Counts over many opening hands, dealt to a player who never takes a card.
struct SampledHands {
  std::uint64_t choices = 0;  ///< a source that gave none counts as one
  std::uint64_t offers = 0;   ///< those that had a hand
  std::uint64_t rare_offers = 0;
  std::vector<std::uint64_t> showings;  ///< by upgrade: hands that it was drawn into
  std::vector<std::uint64_t> cards;     ///< by rarity
  /// For each possible offer, how many of its choices drew each number of cards, from 0.
  std::vector<std::vector<std::uint64_t>> sizes;
};

enum class PityMemory : std::uint8_t {
  same_each_time,  ///< only a source's first hand is dealt, from the query's pity
  carried_on,      ///< each hand starts where the last left off, the first from nothing
};

/// Deals as many hands as take about a second, up to the query's `most_hands`. The number comes
/// from the design's size and not from a clock, so the result is the same on every machine.
SampledHands sample_hands(const OddsQuery& query, PityMemory memory);

}  // namespace perksim
