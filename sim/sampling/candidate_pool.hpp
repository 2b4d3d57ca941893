#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "sim/base/invariant.hpp"
#include "sim/base/random.hpp"
#include "sim/design/schedule.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/sampling/lookahead_table.hpp"

namespace perksim {

/// Hands are numbered, so that a new one lets every card back in without clearing anything.
using HandNumber = std::uint64_t;

/// The upgrades of one source, kept in step with a player's holdings for the FastSampler. It knows
/// which are open (are candidates) and how many of those each rarity has. It has a weight table for
/// each rarity or, with `rarity-weights` off, one for all.
template <class WeightTable>
class CandidatePool {
 public:
  /// `weight_scale` converts a design's weights to fixed point.
  CandidatePool(const Holdings& holdings, Tricks tricks, SourceIndex source, double weight_scale);

  /// Must come before the holdings restart, since it undoes the changes that they have recorded.
  void restart(const Holdings& holdings);
  /// Applies what has changed in the holdings since the last call, and primes the tables.
  void catch_up(const Holdings& holdings, Random& random) {
    if (changes_seen_ != holdings.changes().size()) apply_changes(holdings, random);
    if (invariant_schedule_.is_due(members_.size())) check_invariants(holdings);
  }

  /// Catches up, and then primes every table, so that the next proposals depend on `random` alone.
  void prime_anew(const Holdings& holdings, Random& random) {
    Random discarded;
    catch_up(holdings, discarded);
    for (LookaheadTable<WeightTable>& table : tables_) table.prime(random.bits());
  }

  /// Recounts the candidates and their weights from the holdings, and throws a std::logic_error if
  /// the pool disagrees. The sanitizer build calls it after `catch_up`.
  void check_invariants(const Holdings& holdings) const;

  /// The rarities that have a candidate for a new hand, and how many each has.
  RaritySet available() const { return available_; }
  const std::int32_t* candidate_counts() const { return candidate_counts_.data(); }
  /// For each entry, the last hand that it is kept out of. It is a candidate in later hands.
  HandNumber* out_until() { return out_until_.data(); }
  LookaheadTable<WeightTable>* tables() { return tables_.data(); }
  RaritySet rarities(EntryIndex upgrade) const { return members_[upgrade].rarities; }
  FixedWeight weight(EntryIndex upgrade) const { return members_[upgrade].weight; }

 private:
  static constexpr HandNumber closed = std::numeric_limits<HandNumber>::max();
  /// The value of `changes_seen_` while the run has not used this pool, and no table is primed.
  static constexpr std::size_t unused = std::numeric_limits<std::size_t>::max();

  struct Member {
    FixedWeight weight = 0;
    RaritySet rarities = 0;
    Blocks barring = 0;  ///< the blocks that close it; 0 for an entry outside this pool
    bool open_at_start = false;
  };

  /// The tables that hold a member, as a set.
  RaritySet tables_of(const Member& member) const { return by_rarity_ ? member.rarities : 1; }
  void apply_changes(const Holdings& holdings, Random& random);
  void set_open(EntryIndex upgrade, bool opens);

  bool by_rarity_;
  RaritySet available_ = 0;
  RaritySet initial_available_ = 0;
  std::size_t changes_seen_ = unused;
  std::vector<HandNumber> out_until_;
  std::vector<Member> members_;  ///< for each entry
  std::vector<LookaheadTable<WeightTable>> tables_;
  std::array<std::int32_t, limits::rarities> candidate_counts_{};
  std::vector<std::int32_t> initial_counts_;
  [[no_unique_address]] InvariantSchedule invariant_schedule_;
};

template <class WeightTable>
CandidatePool<WeightTable>::CandidatePool(const Holdings& holdings, Tricks tricks,
                                          SourceIndex source, double weight_scale)
    : by_rarity_(tricks.rarity_weights),
      out_until_(holdings.design().entry_count(), closed),
      members_(holdings.design().entry_count()) {
  const Design& design = holdings.design();
  std::vector<std::vector<WeightedItem>> all_items(by_rarity_ ? design.rarities.size() : 1);
  std::vector<std::vector<WeightedItem>> open_items(all_items.size());
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (!upgrade.is_drawn() || !belongs_to(upgrade, source)) continue;
    Member& member = members_[index];
    member.weight = static_cast<FixedWeight>(base_weight(upgrade, tricks) * weight_scale);
    member.rarities = rarities_of(upgrade);
    member.barring = barring_blocks(upgrade, tricks);
    member.open_at_start = (holdings.blocks(index) & member.barring) == 0;
    if (member.open_at_start) set_open(index, true);
    for_each_rarity(tables_of(member), [&](RarityIndex table) {
      all_items[table].push_back({index, member.weight});
      if (member.open_at_start) open_items[table].push_back({index, member.weight});
    });
  }
  for (std::size_t table = 0; table < all_items.size(); ++table) {
    tables_.emplace_back(all_items[table], open_items[table]);
  }
  initial_available_ = available_;
  initial_counts_.assign(candidate_counts_.begin(),
                         candidate_counts_.begin() + design.rarities.size());
}

