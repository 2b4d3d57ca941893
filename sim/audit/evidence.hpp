#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "sim/audit/seen_and_expected.hpp"
#include "sim/design/design.hpp"

// The sums that the tests of odds are made from. Their size depends on the design, not on the log.

namespace perksim {

/// Draws with about the same chance of something, which a fit treats as one.
struct DrawBin {
  double draws = 0;
  SeenAndExpected hits;

  void add(double weight, double chance, bool is_hit) {
    draws += weight;
    hits.add_trials(weight, chance);
    hits.seen += is_hit ? weight : 0;
  }
  DrawBin& operator+=(const DrawBin& other) {
    draws += other.draws;
    hits += other.hits;
    return *this;
  }
};

/// Draws sorted by their chance of something, in hundredths.
struct DrawsByChance {
  std::array<DrawBin, 101> bins;

  /// A certain outcome says nothing about weights, and is left out.
  void add(double weight, double chance, bool is_hit);
  SeenAndExpected total() const;
};

/// What the chance of a rare card depends on.
struct PitySituation {
  SourceIndex source = level_up_source;
  int rare = 0;   ///< the odds of the rare tier or a rarer one before pity, in tenths of a point
  int rarer = 0;  ///< the part of those that is above the tier
  int misses = 0;

  bool operator<(const PitySituation& other) const {
    return std::tie(source, rare, rarer, misses) <
           std::tie(other.source, other.rare, other.rarer, other.misses);
  }
};

/// Hits are rare cards.
using PityTable = std::map<PitySituation, DrawBin>;

/// The edges of when a card can be offered, where an off-by-one in a game makes it vanish. Over a
/// whole run that would hardly move its odds.
namespace card_moment {
inline constexpr std::size_t first_level = 0;
inline constexpr std::size_t last_level = 1;
inline constexpr std::size_t last_place = 2;  ///< it is new, and its slot has room for just one
inline constexpr std::size_t last_rank = 3;   ///< it is owned, and one below its top rank
inline constexpr std::size_t owned = 4;
inline constexpr std::size_t count = 5;
}  // namespace card_moment

struct OddsEvidence {
  explicit OddsEvidence(const Design& design);
  OddsEvidence& operator+=(const OddsEvidence& other);

  /// By source, and empty for one that gave no hand; then by rarity.
  std::vector<std::vector<SeenAndExpected>> rarities;
  /// By source, the cards that the design lacks, whose hands are missing from those sums.
  std::vector<double> unknown_cards;
  /// By upgrade, given the rarity that was rolled.
  std::vector<SeenAndExpected> cards;
  /// The same, also given whether the card was owned and had an owned tag. A fault in synergy does
  /// not move these.
  std::vector<SeenAndExpected> cards_among_like;

  /// The same as `cards`, at each `card_moment` alone.
  std::vector<std::array<SeenAndExpected, card_moment::count>> cards_at_moments;

  PityTable pity;
  /// The same draws, by the counter of a game that never resets it.
  PityTable pity_without_reset;

  // All three are given the rarity.
  DrawsByChance owned_tag;
  DrawsByChance owned_tag_among_new;  ///< which a fault in `owned_chance` does not move
  DrawsByChance owned;                ///< also given whether it had an owned tag
};

}  // namespace perksim
