#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/design/types.hpp"

namespace perksim {

/// A weight in fixed point. Whole numbers add and subtract exactly, and compare quickly.
using Mass = std::uint64_t;

/// Proposes upgrades in proportion to their mass, at a cost that does not grow with their number.
/// It may propose one that has closed since it was put in; the caller rejects it and asks again.
///
/// What is open at the start of a run lies in an alias table (Walker, Vose) that never changes.
/// What opens later goes on a list of running totals. When much of the mass has closed, `sweep`
/// drops the table and lists what is left, so that a drained pool stays quick.
class Urn {
 public:
  struct Ball {
    EntryIndex upgrade;
    Mass mass;
  };

  /// `capacity` counts all that can ever be in it. With `listed`, there is no table: in a small
  /// pool a search is as quick, and saves a branch that could not be predicted.
  Urn(std::vector<Ball> open, std::size_t capacity, bool listed);

  void restart() {
    if (changed_) refill();
  }
  void add(Ball ball);
  /// Notes that a ball has closed, and returns whether a sweep would pay.
  bool note_closed(Mass mass);
  template <class IsOpen>
  void sweep(IsOpen is_open);

  Mass total() const { return total_; }
  std::size_t size() const { return table_balls().size() + listed_; }

  /// `mark` is uniform in [0, total).
  EntryIndex propose(Mass mark, Random& random) const {
    if (mark < table_mass_) {
      const UnsignedWide spot = UnsignedWide{random.bits()} * columns_.size();
      const Column& column = columns_[static_cast<std::size_t>(spot >> 64)];
      return column.upgrades[static_cast<std::uint64_t>(spot) >= column.split ? 1 : 0];
    }
    // A search by fours without branches: the three comparisons of a step run side by side.
    const Mass* ends = ends_.data();
    std::size_t at = 0;
    for (std::size_t step = first_step_; step > 0; step /= 4) {
      const Mass* part = ends + at - 1;
      at += step * (std::size_t{part[step] <= mark} + std::size_t{part[2 * step] <= mark} +
                    std::size_t{part[3 * step] <= mark});
    }
    return list_[at].upgrade;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Ball& ball : table_balls()) visit(ball);
    for (std::size_t at = 0; at < listed_; ++at) visit(list_[at]);
  }

 private:
  struct Column {
    std::uint64_t split;  ///< below this share of 2^64 the first upgrade, from it on the second
    std::array<EntryIndex, 2> upgrades;
  };

  std::span<const Ball> table_balls() const {
    return {first_balls_.data(), table_mass_ > 0 ? first_balls_.size() : 0};
  }
  void build_table();
  void refill();
  /// Sets the list's length, and the total as it follows from the list.
  void end_list(std::size_t length, Mass total);

  Mass total_ = 0;
  Mass table_mass_ = 0;  ///< 0 once swept
  std::size_t first_step_ = 0;
  std::vector<Column> columns_;
  std::vector<Mass> ends_;  ///< running totals after the table's mass; past the list, the greatest
  std::vector<Ball> list_;
  std::size_t listed_ = 0;
  Mass closed_mass_ = 0;
  bool changed_ = false;

  std::vector<Ball> first_balls_;
  Mass first_mass_ = 0;
};

template <class IsOpen>
void Urn::sweep(IsOpen is_open) {
  std::size_t kept = 0;
  Mass total = 0;
  const auto keep_if_open = [&](Ball ball) {
    const bool open = is_open(ball.upgrade);
    total += open ? ball.mass : 0;
    list_[kept] = ball;
    ends_[kept] = total;
    kept += open ? 1 : 0;
  };
  for (std::size_t at = 0; at < listed_; ++at) keep_if_open(list_[at]);
  for (const Ball& ball : table_balls()) keep_if_open(ball);
  table_mass_ = 0;
  closed_mass_ = 0;
  end_list(kept, total);
}

}  // namespace perksim
