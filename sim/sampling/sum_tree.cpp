#include "sim/sampling/sum_tree.hpp"

#include <array>

namespace perksim {

SumTree::SumTree(std::span<const EntryIndex> all, std::span<const WeightedItem> initial)
    : upgrades_(all.begin(), all.end()), leaves_(all.back() + 1) {
  std::size_t leaf_count = 1;
  for (; leaf_count < all.size(); leaf_count *= 4) first_leaf_ += leaf_count;
  nodes_.resize(first_leaf_ + leaf_count);
  upgrades_.resize(leaf_count, none);
  for (std::size_t position = 0; position < all.size(); ++position) {
    leaves_[all[position]] = static_cast<std::uint32_t>(first_leaf_ + position);
  }
  for (const WeightedItem& item : initial) set_leaf(leaves_[item.upgrade], item.weight);
}

void SumTree::restart() {
  for (; !undo_.empty(); undo_.pop_back()) {
    set_leaf(leaves_[undo_.back().upgrade], undo_.back().weight);
  }
}

EntryIndex SumTree::propose(FixedWeight target) const {
  std::size_t node = 0;
  while (node < first_leaf_) {
    const FixedWeight* const children = &nodes_[4 * node + 1];
    const std::array<FixedWeight, 4> before{0, children[0], children[0] + children[1],
                                            children[0] + children[1] + children[2]};
    const std::size_t child = quarter_of(target, &before[1], 1);
    target -= before[child];
    node = 4 * node + 1 + child;
  }
  return upgrades_[node - first_leaf_];
}

}  // namespace perksim
