#include "sim/sampling/alias_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <unordered_map>
#include <utility>

#include "sim/base/invariant.hpp"

namespace perksim {
namespace {

constexpr FixedWeight past_the_list = std::numeric_limits<FixedWeight>::max();

/// The first step of a four-way search over so many items. Never below 4, so that short lists all
/// take two steps and the processor can predict the loop.
std::size_t first_step_for(std::size_t positions) {
  std::size_t step = 4;
  while (4 * step < positions) step *= 4;
  return step;
}

}  // namespace

AliasTable::AliasTable(std::span<const WeightedItem> all, std::span<const WeightedItem> open)
    : prefix_sums_(4 * first_step_for(all.size()) + 1, past_the_list),
      list_(all.size() + 1),
      initial_items_(open.begin(), open.end()) {
  for (const WeightedItem& item : open) initial_weight_ += item.weight;
  for (const WeightedItem& item : all) all_.push_back(item.upgrade);
  build_table();
  reset();
}

/// Vose's method: a column takes one small item whole and fills up from a large one. There are at
/// least as many full columns left as items, so a large one is always available. The last column,
/// which the total may cut short, is filled first and takes no small item.
void AliasTable::build_table() {
  if (initial_items_.empty()) return;
  column_bits_ =
      static_cast<int>(std::bit_width(initial_weight_ / (initial_items_.size() + 1))) - 1;
  const FixedWeight width = FixedWeight{1} << column_bits_;
  columns_.resize((initial_weight_ - 1) / width + 1);

  std::vector<WeightedItem> small;
  std::vector<WeightedItem> large;
  for (const WeightedItem& item : initial_items_)
    (item.weight < width ? small : large).push_back(item);
  for (std::size_t index = columns_.size(); index-- > 0;) {
    Column& column = columns_[index];
    column.split = index * width;
    FixedWeight room = std::min(width, initial_weight_ - column.split);
    if (room == width && !small.empty()) {
      column.upgrades[0] = small.back().upgrade;
      column.split += small.back().weight;
      room -= small.back().weight;
      small.pop_back();
    }
    WeightedItem& donor = large.back();
    column.upgrades[1] = donor.upgrade;
    donor.weight -= room;
    if (donor.weight >= width) continue;
    if (donor.weight > 0) small.push_back(donor);
    large.pop_back();
  }
}

void AliasTable::reset() {
  alias_weight_ = initial_weight_;
  closed_weight_ = 0;
  end_list(0, initial_weight_);
  changed_ = false;
  if (std::exchange(uses_tree_, false)) tree_->restart();
}

void AliasTable::go_over_to_tree() {
  if (!tree_) tree_ = std::make_unique<SumTree>(all_, initial_items_);
  uses_tree_ = changed_ = true;
  alias_weight_ = closed_weight_ = 0;
  end_list(0, tree_->total());
}

void AliasTable::end_list(std::size_t length, FixedWeight total) {
  for (std::size_t at = length; at <= std::max(length, listed_); ++at)
    prefix_sums_[at] = past_the_list;
  listed_ = length;
  total_ = total;
  first_step_ = first_step_for(length);
}

void AliasTable::check_invariants(std::span<const WeightedItem> open) const {
  std::unordered_map<EntryIndex, FixedWeight> proposed;
  for (FixedWeight start = 0; start < alias_weight_; start += FixedWeight{1} << column_bits_) {
    const Column& column = columns_[start >> column_bits_];
    const FixedWeight end = std::min(start + (FixedWeight{1} << column_bits_), alias_weight_);
    proposed[column.upgrades[0]] += column.split - start;
    proposed[column.upgrades[1]] += end - column.split;
  }
  FixedWeight covered = alias_weight_;
  for (std::size_t at = 0; at < listed_; ++at) {
    proposed[list_[at].upgrade] += prefix_sums_[at] - std::exchange(covered, prefix_sums_[at]);
  }
  for (std::size_t at = 0; uses_tree_ && at < all_.size(); ++at) {
    covered += proposed[all_[at]] = tree_->weight_of(all_[at]);
  }
  require_invariant(covered == total_ && prefix_sums_[listed_] == past_the_list,
                    "the columns and the list cover the total");
  FixedWeight open_weight = 0;
  for (const WeightedItem& item : open) {
    require_invariant(proposed[item.upgrade] == item.weight, "an open upgrade keeps its weight");
    open_weight += item.weight;
  }
  require_invariant(open_weight + closed_weight_ == total_, "the rest of the total has closed");
}

}  // namespace perksim
