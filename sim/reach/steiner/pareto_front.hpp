#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "sim/design/types.hpp"

// Labels for a search with several criteria. A label is a few numbers, each the lower the better.

namespace perksim {

inline Points sum_of(std::span<const Points> label) {
  return std::accumulate(label.begin(), label.end(), Points{0});
}

/// A view of labels that lie in one array. Each is followed by the turn at which it was settled, or
/// by 0.
struct LabelList {
  std::span<const Points> numbers;
  std::size_t width = 1;

  std::size_t size() const { return numbers.size() / (width + 1); }
  std::span<const Points> operator[](std::size_t label) const {
    return numbers.subspan(label * (width + 1), width);
  }
  Points turn(std::size_t label) const { return numbers[label * (width + 1) + width]; }
};

/// Calls `visit` with the positions of each two labels, one from either list, whose sum is `total`.
template <class Visit>
void for_each_pair_adding_to(LabelList ones, LabelList others, std::span<const Points> total,
                             Visit visit) {
  for (std::size_t i = 0; i < ones.size(); ++i) {
    for (std::size_t j = 0; j < others.size(); ++j) {
      std::size_t at = 0;
      while (at < total.size() && ones[i][at] + others[j][at] == total[at]) ++at;
      if (at == total.size()) visit(i, j);
    }
  }
}

/// A set of labels of which none is as good as another in every number.
class ParetoFront {
 public:
  explicit ParetoFront(std::size_t width) : width_(width) {}

  LabelList labels() const { return {numbers_, width_}; }

  /// Adds a label and drops those that it beats. Returns false if one was as good already.
  bool add(std::span<const Points> label) {
    const std::size_t stride = width_ + 1;
    for (std::size_t at = 0; at < numbers_.size(); at += stride) {
      if (is_as_good(&numbers_[at], label.data())) return false;
    }
    keep_if([&](std::span<const Points> other) { return !is_as_good(label.data(), other.data()); });
    numbers_.insert(numbers_.end(), label.begin(), label.end());
    numbers_.push_back(0);
    return true;
  }

  template <class Test>
  void keep_if(Test test) {
    const std::size_t stride = width_ + 1;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < numbers_.size(); at += stride) {
      if (!test(std::span<const Points>(&numbers_[at], width_))) continue;
      if (kept != at) std::copy_n(&numbers_[at], stride, &numbers_[kept]);
      kept += stride;
    }
    numbers_.resize(kept);
  }

  /// Adds the sum of each two labels, one from either list, and returns how many numbers it looked
  /// at.
  std::int64_t add_sums(LabelList ones, LabelList others, std::span<Points> scratch) {
    std::int64_t looks = 0;
    for (std::size_t i = 0; i < ones.numbers.size(); i += width_ + 1) {
      for (std::size_t j = 0; j < others.numbers.size(); j += width_ + 1) {
        for (std::size_t at = 0; at < width_; ++at)
          scratch[at] = ones.numbers[i + at] + others.numbers[j + at];
        add(scratch);
        looks += std::ssize(numbers_);
      }
    }
    return looks;
  }

  /// Stamps an unsettled label of this sum with its turn, and copies it. Returns false if there is
  /// none.
  bool settle(Points sum, Points turn, std::span<Points> copy) {
    for (std::size_t at = 0; at < numbers_.size(); at += width_ + 1) {
      const auto label = std::span(numbers_).subspan(at, width_);
      if (numbers_[at + width_] != 0 || sum_of(label) != sum) continue;
      numbers_[at + width_] = turn;
      std::ranges::copy(label, copy.begin());
      return true;
    }
    return false;
  }

  /// Appends the labels to an array, and empties the front.
  void move_to(std::vector<Points>& numbers) {
    numbers.insert(numbers.end(), numbers_.begin(), numbers_.end());
    numbers_.clear();
  }

 private:
  bool is_as_good(const Points* one, const Points* other) const {
    for (std::size_t at = 0; at < width_; ++at) {
      if (one[at] > other[at]) return false;
    }
    return true;
  }

  std::size_t width_;
  std::vector<Points> numbers_;
};

}  // namespace perksim
