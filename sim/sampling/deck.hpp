#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/design/schedule.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/sampling/lookahead_table.hpp"

namespace perksim {

/// Hands are numbered, so that a new one lets every card back in without clearing anything.
using HandNumber = std::uint64_t;

/// The upgrades of one source, kept up with a player's holdings: which are candidates, how many
/// each rarity has, and an urn for each rarity (with `rarity-weights` off, one for all).
template <class Urn>
class Deck {
 public:
  /// `mass_per_weight` turns a weight into fixed point.
  Deck(const Holdings& holdings, Tricks tricks, SourceIndex source, double mass_per_weight);

  /// Must come before the holdings restart, which forget what has changed.
  void restart(const Holdings& holdings);
  /// Leaves every urn primed.
  void catch_up(const Holdings& holdings, Random& random) {
    if (changes_seen_ != holdings.changes().size()) apply_changes(holdings, random);
  }

  /// The rarities that have a candidate for a new hand, and how many each has.
  RaritySet stocked() const { return stocked_; }
  const std::int32_t* stocks() const { return stocks_.data(); }
  /// For each entry: it is a candidate in the hands whose number is greater.
  HandNumber* out_until() { return out_until_.data(); }
  PrimedUrn<Urn>* urns() { return urns_.data(); }
  RaritySet rarities(EntryIndex upgrade) const { return members_[upgrade].rarities; }
  Mass mass(EntryIndex upgrade) const { return members_[upgrade].mass; }

 private:
  static constexpr HandNumber closed = std::numeric_limits<HandNumber>::max();
  /// As the changes seen: the run has not used this deck yet, and no urn is primed.
  static constexpr std::size_t unused = std::numeric_limits<std::size_t>::max();

  struct Member {
    Mass mass = 0;
    RaritySet rarities = 0;
    Blocks bars = 0;  ///< 0 for an entry that is not in this deck, so that it never seems to change
    bool open_at_start = false;
  };

  /// The urns that hold a member, as a set.
  RaritySet urns_of(const Member& member) const { return by_rarity_ ? member.rarities : 1; }
  void apply_changes(const Holdings& holdings, Random& random);
  void restock(EntryIndex upgrade, bool opens);

  bool by_rarity_;
  RaritySet stocked_ = 0;
  RaritySet first_stocked_ = 0;
  std::size_t changes_seen_ = unused;
  std::vector<HandNumber> out_until_;
  std::vector<Member> members_;  ///< for each entry
  std::vector<PrimedUrn<Urn>> urns_;
  std::array<std::int32_t, limits::rarities> stocks_{};
  std::vector<std::int32_t> first_stocks_;
};

template <class Urn>
Deck<Urn>::Deck(const Holdings& holdings, Tricks tricks, SourceIndex source, double mass_per_weight)
    : by_rarity_(tricks.rarity_weights),
      out_until_(holdings.design().entry_count(), closed),
      members_(holdings.design().entry_count()) {
  const Design& design = holdings.design();
  std::vector<std::vector<Ball>> all_balls(by_rarity_ ? design.rarities.size() : 1);
  std::vector<std::vector<Ball>> open_balls(all_balls.size());
  for (EntryIndex index = 0; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (!upgrade.is_drawn() || !belongs_to(upgrade, source)) continue;
    Member& member = members_[index];
    member.mass = static_cast<Mass>(base_weight(upgrade, tricks) * mass_per_weight);
    member.rarities = rarities_of(upgrade);
    member.bars = blocks_that_bar(upgrade, tricks);
    member.open_at_start = (holdings.blocks(index) & member.bars) == 0;
    if (member.open_at_start) restock(index, true);
    for_each_rarity(urns_of(member), [&](RarityIndex urn) {
      all_balls[urn].push_back({index, member.mass});
      if (member.open_at_start) open_balls[urn].push_back({index, member.mass});
    });
  }
  for (std::size_t urn = 0; urn < all_balls.size(); ++urn) {
    urns_.emplace_back(all_balls[urn], open_balls[urn]);
  }
  first_stocked_ = stocked_;
  first_stocks_.assign(stocks_.begin(), stocks_.begin() + design.rarities.size());
}

template <class Urn>
void Deck<Urn>::restart(const Holdings& holdings) {
  if (changes_seen_ == unused) return;
  for (const auto& change : holdings.changes().first(std::exchange(changes_seen_, unused))) {
    out_until_[change.entry] = members_[change.entry].open_at_start ? 0 : closed;
  }
  std::copy(first_stocks_.begin(), first_stocks_.end(), stocks_.begin());
  for (Urn& urn : urns_) urn.restart();
  stocked_ = first_stocked_;
}

template <class Urn>
[[gnu::noinline, gnu::flatten]] void Deck<Urn>::apply_changes(const Holdings& holdings,
                                                              Random& random) {
  RaritySet unprimed = 0;
  if (changes_seen_ == unused) {
    changes_seen_ = 0;
    unprimed = ~RaritySet{0} >> (limits::rarities - urns_.size());
  }
  const auto is_open = [&](EntryIndex upgrade) { return out_until_[upgrade] != closed; };
  for (const auto& change : holdings.changes().subspan(changes_seen_)) {
    const Member& member = members_[change.entry];
    const bool opens = (change.after & member.bars) == 0;
    if (opens == ((change.before & member.bars) == 0)) continue;
    restock(change.entry, opens);
    unprimed |= urns_of(member);
    for_each_rarity(urns_of(member), [&](RarityIndex urn) {
      urns_[urn].change({change.entry, member.mass}, opens, is_open);
    });
  }
  changes_seen_ = holdings.changes().size();
  for_each_rarity(unprimed, [&](RarityIndex urn) { urns_[urn].prime(random.bits()); });
}

template <class Urn>
void Deck<Urn>::restock(EntryIndex upgrade, bool opens) {
  out_until_[upgrade] = opens ? 0 : closed;
  for_each_rarity(members_[upgrade].rarities, [&](RarityIndex rarity) {
    stocks_[rarity] += opens ? 1 : -1;
    stocked_ = (stocked_ & ~only(rarity)) | (RaritySet{stocks_[rarity] > 0} << rarity);
  });
}

}  // namespace perksim
