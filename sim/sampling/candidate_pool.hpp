#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "sim/base/invariant.hpp"
#include "sim/base/random.hpp"
#include "sim/design/source_members.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/sampling/lookahead_table.hpp"
#include "sim/sampling/pool_layout.hpp"

namespace perksim {

/// Hands are numbered, so that a new one lets every card back in without clearing anything.
using HandNumber = std::uint64_t;

/// The upgrades of one source that pass one filter, kept in step with a player's holdings for the
/// FastSampler. It knows which are open (are candidates) and how many of those each rarity has. It
/// has a weight table for each rarity or, with `rarity-weights` off, one for all.
template <class WeightTable>
class CandidatePool {
 public:
  /// The filter is `any` or a tag.
  CandidatePool(const Holdings& holdings, Tricks tricks, const SourceMembers& source_members,
                SourceIndex source, CardFilter filter, WeightScale scale);

  /// Must come before the holdings restart, since it undoes the changes that they have recorded.
  void restart(const Holdings& holdings);
  /// Whether the pool has caught up in this run, and so needs a restart.
  bool is_in_use() const { return changes_seen_ != unused; }
  /// Applies what has changed in the holdings since the last call, and primes the tables.
  void catch_up(const Holdings& holdings, Random& random) {
    if (changes_seen_ != holdings.changes().size()) apply_changes(holdings, random);
    if (invariant_schedule_.is_due(members_.size())) check_invariants(holdings);
  }

  /// The same for weights. It must come after `catch_up`.
  void follow(const ChangedWeights& weights, const Holdings& holdings, Random& random) {
    weights_ = &weights;
    if (weights_seen_ != weights.changed().size()) apply_weights(holdings, random);
  }
  /// False once a change has taken a weight too far for fixed point. The tables' proposals then no
  /// longer have the right chances.
  bool has_true_weights() const { return has_true_weights_; }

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
  bool is_open(EntryIndex upgrade) const { return out_until_[upgrade] < closed; }
  RaritySet rarities(EntryIndex upgrade) const { return members_[upgrade].rarities; }
  FixedWeight weight(EntryIndex upgrade) const { return members_[upgrade].weight; }

 private:
  // Values of `out_until_` that no hand reaches.
  static constexpr HandNumber not_yet_open = std::numeric_limits<HandNumber>::max();
  static constexpr HandNumber closed = not_yet_open - 1;
  /// The value of `changes_seen_` while the run has not used this pool, and no table is primed.
  static constexpr std::size_t unused = std::numeric_limits<std::size_t>::max();

  struct Member {
    FixedWeight weight = 0;
    RaritySet rarities = 0;
    std::uint16_t barring =
        0;  ///< the Blocks that open or close it; 0 for an entry outside this pool
    std::uint16_t watched = 0;  ///< the same, but 0 if it states a weight of 0
    bool open_at_start = false;
  };

  /// The tables that hold a member, as a set.
  RaritySet tables_of(const Member& member) const { return by_rarity_ ? member.rarities : 1; }
  static bool allows(Blocks blocks, Blocks barring) { return (blocks & barring) == 0; }
  void apply_changes(const Holdings& holdings, Random& random);
  void apply_weights(const Holdings& holdings, Random& random);
  RaritySet refresh_changed(const Holdings& holdings);
  RaritySet refresh(EntryIndex upgrade, bool is_allowed);
  void update_weight(EntryIndex upgrade);
  void prime(RaritySet tables, Random& random) {
    for_each_rarity(tables, [&](RarityIndex table) { tables_[table].prime(random.bits()); });
  }
  void add_up(RaritySet tables) {
    for_each_rarity(tables, [&](RarityIndex table) { tables_[table].add_up(); });
  }
  void set_open(EntryIndex upgrade, bool opens);
  void restore(EntryIndex upgrade) {
    out_until_[upgrade] = members_[upgrade].open_at_start ? 0 : not_yet_open;
  }

