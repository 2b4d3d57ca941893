#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/rules/holdings.hpp"
#include "sim/rules/timetable.hpp"
#include "sim/rules/urn.hpp"

namespace perksim {

/// The upgrades of one source, kept up with a player's holdings: which are candidates, how many
/// each rarity has, and an urn for each rarity (with `rarity-weights` off, one for all).
class Deck {
 public:
  /// `mass_per_weight` turns a weight into fixed point.
  Deck(const Holdings& holdings, Tricks tricks, SourceIndex source, double mass_per_weight);

  /// Must come before the holdings restart, which forget what has changed.
  void restart(const Holdings& holdings);
  void catch_up(const Holdings& holdings) {
    if (changes_seen_ != holdings.changes().size()) apply_changes(holdings);
  }
  /// The rarities that have a candidate for a new hand.
  RaritySet stocked() const { return stocked_; }

  void begin_hand() { ++hand_; }
  bool is_candidate(EntryIndex upgrade) const { return out_until_[upgrade] < hand_; }
  /// Keeps a candidate out of this hand's draws, and returns the rarities that it was the last of.
  RaritySet take_out(Card card) {
    out_until_[card.upgrade] = hand_;
    if (!rolls_rarities_) return count_out(card.rarity);
    RaritySet emptied = 0;
    for_each_rarity(rarities(card.upgrade),
                    [&](RarityIndex rarity) { emptied |= count_out(rarity); });
    return emptied;
  }

  const Urn& urn(std::size_t index) const { return urns_[index]; }
  RaritySet rarities(EntryIndex upgrade) const { return members_[upgrade].rarities; }
  Mass mass(EntryIndex upgrade) const { return members_[upgrade].mass; }
  bool rolls_rarities() const { return rolls_rarities_; }

 private:
  /// Hands are numbered, so that a new one lets everything back in without clearing anything.
  using HandNumber = std::uint64_t;
  static constexpr HandNumber closed = std::numeric_limits<HandNumber>::max();

  struct Member {
    Mass mass = 0;
    RaritySet rarities = 0;
    Blocks bars = 0;  ///< 0 for an entry that is not in this deck, so that it never seems to change
    bool open_at_start = false;
  };
  struct Stock {
    std::uint32_t open = 0;
    std::uint32_t open_at_start = 0;
    /// The hand's number times 256 plus its cards of this rarity; stale once a new hand begins.
    HandNumber out = 0;
  };

  RaritySet count_out(RarityIndex rarity) {
    Stock& stock = stocks_[rarity];
    const HandNumber none_out = hand_ << 8;
    stock.out = std::max(stock.out, none_out) + 1;
    return RaritySet{stock.out - none_out == stock.open} << rarity;
  }
  /// The urns that hold a member, as a set.
  RaritySet urns_of(const Member& member) const { return by_rarity_ ? member.rarities : 1; }
  void apply_changes(const Holdings& holdings);
  void open(EntryIndex upgrade);
  void close(EntryIndex upgrade);

  bool by_rarity_;
  bool rolls_rarities_ = false;
  HandNumber hand_ = 1;
  RaritySet stocked_ = 0;
  RaritySet stocked_at_start_ = 0;
  std::size_t changes_seen_ = 0;
  std::vector<HandNumber> out_until_;  ///< for each entry
  std::vector<Member> members_;        ///< for each entry
  std::vector<Stock> stocks_;          ///< for each rarity
  std::vector<Urn> urns_;
};

}  // namespace perksim
