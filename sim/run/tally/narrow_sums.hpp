#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "sim/stats/sums.hpp"

namespace perksim {

inline constexpr std::uint64_t most_runs_between_flushes = 1 << 17;

/// The parts of the Tally keep sums of 32 and 64 bits, which are quicker. This moves them into the
/// 128-bit series of a design's Sums.
class SumMover {
 public:
  SumMover(Sums& sums, const Design& design) : sums_(sums), design_(design) {}

  template <class Item>
  std::vector<Item>& totals(Series<Item> series) const {
    return sums_.find_or_add(series, design_);
  }

  /// Adds each of the narrow sums, or one member of each, to the total at its index, and clears it.
  template <class Item, class NarrowSums, class Member = std::identity>
  void move(Series<Item> series, NarrowSums&& narrow_sums, Member member = {}) const {
    std::vector<Item>& wide = totals(series);
    wide.resize(narrow_sums.size());  // a histogram grows
    for (std::size_t i = 0; i < wide.size(); ++i) {
      wide[i] += std::exchange(std::invoke(member, narrow_sums[i]), {});
    }
  }

 private:
  Sums& sums_;
  const Design& design_;
};

}  // namespace perksim
