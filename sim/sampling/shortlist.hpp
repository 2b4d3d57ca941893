#pragma once

#include <cstddef>
#include <vector>

#include "sim/design/entry.hpp"

namespace perksim {

/// An exact weighted choice among cards that a scan has listed, in memory lent to it.
class Shortlist {
 public:
  struct Line {
    Card card;
    double running_total;
  };

  /// `lines` has room for one more than will be added.
  explicit Shortlist(std::vector<Line>& lines) : lines_(lines.data()) {}

  void add(Card card, double weight) {
    total_ += weight;
    lines_[size_] = {card, total_};
    size_ += weight > 0 ? 1 : 0;
  }

  /// `number` is in [0, 1), and some card weighs more than 0.
  Card choose(double number) const {
    const double mark = number * total_;
    std::size_t chosen = 0;
    for (std::size_t at = 0; at + 1 < size_; ++at)
      chosen += lines_[at].running_total <= mark ? 1 : 0;
    return lines_[chosen].card;
  }

 private:
  Line* lines_;
  std::size_t size_ = 0;
  double total_ = 0;
};

}  // namespace perksim
