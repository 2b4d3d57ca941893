#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sim/base/random.hpp"

namespace perksim {

/// Supplies random numbers in [0, 1). They come from a generator, or from a list (`play --rolls`)
/// that a game's own code can use too, so that the two can be compared card by card.
class RollSource {
 public:
  explicit RollSource(Random random = Random()) : random_(random) {}
  explicit RollSource(std::vector<double> given) : given_(std::move(given)) {}

  /// A listed number is clamped into range. NaN, and any number past the end of the list, is 0.
  double roll() {
    if (!given_) return random_.unit();
    const double number = next_ < given_->size() ? (*given_)[next_++] : 0;
    return number > 0 ? std::min(number, 1 - 0x1p-53) : 0;
  }

 private:
  Random random_;
  std::optional<std::vector<double>> given_;
  std::size_t next_ = 0;
};

}  // namespace perksim
