#pragma once

#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/saved/saved_value.hpp"
#include "sim/stats/sums.hpp"

// The `sums` of a scenario in a shard: an object for each kind of series, which maps each series'
// name to a list of whole numbers. An item of moments takes three (x, xx, xy) and a peak takes two
// (height, run). The numbers are written as text, since many JSON readers keep only 53 bits.
//
//     {"moments": {"offers": ["60", "1800", "60"]}, "counts": {"taken_runs": ["2", "1"]},
//      "histograms": {"longest_streak": ["0", "2"]}, "peaks": {"longest_streak": ["1", "1"]}}

namespace perksim {

JsonValue sums_json(const Sums& sums);
/// Leaves the number of runs at 0. Throws an Error for anything that is not in the shape above.
Sums read_sums(const SavedValue& saved);

/// Reads a list of whole numbers that are written as text.
std::vector<Int128> read_whole_numbers(const SavedValue& saved);

}  // namespace perksim
