#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// Proposes one of a few upgrades in proportion to its mass. Each has a fixed place in a row of
/// running totals, and weighs nothing there while it is closed. A small pool drains within a run,
/// so it pays to be exact, and none of the operations has a branch to mispredict.
class SmallUrn {
 public:
  static constexpr std::size_t capacity = 16;

  /// Both lists are in ascending order, and `open` is a part of `all`.
  SmallUrn(std::span<const Ball> all, std::span<const Ball> open) : size_(all.size()) {
    upgrades_.fill(none);
    for (std::size_t place = 0; place < size_; ++place) upgrades_[place] = all[place].upgrade;
    for (const Ball& ball : open) add_from(ball.upgrade, ball.mass);
    first_ends_ = ends_;
  }

  void restart() { ends_ = first_ends_; }
  template <class IsOpen>
  void change(Ball ball, bool opens, IsOpen /*is_open*/) {
    add_from(ball.upgrade, opens ? ball.mass : -ball.mass);
  }

  Mass total() const { return ends_.back(); }
  std::size_t size() const { return size_; }

  /// `mark` is below the total.
  EntryIndex propose(Mass mark) const {
    const std::size_t first = 4 * quarter_of(mark, ends_.data(), 4);
    return upgrades_[first + quarter_of(mark, &ends_[first], 1)];
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t place = 0; place < size_; ++place) visit(upgrades_[place]);
  }

 private:
  void add_from(EntryIndex upgrade, Mass mass) {
    for (std::size_t place = 0; place < capacity; ++place) {
      ends_[place] += mass & static_cast<Mass>(-std::int64_t{upgrades_[place] >= upgrade});
    }
  }

  std::array<Mass, capacity> ends_{};
  std::array<EntryIndex, capacity> upgrades_{};
  std::array<Mass, capacity> first_ends_{};
  std::size_t size_;
};

}  // namespace perksim
