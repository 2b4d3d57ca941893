#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// Proposes upgrades in proportion to their mass, at a cost that does not grow with their number.
/// It may propose one that has closed since it was put in; the caller rejects it and asks again.
///
/// What is open at the start of a run lies in an alias table (Walker, Vose) that never changes.
/// What opens later goes on a list of running totals. When half of the mass has closed, a sweep
/// drops the table and lists what is left, so that a drained pool stays quick.
class LargeUrn {
 public:
  /// `open` is a part of `all`.
  LargeUrn(std::span<const Ball> all, std::span<const Ball> open);

  void restart() {
    if (changed_) refill();
  }
  template <class IsOpen>
  void change(Ball ball, bool opens, IsOpen is_open) {
    changed_ = true;
    if (opens) {
      add(ball);
    } else if ((closed_mass_ += ball.mass) >= total_ / 2) {
      sweep(is_open);
    }
  }

  Mass total() const { return total_; }
  std::size_t size() const { return table_balls().size() + listed_; }

  /// `mark` is below the total.
  EntryIndex propose(Mass mark) const {
    if (mark < table_mass_) [[likely]] {
      const Column& column = columns_[mark >> column_bits_];
      // Loading both and masking is quicker than a load that waits for the comparison.
      const EntryIndex second = -EntryIndex{mark >= column.split};
      return column.upgrades[0] ^ ((column.upgrades[0] ^ column.upgrades[1]) & second);
    }
    std::size_t at = 0;
    for (std::size_t step = first_step_; step > 0; step /= 4) {
      at += step * quarter_of(mark, &ends_[at], step);
    }
    return list_[at].upgrade;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Ball& ball : table_balls()) visit(ball.upgrade);
    for (std::size_t at = 0; at < listed_; ++at) visit(list_[at].upgrade);
  }

 private:
  struct Column {
    Mass split = 0;  ///< the first upgrade has the marks below it, and the second the others
    std::array<EntryIndex, 2> upgrades{};
  };

  std::span<const Ball> table_balls() const {
    return {first_balls_.data(), table_mass_ > 0 ? first_balls_.size() : 0};
  }
  void build_table();
  void refill();
  void add(Ball ball);
  template <class IsOpen>
  void sweep(IsOpen is_open);
  void end_list(std::size_t length, Mass total);

  Mass total_ = 0;
  Mass table_mass_ = 0;  ///< 0 once swept
  int column_bits_ = 0;  ///< a column spans 2 to this power of mass, so that a shift finds it
  std::vector<Column> columns_;
  std::size_t first_step_ = 0;
  std::vector<Mass> ends_;  ///< running totals after the table's mass; past the list, the greatest
  std::vector<Ball> list_;
  std::size_t listed_ = 0;
  Mass closed_mass_ = 0;
  bool changed_ = false;

  std::vector<Ball> first_balls_;
  Mass first_mass_ = 0;
};

template <class IsOpen>
[[gnu::noinline]] void LargeUrn::sweep(IsOpen is_open) {
  Ball* const list = list_.data();
  Mass* const ends = ends_.data();
  std::size_t kept = 0;
  Mass total = 0;
  const auto keep_if_open = [&](Ball ball) {
    const Mass open = is_open(ball.upgrade) ? 1 : 0;
    total += ball.mass & -open;
    list[kept] = ball;
    ends[kept] = total;
    kept += open;
  };
  for (const Ball& ball : std::span(list, listed_)) keep_if_open(ball);
  for (const Ball& ball : table_balls()) keep_if_open(ball);
  table_mass_ = 0;
  closed_mass_ = 0;
  end_list(kept, total);
}

}  // namespace perksim
