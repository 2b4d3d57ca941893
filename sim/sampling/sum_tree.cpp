#include "sim/sampling/sum_tree.hpp"

#include <algorithm>
#include <utility>

namespace perksim {
namespace {

std::size_t parent_of(std::size_t node) { return (node - 1) / 4; }

}  // namespace

SumTree::SumTree(std::span<const EntryIndex> all, std::span<const WeightedItem> initial)
    : upgrades_(all.begin(), all.end()), leaves_(all.back() + 1) {
  std::size_t leaf_count = 1;
  for (; leaf_count < all.size(); leaf_count *= 4) first_leaf_ += leaf_count;
  nodes_.resize(first_leaf_ + leaf_count);
  upgrades_.resize(leaf_count, none);
  for (std::size_t position = 0; position < all.size(); ++position) {
    leaves_[all[position]] = static_cast<std::uint32_t>(first_leaf_ + position);
  }
  last_leaf_ = leaves_[all.back()];
  for (const WeightedItem& item : initial) set_weight(item);
  add_up();
  initial_nodes_ = nodes_;
  restart();
}

void SumTree::restart() {
  if (set_leaves_.size() * 32 > last_leaf_) {
    std::copy_n(initial_nodes_.begin(), last_leaf_ + 1, nodes_.begin());
  } else {
    for (std::size_t node : set_leaves_) {
      for (; node > 0; node = parent_of(node)) nodes_[node] = initial_nodes_[node];
    }
    nodes_[0] = initial_nodes_[0];
  }
  set_leaves_.clear();
  added_up_ = 0;
}

/// A few leaves are followed up to the root. For many it is quicker to add up every node.
void SumTree::add_up() {
  const auto fresh = std::span(set_leaves_).subspan(std::exchange(added_up_, set_leaves_.size()));
  if (fresh.size() * 12 <= last_leaf_ - first_leaf_) {
    for (std::size_t node : fresh) {
      while (node > 0) add_up_node(node = parent_of(node));
    }
    return;
  }
  for (std::size_t first = first_leaf_, last = last_leaf_; first > 0;) {
    first = parent_of(first);
    last = parent_of(last);
    for (std::size_t node = first; node <= last; ++node) add_up_node(node);
  }
}

EntryIndex SumTree::propose(FixedWeight target) const {
  std::size_t node = 0;
  while (node < first_leaf_) {
    const FixedWeight* const children = &nodes_[4 * node + 1];
    const FixedWeight past_one = children[0] <= target ? 1 : 0;
    const FixedWeight past_two = children[0] + children[1] <= target ? 1 : 0;
    const FixedWeight past_three = children[0] + children[1] + children[2] <= target ? 1 : 0;
    target -= (children[0] & -past_one) + (children[1] & -past_two) + (children[2] & -past_three);
    node = 4 * node + 1 + past_one + past_two + past_three;
  }
  return upgrades_[node - first_leaf_];
}

}  // namespace perksim
