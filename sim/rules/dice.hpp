#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sim/base/random.hpp"

namespace perksim {

/// Numbers in [0, 1), from a generator or from a list that a game's own code also uses.
class Dice {
 public:
  explicit Dice(Random random = Random()) : random_(random) {}
  explicit Dice(std::vector<double> given) : given_(std::move(given)) {}

  /// A given number that is missing or NaN is 0, and the others are kept within range.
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
