#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "sim/base/bounded_list.hpp"
#include "sim/design/design.hpp"
#include "sim/rules/rarity_set.hpp"

namespace perksim {

/// The open upgrades among a few entries: those that the player owns, or that have an uncommon tag.
/// Listing them anew for each hand that asks costs less than keeping a CandidatePool in step.
class ListedCandidates {
 public:
  /// A tag that more entries have gets a pool.
  static constexpr std::size_t most_holders = 64;

  explicit ListedCandidates(const Design& design)
      : upgrades_(design.upgrade_count), rarity_count_(design.rarities.size()) {}

  void forget() { entries_ = nullptr; }
  /// Does nothing if it has found those of the same entries since the last `forget`.
  template <class Pool>
  void find(std::span<const EntryIndex> entries, const Pool& pool) {
    if (entries_ == entries.data()) return;
    entries_ = entries.data();
    upgrades_.clear();
    for (const EntryIndex entry : entries) upgrades_.push_if(pool.is_open(entry), entry);
    for (std::size_t first = 0; first < rarity_count_; first += 4)
      std::fill_n(&counts_[first], 4, 0);
    rarities_ = 0;
    for (const EntryIndex upgrade : upgrades_) {
      rarities_ |= pool.rarities(upgrade);
      for_each_rarity(pool.rarities(upgrade), [&](RarityIndex rarity) { ++counts_[rarity]; });
    }
  }

  std::span<const EntryIndex> upgrades() const { return upgrades_.items(); }
  bool holds(EntryIndex upgrade) const { return std::ranges::count(upgrades_, upgrade) > 0; }
  /// The rarities that have a candidate, and how many each has.
  RaritySet available() const { return rarities_; }
  const std::int32_t* candidate_counts() const { return counts_.data(); }

 private:
  const EntryIndex* entries_ = nullptr;
  BoundedList<EntryIndex> upgrades_;
  std::size_t rarity_count_;
  RaritySet rarities_ = 0;
  std::array<std::int32_t, limits::rarities> counts_{};
};

/// Whether a recipe's filter has a CandidatePool of its own.
inline bool needs_own_pool(const Design& design, CardFilter filter) {
  return filter.kind == CardFilter::Kind::tag &&
         design.tags[filter.tag].holders.size() > ListedCandidates::most_holders;
}

}  // namespace perksim
