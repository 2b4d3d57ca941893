#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/rules/holdings.hpp"
#include "sim/rules/rarity_set.hpp"

namespace perksim {

/// The owned upgrades that are open in a CandidatePool, for a recipe's `owned` and `new`. They are
/// few whatever the size of the pool, so they are listed anew for each hand that asks.
class OwnedCandidates {
 public:
  explicit OwnedCandidates(const Design& design)
      : upgrades_(design.upgrade_count), counts_(design.rarities.size()) {}

  void forget() { is_found_ = false; }
  /// Does nothing if they have been found since the last `forget`.
  template <class Pool>
  void find(const Holdings& holdings, const Pool& pool) {
    if (is_found_) return;
    is_found_ = true;
    upgrades_.clear();
    for (const EntryIndex entry : holdings.owned()) upgrades_.push_if(pool.is_open(entry), entry);
    std::ranges::fill(counts_, 0);
    for (const EntryIndex upgrade : upgrades_) {
      for_each_rarity(pool.rarities(upgrade), [&](RarityIndex rarity) { ++counts_[rarity]; });
    }
  }

  std::span<const EntryIndex> upgrades() const { return upgrades_.items(); }
  std::int32_t count(RarityIndex rarity) const { return counts_[rarity]; }

 private:
  bool is_found_ = false;
  BoundedList<EntryIndex> upgrades_;
  std::vector<std::int32_t> counts_;
};

}  // namespace perksim