  bool by_rarity_;
  RaritySet available_ = 0;
  RaritySet initial_available_ = 0;
  std::size_t changes_seen_ = unused;
  std::vector<HandNumber> out_until_;
  std::vector<Member> members_;  ///< for each entry
  std::vector<LookaheadTable<WeightTable>> tables_;
  std::array<std::int32_t, limits::rarities> candidate_counts_{};
  std::vector<std::int32_t> initial_counts_;

  Tricks tricks_;
  WeightScale scale_;
  /// In this run a weight has changed or an upgrade has opened again, so the tables are kept with
  /// `set_weight`.
  bool sets_weights_ = false;
  bool has_true_weights_ = true;
  const ChangedWeights* weights_ = nullptr;  ///< null until `follow` is called in this run
  std::size_t weights_seen_ = 0;
  std::vector<WeightedItem> former_weights_;  ///< to undo this run's changes
  [[no_unique_address]] InvariantSchedule invariant_schedule_;
};

template <class WeightTable>
CandidatePool<WeightTable>::CandidatePool(const Holdings& holdings, Tricks tricks,
                                          const SourceMembers& source_members, SourceIndex source,
                                          CardFilter filter, WeightScale scale)
    : by_rarity_(tricks.rarity_weights),
      out_until_(holdings.design().entry_count(), not_yet_open),
      members_(holdings.design().entry_count()),
      tricks_(tricks),
      scale_(scale) {
  const Design& design = holdings.design();
  std::vector<std::vector<WeightedItem>> all_items(by_rarity_ ? design.rarities.size() : 1);
  std::vector<std::vector<WeightedItem>> open_items(all_items.size());
  source_members.for_each(source, [&](EntryIndex index) {
    const Entry& upgrade = design.entries[index];
    if (!upgrade.is_drawn() || !passes_filter(holdings, filter, index)) return;
    Member& member = members_[index];
    member.weight = static_cast<FixedWeight>(base_weight(upgrade.weight, tricks) * scale.factor);
    member.rarities = rarities_of(upgrade);
    member.barring = static_cast<std::uint16_t>(barring_blocks(upgrade, tricks));
    member.watched = member.weight > 0 ? member.barring : 0;
    member.open_at_start = member.weight > 0 && allows(holdings.blocks(index), member.barring);
    if (member.open_at_start) set_open(index, true);
    for_each_rarity(tables_of(member), [&](RarityIndex table) {
      all_items[table].push_back({index, member.weight});
      if (member.open_at_start) open_items[table].push_back({index, member.weight});
    });
  });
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
    restore(change.entry);
  }
  for (; !former_weights_.empty(); former_weights_.pop_back()) {
    members_[former_weights_.back().upgrade].weight = former_weights_.back().weight;
    restore(former_weights_.back().upgrade);
  }
  weights_ = nullptr;
  weights_seen_ = 0;
  sets_weights_ = false;
  has_true_weights_ = true;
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
  const auto is_still_open = [&](EntryIndex upgrade) { return is_open(upgrade); };
  bool is_irregular = sets_weights_;
  const std::size_t first = is_irregular ? holdings.changes().size() : changes_seen_;
  for (const auto& change : holdings.changes().subspan(first)) {
    const Member& member = members_[change.entry];
    const bool opens = allows(change.after, member.watched);
    if (opens == allows(change.before, member.watched)) continue;
    // A mask stands in for a branch on `opens`, which could not be predicted.
    const HandNumber state_if_opens = out_until_[change.entry] & -HandNumber{opens};
    if (state_if_opens == closed || (weights_ != nullptr && opens)) [[unlikely]] {
      if (weights_ != nullptr) update_weight(change.entry);
      is_irregular = out_until_[change.entry] == closed || member.weight == 0;
      if (is_irregular) break;
    }
    set_open(change.entry, opens);
    unprimed |= tables_of(member);
    for_each_rarity(tables_of(member), [&](RarityIndex table) {
      tables_[table].change({change.entry, member.weight}, opens, is_still_open);
    });
  }
  if (is_irregular) unprimed |= refresh_changed(holdings);
  changes_seen_ = holdings.changes().size();
  prime(unprimed, random);
}

