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
  /// `all` is ascending and not empty. The upgrades that `initial` leaves out weigh 0.
  SumTree(std::span<const EntryIndex> all, std::span<const WeightedItem> initial);

  /// Goes back to the initial weights, in time proportional to what has been set since.
  void restart();
  /// Takes effect at the next `add_up`.
  void set_weight(WeightedItem item) {
    const std::uint32_t leaf = leaves_[item.upgrade];
    nodes_[leaf] = item.weight;
    set_leaves_.push_back(leaf);
  }
  void add_up();

  FixedWeight total() const { return nodes_[0]; }
  FixedWeight weight_of(EntryIndex upgrade) const { return nodes_[leaves_[upgrade]]; }
  /// The upgrade on which `target` falls, which must be below the total.
  [[gnu::pure]] EntryIndex propose(FixedWeight target) const;

 private:
  void add_up_node(std::size_t node) {
    const FixedWeight* const children = &nodes_[4 * node + 1];
    nodes_[node] = children[0] + children[1] + children[2] + children[3];
  }

  std::size_t first_leaf_ = 0;
  std::size_t last_leaf_ = 0;       ///< the last that has an upgrade
  std::vector<FixedWeight> nodes_;  ///< the children of node n are 4n + 1 to 4n + 4
  std::vector<FixedWeight> initial_nodes_;
  std::vector<EntryIndex> upgrades_;       ///< for each leaf
  std::vector<std::uint32_t> leaves_;      ///< for each upgrade, its node
  std::vector<std::uint32_t> set_leaves_;  ///< since the restart
  std::size_t added_up_ = 0;               ///< how many of those the sums include
};

}  // namespace perksim
