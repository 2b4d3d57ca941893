#include "sim/stats/value_bins.hpp"

#include <cstdlib>

namespace perksim {

ValueBin bin_of_value(std::int64_t value) {
  const std::int64_t size = std::abs(value);
  // Most values are 0.1 or more, and start nearer to their step.
  std::int64_t step = size >= 100'000 ? 1000 : 1;
  for (const std::int64_t thousandth = size / 1000; step <= thousandth;) step *= 10;
  const std::int64_t rest = size % step;
  const std::int64_t inner = size - rest;
  const std::int64_t outer = rest == 0 ? inner : inner + step;
  return value < 0 ? ValueBin{-outer, -inner} : ValueBin{inner, outer};
}

std::int64_t binned_value(std::int64_t value) {
  const ValueBin bin = bin_of_value(value);
  return bin.low + (bin.high - bin.low) / 2;
}

}  // namespace perksim
