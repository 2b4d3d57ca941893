#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "sim/design/index.hpp"

// The number types of a design, and the limits on its values.

namespace perksim {

using Rank = std::int32_t;    ///< times an entry has been taken
using Level = std::int32_t;   ///< from 1; 0 before the first level-up
using Points = std::int64_t;  ///< skill points

inline constexpr Rank no_limit = std::numeric_limits<Rank>::max();

/// Input past one of these limits is refused with a message that names it. The bounds on numbers
/// keep every sum exact.
namespace limits {
inline constexpr std::size_t entries = 200'000;
inline constexpr std::size_t links = 2'000'000;  ///< in lists apart, or in fields that are guessed
inline constexpr std::size_t rarities = 64;
inline constexpr std::size_t players = 1'000;
inline constexpr Level levels = 10'000;
inline constexpr int offer_size = 100;  ///< also picks
inline constexpr int choices = 500;     ///< that one level can earn
inline constexpr std::uint64_t runs = 1'000'000'000'000;
inline constexpr std::size_t sweep_points = 100'000;
inline constexpr Rank free_ranks = 10'000;
inline constexpr double synergy_multiplier = 1e6;
inline constexpr Points points = 1'000'000'000;  ///< a cost, min_spent or points_per_level
inline constexpr int rerolls = 1'000'000;        ///< also banishes and skip_rerolls
inline constexpr double value = 1e9;             ///< in either direction
inline constexpr double weight = 1e100;          ///< odds and appeal too; the least is 1 / weight
}  // namespace limits

}  // namespace perksim
