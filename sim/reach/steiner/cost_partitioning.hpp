#pragma once

#include <cstdint>
#include <vector>

#include "sim/reach/steiner/remaining_graph.hpp"

// A Steiner tree holds only one of the several parts that a group needs, and so misses the price of
// the others. These functions move such prices to where the tree does pay them. No path ever costs
// more by the new prices than by the old, so a lower bound stays one. `prices` are by vertex.

namespace perksim {

/// Divides the price of each prerequisite among its users, and hands a share to each that cannot do
/// without it. Picks always move, and points only if asked.
void pass_prices_on(const RemainingGraph& graph, bool moves_points, std::vector<PathCost>& prices);

/// For a group that every path must meet with k of its steps. Returns the sum of the k lowest
/// prices, and leaves each step only what it costs above the highest of these.
PathCost pay_ahead(const RemainingGraph& graph, std::uint32_t need,
                   const std::vector<bool>& is_possible, std::vector<PathCost>& prices);

}  // namespace perksim
