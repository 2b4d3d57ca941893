#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/int128.hpp"

namespace perksim {

/// Everything that a set of runs adds up to. All of it is whole numbers, so the order in which
/// threads and shards are added cannot matter. The design decides what each position means.
struct Sums {
  std::uint64_t runs = 0;
  std::vector<Int128> cells;                ///< adding sums adds these
  std::vector<std::int64_t> peaks;          ///< adding sums keeps the greater
  std::vector<std::uint64_t> rare_streaks;  ///< runs by their longest streak; no trailing zeros

  /// Both must come from one design. Sums of no runs may be empty.
  void add(const Sums& other);
  bool operator==(const Sums&) const = default;
};

}  // namespace perksim
