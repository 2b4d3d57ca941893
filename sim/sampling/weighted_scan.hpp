#pragma once

#include <cstddef>
#include <vector>

#include "sim/design/entry.hpp"

namespace perksim {

/// An exact weighted choice among cards that are added one by one. The FastSampler falls back on it
/// after too many rejections. It uses a buffer of the caller, so that it never allocates.
class WeightedScan {
 public:
  struct Row {
    Card card;
    double running_total;
  };

  /// `rows` must have room for one card more than will be added.
  explicit WeightedScan(std::vector<Row>& rows) : rows_(rows.data()) {}

  void add(Card card, double weight) {
    total_ += weight;
    rows_[size_] = {card, total_};
    size_ += weight > 0 ? 1 : 0;
  }

  /// `number` is random in [0, 1). Some card must weigh more than 0.
  Card choose(double number) const {
    const double target = number * total_;
    std::size_t chosen = 0;
    for (std::size_t at = 0; at + 1 < size_; ++at)
      chosen += rows_[at].running_total <= target ? 1 : 0;
    return rows_[chosen].card;
  }

 private:
  Row* rows_;
  std::size_t size_ = 0;
  double total_ = 0;
};

}  // namespace perksim
