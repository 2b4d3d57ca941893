#pragma once

#include <optional>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/saved/saved_value.hpp"
#include "sim/stats/sums.hpp"

// The migration that keeps shards of format 1 readable. That format has no names for its sums: they
// stand in one list, and only the scenario's design tells what each position means. So a merge adds
// the lists up as they are, and converts the total once it has the design.

namespace perksim {

struct Format1Sums {
  std::vector<Int128> cells;  ///< all moments and counts
  std::vector<Int128> peaks;  ///< for each quantity, a height and a run packed into one number
  std::vector<Int128> rare_streaks;  ///< the histogram of each run's longest streak

  /// Adds more runs. Returns false, and adds nothing, if they cannot be of the same design.
  bool add(const Format1Sums& other);
};

/// Reads the sums of one of a shard's `scenarios`.
Format1Sums read_format_1_sums(const SavedValue& scenario);

/// The same sums as named series, with the number of runs left at 0. Empty if they do not fit the
/// design.
std::optional<Sums> to_named_series(const Format1Sums& old, const Design& design);

/// The `cells` that format 1 would hold for these sums. The benchmark hashes them, so that its
/// signatures can be compared across releases.
std::vector<Int128> format_1_cells(Sums sums, const Design& design);

}  // namespace perksim
