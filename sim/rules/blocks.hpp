#pragma once

#include <cstddef>
#include <cstdint>

namespace perksim {

/// A set of flags, one for each reason why a player cannot take an entry's next rank. The Holdings
/// keep one for every entry.
using Blocks = std::uint32_t;

namespace block {
// The flags that make a card dead (taking it would do nothing) come first, in the order of
// DeadCause.
inline constexpr Blocks maxed = 1 << 0;
inline constexpr Blocks requirement = 1 << 1;
inline constexpr Blocks excluded = 1 << 2;
inline constexpr Blocks slot = 1 << 3;
inline constexpr Blocks level = 1 << 4;
inline constexpr Blocks replaced = 1 << 5;
inline constexpr Blocks dead = maxed | requirement | excluded | slot | level | replaced;
inline constexpr Blocks gate = 1 << 6;  ///< too few points are spent to meet a skill's `min_spent`
inline constexpr Blocks banished = 1 << 7;
inline constexpr std::size_t kinds = 8;  ///< how many flags there are
}  // namespace block

}  // namespace perksim