/// An upgrade that its blocks keep closed gets its new weight only when it opens.
template <class WeightTable>
[[gnu::noinline, gnu::flatten]] void CandidatePool<WeightTable>::apply_weights(
    const Holdings& holdings, Random& random) {
  const Holdings::View view = holdings.view();
  RaritySet unprimed = 0;
  for (const std::uint32_t changed : weights_->changed().subspan(weights_seen_)) {
    const EntryIndex upgrade{changed};
    const Member& member = members_[upgrade];
    if (member.rarities == 0) continue;
    const bool is_allowed = allows(view.blocks(upgrade), member.barring);
    if (!is_allowed && member.watched != 0) continue;
    if (!sets_weights_) unprimed |= refresh_changed(holdings);
    unprimed |= refresh(upgrade, is_allowed);
  }
  weights_seen_ = weights_->changed().size();
  add_up(unprimed);
  prime(unprimed, random);
}

/// Refreshes what the new changes of the holdings have opened or closed; the first time in a run,
/// what any change has. Returns the tables that it touched.
template <class WeightTable>
[[gnu::noinline, gnu::flatten]] RaritySet CandidatePool<WeightTable>::refresh_changed(
    const Holdings& holdings) {
  const Holdings::View view = holdings.view();
  const std::size_t first = std::exchange(sets_weights_, true) ? changes_seen_ : 0;
  RaritySet tables = 0;
  for (const auto& change : holdings.changes().subspan(first)) {
    const Blocks barring = members_[change.entry].barring;
    if (allows(change.after, barring) == allows(change.before, barring)) continue;
    tables |= refresh(change.entry, allows(view.blocks(change.entry), barring));
  }
  add_up(tables);
  return tables;
}

/// Gives a member its present state and weight, and returns the tables that hold it.
template <class WeightTable>
RaritySet CandidatePool<WeightTable>::refresh(EntryIndex upgrade, bool is_allowed) {
  if (is_allowed && weights_ != nullptr) update_weight(upgrade);
  const Member& member = members_[upgrade];
  const FixedWeight weight = is_allowed ? member.weight : 0;
  if ((weight > 0) != is_open(upgrade)) set_open(upgrade, weight > 0);
  for_each_rarity(tables_of(member), [&](RarityIndex table) {
    tables_[table].set_weight({upgrade, weight});
  });
  return tables_of(member);
}

template <class WeightTable>
void CandidatePool<WeightTable>::update_weight(EntryIndex upgrade) {
  if (!weights_->is_changed(upgrade)) return;
  const double scaled = base_weight(weights_->of(upgrade), tricks_) * scale_.factor;
  const double kept = scaled == 0 ? 0 : std::clamp(scaled, WeightScale::least, scale_.most);
  has_true_weights_ = has_true_weights_ && kept == scaled;
  former_weights_.push_back({upgrade, members_[upgrade].weight});
  members_[upgrade].weight = static_cast<FixedWeight>(static_cast<std::int64_t>(kept));
}

template <class WeightTable>
void CandidatePool<WeightTable>::set_open(EntryIndex upgrade, bool opens) {
  // Without a branch: 0 and one candidate more if it opens, else `closed` and one fewer.
  out_until_[upgrade] = closed & (HandNumber{opens} - 1);
  for_each_rarity(members_[upgrade].rarities, [&](RarityIndex rarity) {
    candidate_counts_[rarity] += 2 * std::int32_t{opens} - 1;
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
    const bool is_candidate = member.weight > 0 && allows(holdings.blocks(upgrade), member.barring);
    require_invariant(is_candidate == is_open(upgrade), "a pool knows which upgrades are open");
    if (!is_candidate) continue;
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
