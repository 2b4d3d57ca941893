#pragma once

#include <cstddef>
#include <numeric>
#include <span>

namespace perksim {

/// The first option whose running total exceeds `number` times the total, `number` being in [0, 1).
/// Some option must weigh more than 0.
inline std::size_t weighted_choice(std::span<const double> weights, double number) {
  const double target = number * std::accumulate(weights.begin(), weights.end(), 0.0);
  double running_total = 0;
  std::size_t last_weighted = 0;  // the answer if rounding puts the target at the total
  for (std::size_t option = 0; option < weights.size(); ++option) {
    running_total += weights[option];
    if (running_total > target) return option;
    if (weights[option] > 0) last_weighted = option;
  }
  return last_weighted;
}

}  // namespace perksim
