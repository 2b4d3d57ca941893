#pragma once

#include <cstddef>
#include <cstdint>

// A run's value can be any number, so its histogram has bins. A number of at most three significant
// digits has a bin to itself, and all that lie between two such numbers share one. Small whole
// values are therefore exact, and any other is within 0.5%. All numbers here are in millionths.

namespace perksim {

/// More than there are bins for 64-bit numbers: 900 of each sort, for either sign, in each decade.
inline constexpr std::size_t value_bin_count = std::size_t{900} * 2 * 2 * 19;

struct ValueBin {
  std::int64_t low = 0;
  std::int64_t high = 0;  ///< if it is not `low`, the bin holds neither end
};

ValueBin bin_of_value(std::int64_t value);
/// The middle of the value's bin, which stands for all of it.
std::int64_t binned_value(std::int64_t value);

}  // namespace perksim
