#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/rules/hand.hpp"
#include "sim/run/tally/narrow_sums.hpp"

namespace perksim {

/// The part of the Tally that counts how often each upgrade is shown and picked, and which entries
/// a run ends with. A run costs only as much as the upgrades that it saw.
class UpgradeTally {
 public:
  /// How many of a hand's cards the offer before held too, or an earlier place of the same hand.
  struct Recurrences {
    std::uint32_t repeats = 0;
    std::uint32_t duplicates = 0;
  };

  explicit UpgradeTally(const Design& design);

  template <bool MayHaveDuplicates>
  Recurrences on_offer(const Hand& hand);
  /// Must follow `on_offer` for a hand with duplicates, since a choice shows an upgrade only once.
  void on_duplicates(const Hand& hand);
  /// After a reroll or a banish.
  void on_new_cards(const Hand& hand);
  void on_pick(EntryIndex upgrade) {
    if (has_several_picks_ && std::exchange(corrections_[upgrade].last_picked, offer_) == offer_)
      return;
    sightings_[upgrade].counts += pair_of(0, 1);
  }
  /// The offers of this run so far.
  std::uint32_t offers() const { return offer_ - offer_before_run_; }

  /// `all_cards` is the number of cards in the run's offers.
  void end_run(std::uint64_t run, std::uint32_t all_cards, std::span<const EntryIndex> owned);
  /// Must come before the numbers of the offers pass 2^32.
  void flush(const SumMover& sums);

 private:
  /// Two numbers of 32 bits in one word, so that one operation adds or multiplies both.
  using Pair = std::uint64_t;
  static constexpr Pair pair_of(std::uint32_t low, std::uint32_t high) {
    return Pair{high} << 32 | low;
  }
  static std::uint32_t low_of(Pair pair) { return static_cast<std::uint32_t>(pair); }
  static std::uint32_t high_of(Pair pair) { return static_cast<std::uint32_t>(pair >> 32); }

  /// A flag in an upgrade's count of cards. It says that the upgrade is among `corrected_`.
  static constexpr std::uint32_t correction_mark = std::uint32_t{1} << 31;
  /// Offers are numbered from 2, so that the initial 0 in `last_offers` is never taken for the
  /// current offer or the one before it.
  static constexpr std::uint32_t no_offer_yet = 1;

  /// Where and how often an upgrade has been on offer.
  struct Sightings {
    /// The last even and the last odd offer that held the upgrade. With two, recording the current
    /// offer does not overwrite the previous one.
    std::array<std::uint32_t, 2> last_offers{};
    Pair counts = 0;  ///< its cards in this run's offers, and the choices in which it was picked
  };
  /// As a rule each of an upgrade's cards is one choice that showed it. What differs is kept apart,
  /// so that the usual offer does not pay for it.
  struct Corrections {
    std::uint32_t last_shown = 0;     ///< the last choice that was counted here
    std::uint32_t last_picked = 0;    ///< kept only where a hand can give several picks
    std::int32_t more_choices = 0;    ///< than cards, in this run
    Moments<std::int64_t> more_sums;  ///< by how much the sums of choices exceed those of cards
  };
  struct UpgradeSums {
    Moments<std::uint64_t> cards;
    Moments<std::uint64_t> picks;
    std::uint64_t seen = 0;
  };
  /// The same sums in 32 bits each, for the runs in which the upgrade needs no corrections.
  struct alignas(32) PairedSums {
    Pair x = 0;  ///< of cards and of picks
    std::uint32_t picks_xx = 0;
    Pair times_cards = 0;  ///< `cards.xx` and `picks.xy`
    Pair cards_xy_and_seen = 0;
  };
  /// A run with no more cards than this goes into the PairedSums.
  static constexpr std::uint64_t most_cards_of_short_run = 181;
  static_assert(most_cards_of_short_run * most_cards_of_short_run * most_runs_between_flushes <=
                UINT32_MAX);

  void mark_corrected(EntryIndex upgrade, bool is_corrected);
  void add_corrected(std::uint32_t all_cards);
  void add_short_run(std::uint32_t all_cards);
  void add_long_run(std::uint32_t all_cards);

  bool has_several_picks_ = false;
  std::size_t entry_count_;

  // This run.
  std::uint32_t offer_ = no_offer_yet;
  std::uint32_t offer_before_run_ = no_offer_yet;
  std::vector<Sightings> sightings_;
  std::vector<Corrections> corrections_;
  std::vector<EntryIndex> seen_;  ///< the upgrades seen, with one spare item for branchless adds
  std::size_t seen_count_ = 0;
  BoundedList<EntryIndex> corrected_;  ///< those of them whose Corrections matter

  // The runs since the last flush.
  std::vector<PairedSums> paired_sums_;
  std::vector<UpgradeSums> sums_;
  std::vector<std::uint32_t> group_runs_;
  std::vector<std::uint32_t> group_taken_;  ///< for each group of runs, each entry
};

template <bool MayHaveDuplicates>
UpgradeTally::Recurrences UpgradeTally::on_offer(const Hand& hand) {
  const std::uint32_t before = offer_++;
  const std::size_t parity = before % 2;
  Sightings* const all_sightings = sightings_.data();
  EntryIndex* const seen = seen_.data();
  std::size_t seen_count = seen_count_;
  Recurrences found;
  hand.for_each([&](Card card) {
    Sightings& sightings = all_sightings[card.upgrade];
    seen[seen_count] = card.upgrade;
    seen_count += sightings.counts < 1 ? 1 : 0;
    ++sightings.counts;
    found.repeats += sightings.last_offers[parity] >= before ? 1 : 0;
    if (MayHaveDuplicates) found.duplicates += sightings.last_offers[parity ^ 1] > before ? 1 : 0;
    sightings.last_offers[parity ^ 1] = before + 1;
  });
  seen_count_ = seen_count;
  return found;
}

}  // namespace perksim
