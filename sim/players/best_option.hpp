#pragma once

#include <cstdint>
#include <optional>

#include "sim/base/random.hpp"
#include "sim/design/types.hpp"

namespace perksim {

/// Finds the card or skill with the highest score in one pass. Ties are broken uniformly at random,
/// by reservoir sampling. An option with no score is never chosen.
class BestOption {
 public:
  void consider(std::uint32_t option, std::optional<double> score, Random& random) {
    if (!score || (ties_ > 0 && *score < best_score_)) return;
    ties_ = ties_ > 0 && *score == best_score_ ? ties_ + 1 : 1;
    best_score_ = *score;
    if (random.below(ties_) == 0) best_ = option;
  }
  /// Returns `none` if no option had a score.
  std::uint32_t option() const { return best_; }

 private:
  std::uint32_t best_ = none;
  double best_score_ = 0;
  std::uint32_t ties_ = 0;
};

}  // namespace perksim
