#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// A weight table in which any weight can be set at any time: a four-way tree of sums, laid out as
/// a heap. Setting a weight and proposing an upgrade both take logarithmic time.
class SumTree {
 public:
  SumTree() = default;
  /// `all` is ascending and not empty. The upgrades that `initial` leaves out weigh 0.
  SumTree(std::span<const EntryIndex> all, std::span<const WeightedItem> initial);

  bool is_built() const { return !nodes_.empty(); }
  /// Goes back to the initial weights, in time proportional to what has been set since.
  void restart();
  void set_weight(WeightedItem item) {
    const std::uint32_t leaf = leaves_[item.upgrade];
    if (nodes_[leaf] == item.weight) return;
    undo_.push_back({item.upgrade, nodes_[leaf]});
    set_leaf(leaf, item.weight);
  }

  FixedWeight total() const { return nodes_[0]; }
  FixedWeight weight_of(EntryIndex upgrade) const { return nodes_[leaves_[upgrade]]; }
  /// The upgrade on which `target` falls, which must be below the total.
  EntryIndex propose(FixedWeight target) const;

 private:
  void set_leaf(std::size_t node, FixedWeight weight) {
    const FixedWeight rise = weight - nodes_[node];  // wraps around for a fall
    for (; node > 0; node = (node - 1) / 4) nodes_[node] += rise;
    nodes_[0] += rise;
  }

  std::size_t first_leaf_ = 0;
  std::vector<FixedWeight> nodes_;     ///< the children of node n are 4n + 1 to 4n + 4
  std::vector<EntryIndex> upgrades_;   ///< for each leaf
  std::vector<std::uint32_t> leaves_;  ///< for each upgrade, its node
  std::vector<WeightedItem> undo_;
};

}  // namespace perksim
