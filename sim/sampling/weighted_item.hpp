#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/base/int128.hpp"
#include "sim/design/types.hpp"

namespace perksim {

/// A weight in fixed point. Whole numbers add and subtract exactly, and compare quickly.
using Mass = std::uint64_t;

/// Masses stay below 2^63, and a signed number converts in one instruction.
inline double as_double(Mass mass) { return static_cast<double>(static_cast<std::int64_t>(mass)); }

/// An upgrade as an urn holds it.
struct Ball {
  EntryIndex upgrade;
  Mass mass;
};

/// Uniform in [0, total) if the bits are uniform.
inline Mass mark_within(Mass total, std::uint64_t bits) {
  return static_cast<Mass>((UInt128{bits} * total) >> 64);
}

/// One step of a search by fours over running totals: which quarter of `4 * step` places holds the
/// mark. It has no branch, and its three comparisons run side by side.
inline std::size_t quarter_of(Mass mark, const Mass* ends, std::size_t step) {
  return std::size_t{ends[step - 1] <= mark} + std::size_t{ends[2 * step - 1] <= mark} +
         std::size_t{ends[3 * step - 1] <= mark};
}

}  // namespace perksim
