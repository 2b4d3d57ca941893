#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// A set of rarities, a bit each.
using RaritySet = std::uint64_t;

constexpr RaritySet only(RarityIndex rarity) { return RaritySet{1} << rarity; }
constexpr bool contains(RaritySet set, RarityIndex rarity) { return ((set >> rarity) & 1) != 0; }

/// The set must not be empty.
constexpr RarityIndex commonest_of(RaritySet set) {
  return static_cast<RarityIndex>(std::countr_zero(set));
}

/// Commonest first.
template <class Visit>
void for_each_rarity(RaritySet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(commonest_of(set));
}

/// A source at a level: all that a hand depends on besides the player.
struct OfferRules {
  Level level = 1;
  SourceIndex source = 0;
  double weight = 1;  ///< among the occasions of its level
  int offer_size = 0;
  bool has_pity = false;   ///< the design, the source and the tricks all allow it
  RaritySet rarities = 0;  ///< those that it offers
  std::span<const double> percentages;
  std::uint32_t odds_id = 0;  ///< equal for occasions with the same odds and pity
};

/// The occasions of every level, worked out once for a design and its tricks.
class OfferSchedule {
 public:
  OfferSchedule(const Design& design, Tricks tricks);
  OfferSchedule(const OfferSchedule&) = delete;
  OfferSchedule& operator=(const OfferSchedule&) = delete;

  /// One, or several to draw from by weight. `level` runs from 1 to the design's last.
  std::span<const OfferRules> at(Level level) const { return levels_[level - 1]; }

 private:
  std::vector<OfferRules> occasions_;
  std::vector<std::span<const OfferRules>> levels_;
  std::vector<std::vector<double>> percentages_;
};

}  // namespace perksim