template <class WeightTable>
void CandidatePool<WeightTable>::restart(const Holdings& holdings) {
  if (changes_seen_ == unused) return;
  for (const auto& change : holdings.changes().first(std::exchange(changes_seen_, unused))) {
    out_until_[change.entry] = members_[change.entry].open_at_start ? 0 : closed;
  }
  std::copy(initial_counts_.begin(), initial_counts_.end(), candidate_counts_.begin());
  for (WeightTable& table : tables_) table.restart();
  available_ = initial_available_;
}

template <class WeightTable>
[[gnu::noinline, gnu::flatten]] void CandidatePool<WeightTable>::apply_changes(
    const Holdings& holdings, Random& random) {
  RaritySet unprimed = 0;
  if (changes_seen_ == unused) {
    changes_seen_ = 0;
    unprimed = ~RaritySet{0} >> (limits::rarities - tables_.size());
  }
  const auto is_open = [&](EntryIndex upgrade) { return out_until_[upgrade] != closed; };
  for (const auto& change : holdings.changes().subspan(changes_seen_)) {
    const Member& member = members_[change.entry];
    const bool opens = (change.after & member.barring) == 0;
    if (opens == ((change.before & member.barring) == 0)) continue;
    set_open(change.entry, opens);
    unprimed |= tables_of(member);
    for_each_rarity(tables_of(member), [&](RarityIndex table) {
      tables_[table].change({change.entry, member.weight}, opens, is_open);
    });
  }
  changes_seen_ = holdings.changes().size();
  for_each_rarity(unprimed, [&](RarityIndex table) { tables_[table].prime(random.bits()); });
}

template <class WeightTable>
void CandidatePool<WeightTable>::set_open(EntryIndex upgrade, bool opens) {
  out_until_[upgrade] = opens ? 0 : closed;
  for_each_rarity(members_[upgrade].rarities, [&](RarityIndex rarity) {
    candidate_counts_[rarity] += opens ? 1 : -1;
    available_ =
        (available_ & ~only(rarity)) | (RaritySet{candidate_counts_[rarity] > 0} << rarity);
  });
}

template <class WeightTable>
void CandidatePool<WeightTable>::check_invariants(const Holdings& holdings) const {
  std::array<std::int32_t, limits::rarities> counts{};
  RaritySet available = 0;
  std::vector<std::vector<WeightedItem>> open_items(tables_.size());
  for (EntryIndex upgrade{0}; upgrade < members_.size(); ++upgrade) {
    const Member& member = members_[upgrade];
    const bool is_open = member.rarities != 0 && (holdings.blocks(upgrade) & member.barring) == 0;
    require_invariant(is_open == (out_until_[upgrade] != closed),
                      "a pool knows which upgrades are open");
    if (!is_open) continue;
    available |= member.rarities;
    for_each_rarity(member.rarities, [&](RarityIndex rarity) { ++counts[rarity]; });
    for_each_rarity(tables_of(member), [&](RarityIndex table) {
      open_items[table].push_back({upgrade, member.weight});
    });
  }
  require_invariant(counts == candidate_counts_ && available == available_,
                    "a pool counts its candidates by rarity");
  for (std::size_t table = 0; table < tables_.size(); ++table) {
    tables_[table].check_invariants(open_items[table]);
  }
}

}  // namespace perksim
