#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/base/int128.hpp"
#include "sim/design/types.hpp"

// What the two weight tables, PrefixSumTable and AliasTable, have in common. Each lays its items
// end to end along their total weight, and proposes the item on which a random target falls.

namespace perksim {

/// A weight in fixed point. Whole numbers add and subtract exactly, and compare quickly.
using FixedWeight = std::uint64_t;

/// Weights stay below 2^63, and a signed number converts in one instruction.
inline double as_double(FixedWeight weight) {
  return static_cast<double>(static_cast<std::int64_t>(weight));
}

/// An upgrade and its weight, as a weight table holds them.
struct WeightedItem {
  EntryIndex upgrade;
  FixedWeight weight;
};

/// Turns uniform random bits into a uniform number in [0, total).
inline FixedWeight random_target(FixedWeight total, std::uint64_t bits) {
  return static_cast<FixedWeight>((UInt128{bits} * total) >> 64);
}

/// One step of a four-way search over prefix sums: returns which quarter of `4 * step` items holds
/// the target. It has no branch, and its three comparisons run side by side.
inline std::size_t quarter_of(FixedWeight target, const FixedWeight* prefix_sums,
                              std::size_t step) {
  return std::size_t{prefix_sums[step - 1] <= target} +
         std::size_t{prefix_sums[2 * step - 1] <= target} +
         std::size_t{prefix_sums[3 * step - 1] <= target};
}

}  // namespace perksim
