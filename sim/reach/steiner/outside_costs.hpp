#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/design/types.hpp"

namespace perksim {

/// A set of terminals, a bit for each.
using TerminalSet = std::uint32_t;

/// Calls `visit` with each way to divide a set in two.
template <class Visit>
void for_each_split(TerminalSet set, Visit visit) {
  const TerminalSet others = set & (set - 1);
  for (TerminalSet part = others; part != 0; part = (part - 1) & others) visit(part, set ^ part);
}

/// For a plain Steiner tree problem, the least that the rest of a tree costs beside any subtree.
/// Like the inside-outside algorithm, it fills Dreyfus and Wagner's table from the terminals to the
/// root, and then a second one the other way. That is slow, but it is then an exact estimate for
/// the plain problem and a good one for any harder problem on the same graph, as in A*.
class OutsideCosts {
 public:
  /// The prices must add up to less than this.
  static constexpr Points max_total = 1 << 29;

  /// `supports` and `prices` are by vertex, and vertex 0 is the root.
  OutsideCosts(const std::vector<std::vector<std::uint32_t>>& supports,
               std::span<const Points> prices, std::span<const std::uint32_t> terminals);

  /// How many steps that takes; more than any search has, if the tables would be too large.
  static std::int64_t steps_for(std::size_t vertices, std::size_t terminals);

  /// The cheapest tree that holds the vertex and all terminals but those of `below`.
  Points beside(TerminalSet below, std::uint32_t vertex) const {
    return outside_[(all_ ^ below) * stride_ + vertex];
  }

 private:
  TerminalSet all_;
  std::size_t stride_;
  std::vector<std::int32_t> outside_;  ///< by the set of terminals that a tree holds, and by vertex
};

}  // namespace perksim
