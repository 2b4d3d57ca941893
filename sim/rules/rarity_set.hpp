#pragma once

#include <bit>
#include <cstdint>

#include "sim/design/types.hpp"

namespace perksim {

/// A set of a design's rarities, as a bit mask. Bit 0 is the commonest rarity.
using RaritySet = std::uint64_t;

constexpr RaritySet only(RarityIndex rarity) { return RaritySet{1} << rarity; }
/// A rarity and all that are rarer.
constexpr RaritySet from_rarity(RarityIndex rarity) { return ~(only(rarity) - 1); }
constexpr bool contains(RaritySet set, RarityIndex rarity) { return ((set >> rarity) & 1) != 0; }

/// The commonest rarity in the set, which must not be empty.
constexpr RarityIndex commonest_of(RaritySet set) {
  return static_cast<RarityIndex>(std::countr_zero(set));
}

/// The rarest one in the set, which must not be empty.
constexpr RarityIndex rarest_of(RaritySet set) {
  return static_cast<RarityIndex>(63 - std::countl_zero(set));
}

/// Calls `visit` with each rarity in the set, the commonest first.
template <class Visit>
void for_each_rarity(RaritySet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(commonest_of(set));
}

}  // namespace perksim
