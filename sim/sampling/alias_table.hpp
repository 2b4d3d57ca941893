#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/sampling/sum_tree.hpp"
#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// The weight table for a large pool: it proposes upgrades in proportion to their weight, at a cost
/// that does not grow with their number. It may propose one that has closed (stopped being a
/// candidate) since it was put in; the caller rejects it and asks again.
///
/// What is open at the start of a run lies in an alias table (Walker, Vose) that never changes.
/// What opens later goes on a list with prefix sums. When half of the weight has closed, `compact`
/// drops the alias table and lists what is left, so that a drained pool stays quick.
///
/// That serves while each upgrade opens once and keeps its weight. A run in which one does not goes
/// over to a SumTree, until it restarts.
class AliasTable {
 public:
  /// `open` is a subset of `all`.
  AliasTable(std::span<const WeightedItem> all, std::span<const WeightedItem> open);

  void restart() {
    if (changed_) reset();
  }
  template <class IsOpen>
  void change(WeightedItem item, bool opens, IsOpen is_open) {
    changed_ = true;
    // Whether it opens cannot be predicted, so both cases take the same steps.
    const FixedWeight if_opens = -FixedWeight{opens};
    total_ += item.weight & if_opens;
    closed_weight_ += item.weight & ~if_opens;
    list_[listed_] = item;
    prefix_sums_[listed_] = total_ | ~if_opens;
    listed_ += opens ? 1 : 0;
    if (listed_ > 4 * first_step_) first_step_ *= 4;
    if (closed_weight_ >= (total_ / 2 | if_opens)) compact(is_open);
  }

  /// Gives an upgrade any weight, 0 if it is closed. The first call of a run takes the table back
  /// to the start, so the caller must set all that has changed, and call `change` no more.
  void set_weight(WeightedItem item) {
    if (!uses_tree_) go_over_to_tree();
    tree_->set_weight(item);
  }
  /// Must follow one or more calls of `set_weight`.
  void add_up() {
    if (!uses_tree_) return;
    tree_->add_up();
    total_ = tree_->total();
  }

  FixedWeight total() const { return total_; }
  std::size_t size() const { return uses_tree_ ? all_.size() : alias_items().size() + listed_; }

  /// The upgrade on which `target` falls, which must be below the total.
  EntryIndex propose(FixedWeight target) const {
    if (target < alias_weight_) [[likely]] {
      const Column& column = columns_[target >> column_bits_];
      return column.upgrades[target >= column.split ? 1 : 0];
    }
    if (uses_tree_) [[unlikely]]
      return tree_->propose(target);
    std::size_t at = 0;
    for (std::size_t step = first_step_; step > 0; step /= 4) {
      at += step * quarter_of(target, &prefix_sums_[at], step);
    }
    return list_[at].upgrade;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const WeightedItem& item : alias_items()) visit(item.upgrade);
    for (std::size_t at = 0; at < listed_; ++at) visit(list_[at].upgrade);
    for (std::size_t at = 0; uses_tree_ && at < all_.size(); ++at) visit(all_[at]);
  }

  /// Throws a std::logic_error unless each of the open items is proposed with exactly its weight.
  void check_invariants(std::span<const WeightedItem> open) const;

 private:
  struct Column {
    FixedWeight split =
        0;  ///< the first upgrade gets the targets below it, and the second the others
    std::array<EntryIndex, 2> upgrades{};
  };

  std::span<const WeightedItem> alias_items() const {
    return {initial_items_.data(), alias_weight_ > 0 ? initial_items_.size() : 0};
  }
  void build_table();
  void reset();
  void go_over_to_tree();
  template <class IsOpen>
  void compact(IsOpen is_open);
  void end_list(std::size_t length, FixedWeight total);

  FixedWeight total_ = 0;
  FixedWeight alias_weight_ = 0;  ///< the weight in the columns; 0 once compacted
  int column_bits_ = 0;           ///< a column spans a weight of 2^bits, so that a shift finds it
  std::vector<Column> columns_;
  std::size_t first_step_ = 0;
  std::vector<FixedWeight>
      prefix_sums_;  ///< continue from `alias_weight_`; padded with the maximum
  std::vector<WeightedItem> list_;
  std::size_t listed_ = 0;
  FixedWeight closed_weight_ = 0;
  bool changed_ = false;
  bool uses_tree_ = false;
  std::unique_ptr<SumTree> tree_;  ///< built when it is first needed
  std::vector<EntryIndex> all_;

  std::vector<WeightedItem> initial_items_;
  FixedWeight initial_weight_ = 0;
};

template <class IsOpen>
[[gnu::noinline]] void AliasTable::compact(IsOpen is_open) {
  WeightedItem* const list = list_.data();
  FixedWeight* const prefix_sums = prefix_sums_.data();
  std::size_t kept = 0;
  FixedWeight total = 0;
  const auto keep_if_open = [&](WeightedItem item) {
    const FixedWeight open = is_open(item.upgrade) ? 1 : 0;
    total += item.weight & -open;
    list[kept] = item;
    prefix_sums[kept] = total;
    kept += open;
  };
  for (const WeightedItem& item : std::span(list, listed_)) keep_if_open(item);
  for (const WeightedItem& item : alias_items()) keep_if_open(item);
  alias_weight_ = 0;
  closed_weight_ = 0;
  end_list(kept, total);
}

}  // namespace perksim
