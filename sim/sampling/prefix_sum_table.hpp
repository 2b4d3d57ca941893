#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "sim/base/invariant.hpp"
#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// The weight table for a small pool: it proposes one of up to 16 upgrades in proportion to its
/// weight. Each has a fixed position in an array of prefix sums, and weighs nothing while it is
/// closed (not a candidate). A small pool drains within a run, so it pays never to propose a closed
/// one. None of the operations has a branch to mispredict.
class PrefixSumTable {
 public:
  static constexpr std::size_t capacity = 16;

  /// Both lists are in ascending order, and `open` is a subset of `all`.
  PrefixSumTable(std::span<const WeightedItem> all, std::span<const WeightedItem> open)
      : size_(all.size()) {
    upgrades_.fill(none);
    for (std::size_t position = 0; position < size_; ++position)
      upgrades_[position] = all[position].upgrade;
    for (const WeightedItem& item : open) add_from(item.upgrade, item.weight);
    initial_prefix_sums_ = prefix_sums_;
  }

  void restart() { prefix_sums_ = initial_prefix_sums_; }
  template <class IsOpen>
  void change(WeightedItem item, bool opens, IsOpen /*is_open*/) {
    // Plus the weight if it opens, and minus it otherwise.
    add_from(item.upgrade, (2 * FixedWeight{opens} - 1) * item.weight);
  }

  /// Gives an upgrade any weight, 0 if it is closed.
  void set_weight(WeightedItem item) {
    const std::size_t position = position_of(item.upgrade);
    const FixedWeight before = position > 0 ? prefix_sums_[position - 1] : 0;
    add_from(item.upgrade, item.weight - (prefix_sums_[position] - before));
  }

  void add_up() {}

  FixedWeight total() const { return prefix_sums_.back(); }
  std::size_t size() const { return size_; }

  /// The upgrade on which `target` falls, which must be below the total.
  EntryIndex propose(FixedWeight target) const {
    const std::size_t first = 4 * quarter_of(target, prefix_sums_.data(), 4);
    return upgrades_[first + quarter_of(target, &prefix_sums_[first], 1)];
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t position = 0; position < size_; ++position) visit(upgrades_[position]);
  }

  /// Throws a std::logic_error unless each of the open items is proposed with exactly its weight.
  void check_invariants(std::span<const WeightedItem> open) const {
    FixedWeight sum = 0;
    for (std::size_t position = 0; position < capacity; ++position) {
      const auto item = std::ranges::find(open, upgrades_[position], &WeightedItem::upgrade);
      sum += item != open.end() ? item->weight : 0;
      require_invariant(prefix_sums_[position] == sum, "the prefix sums add up the open weights");
    }
  }

 private:
  /// Adds to the prefix sums from the upgrade on, through a window on a row of masks.
  void add_from(EntryIndex upgrade, FixedWeight weight) {
    static constexpr auto masks = [] {
      std::array<FixedWeight, 2 * capacity> zeros_then_ones{};
      std::fill_n(&zeros_then_ones[capacity], capacity, ~FixedWeight{0});
      return zeros_then_ones;
    }();
    const FixedWeight* const mask = &masks[capacity - position_of(upgrade)];
#pragma GCC unroll 8
    for (std::size_t position = 0; position < capacity; ++position) {
      prefix_sums_[position] += weight & mask[position];
    }
  }
  std::uint32_t position_of(EntryIndex upgrade) const {
    std::uint32_t position = 0;
#pragma GCC unroll 4
    for (const EntryIndex listed : upgrades_) position += listed < upgrade ? 1 : 0;
    return position;
  }

  std::array<FixedWeight, capacity> prefix_sums_{};
  std::array<EntryIndex, capacity> upgrades_{};
  std::array<FixedWeight, capacity> initial_prefix_sums_{};
  std::size_t size_;
};

}  // namespace perksim
