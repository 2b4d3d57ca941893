#pragma once

#include <cstddef>
#include <cstdint>

namespace perksim {

/// Everything that stands between a player and an entry's next rank, a bit each.
using Blocks = std::uint32_t;

namespace block {
// The causes of death come first, in the order of Dead.
inline constexpr Blocks maxed = 1 << 0;
inline constexpr Blocks requirement = 1 << 1;
inline constexpr Blocks excluded = 1 << 2;
inline constexpr Blocks slot = 1 << 3;
inline constexpr Blocks level = 1 << 4;
inline constexpr Blocks dead = maxed | requirement | excluded | slot | level;
inline constexpr Blocks gate = 1 << 5;  ///< a skill's `min_spent`
inline constexpr Blocks banished = 1 << 6;
inline constexpr std::size_t kinds = 7;
}  // namespace block

}  // namespace perksim
