#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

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

/// The same choice among fixed weights, by a binary search.
class WeightedOptions {
 public:
  void add(double weight) {
    if (weight > 0) last_weighted_ = running_totals_.size();
    running_totals_.push_back(weight + (running_totals_.empty() ? 0 : running_totals_.back()));
  }

  std::size_t choose(double number) const {
    const double target = number * running_totals_.back();
    std::size_t passed = 0;
    for (std::size_t left = last_weighted_ + 1; left > 1; left -= left / 2) {
      passed += running_totals_[passed + left / 2 - 1] <= target ? left / 2 : 0;
    }
    return passed;
  }

 private:
  std::vector<double> running_totals_;
  std::size_t last_weighted_ = 0;
};

}  // namespace perksim
