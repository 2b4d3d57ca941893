#include "sim/run/tally/upgrade_tally.hpp"

#include <algorithm>
#include <bit>

#include "sim/design/schedule.hpp"
#include "sim/stats/series.hpp"

namespace perksim {
namespace {

/// Runs are dealt to the groups in turn, in blocks that grow with their number. The groups stay
/// about equal, and one group's counts stay in the processor's cache for a while.
std::size_t group_of_run(std::uint64_t run) {
  return (run >> std::bit_width(run >> 8)) % run_groups;
}

}  // namespace

UpgradeTally::UpgradeTally(const Design& design)
    : entry_count_(design.entry_count()),
      sightings_(design.upgrade_count),
      corrections_(design.upgrade_count),
      seen_(design.upgrade_count + 1),
      corrected_(design.upgrade_count),
      paired_sums_(design.upgrade_count),
      sums_(design.upgrade_count),
      group_runs_(run_groups),
      group_taken_(run_groups * entry_count_) {
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    has_several_picks_ = has_several_picks_ || picks_of(design, source) > 1;
  }
}

[[gnu::noinline]] void UpgradeTally::on_duplicates(const Hand& hand) {
  hand.for_each([&](Card card) {
    Corrections& corrections = corrections_[card.upgrade];
    const bool is_again = std::exchange(corrections.last_shown, offer_) == offer_;
    corrections.more_choices -= is_again ? 1 : 0;
    mark_corrected(card.upgrade, is_again);
  });
}

[[gnu::noinline]] void UpgradeTally::on_new_cards(const Hand& hand) {
  for (const Card& card : hand) {
    Sightings& sightings = sightings_[card.upgrade];
    Corrections& corrections = corrections_[card.upgrade];
    if (sightings.last_offers[offer_ % 2] == offer_ || corrections.last_shown == offer_) continue;
    if (sightings.counts == 0) seen_[seen_count_++] = card.upgrade;
    mark_corrected(card.upgrade, true);
    corrections.last_shown = offer_;
    ++corrections.more_choices;
  }
}

void UpgradeTally::mark_corrected(EntryIndex upgrade, bool is_corrected) {
  Pair& counts = sightings_[upgrade].counts;
  const Pair mark = is_corrected ? correction_mark : 0;
  corrected_.push_if((~counts & mark) != 0, upgrade);
  counts |= mark;
}

/// Clears their counts, so that the loop over all seen upgrades adds only that they were seen.
void UpgradeTally::add_corrected(std::uint32_t all_cards) {
  for (const EntryIndex upgrade : corrected_) {
    const Pair counts = std::exchange(sightings_[upgrade].counts, 0);
    const std::uint32_t cards = low_of(counts) - correction_mark;
    Corrections& corrections = corrections_[upgrade];
    const std::int64_t more = std::exchange(corrections.more_choices, 0);
    corrections.more_sums.x += more;
    corrections.more_sums.xx += more * (2 * std::int64_t{cards} + more);
    sums_[upgrade].cards.add(cards, all_cards);
    sums_[upgrade].picks.add(high_of(counts), static_cast<std::uint32_t>(cards + more));
  }
  corrected_.clear();
}

void UpgradeTally::add_short_run(std::uint32_t all_cards) {
  Sightings* const sightings = sightings_.data();
  PairedSums* const all_sums = paired_sums_.data();
  for (const EntryIndex upgrade : std::span(seen_).first(seen_count_)) {
    const Pair counts = std::exchange(sightings[upgrade].counts, 0);
    const Pair cards = low_of(counts);
    PairedSums& sums = all_sums[upgrade];
    sums.x += counts;
    sums.picks_xx += high_of(counts) * high_of(counts);
    sums.times_cards += counts * cards;
    sums.cards_xy_and_seen += cards * all_cards + pair_of(0, 1);
  }
}

void UpgradeTally::add_long_run(std::uint32_t all_cards) {
  for (const EntryIndex upgrade : std::span(seen_).first(seen_count_)) {
    const Pair counts = std::exchange(sightings_[upgrade].counts, 0);
    UpgradeSums& sums = sums_[upgrade];
    sums.cards.add(low_of(counts), all_cards);
    sums.picks.add(high_of(counts), low_of(counts));
    ++sums.seen;
  }
}

[[gnu::noinline, gnu::flatten]] void UpgradeTally::end_run(std::uint64_t run,
                                                           std::uint32_t all_cards,
                                                           std::span<const EntryIndex> owned) {
  add_corrected(all_cards);
  if (all_cards <= most_cards_of_short_run) {
    add_short_run(all_cards);
  } else {
    add_long_run(all_cards);
  }
  seen_count_ = 0;
  const std::size_t group = group_of_run(run);
  ++group_runs_[group];
  std::uint32_t* const taken = group_taken_.data() + group * entry_count_;
  for (const EntryIndex entry : owned) ++taken[entry];
  offer_before_run_ = ++offer_;  // leaves a gap, so that the next run's first offer repeats nothing
}

void UpgradeTally::flush(const SumMover& sums) {
  std::vector<Moments<Int128>>& choices = sums.totals(series::upgrade_choices);
  for (std::size_t upgrade = 0; upgrade < sums_.size(); ++upgrade) {
    const PairedSums paired = std::exchange(paired_sums_[upgrade], {});
    UpgradeSums& all = sums_[upgrade];
    all.cards += Moments<std::uint32_t>{low_of(paired.x), low_of(paired.times_cards),
                                        low_of(paired.cards_xy_and_seen)};
    all.picks +=
        Moments<std::uint32_t>{high_of(paired.x), paired.picks_xx, high_of(paired.times_cards)};
    all.seen += high_of(paired.cards_xy_and_seen);
    choices[upgrade] += Moments<std::uint64_t>{all.cards.x, all.cards.xx};
    choices[upgrade] += corrections_[upgrade].more_sums;
  }
  sums.move(series::upgrade_cards, sums_, &UpgradeSums::cards);
  sums.move(series::upgrade_picks, sums_, &UpgradeSums::picks);
  sums.move(series::seen_runs, sums_, &UpgradeSums::seen);
  sums.move(series::group_runs, group_runs_);

  std::vector<Int128>& taken = sums.totals(series::taken_runs);
  auto of_group = sums.totals(series::group_taken_runs).begin();
  for (std::size_t group = 0; group < run_groups; ++group) {
    for (std::size_t entry = 0; entry < entry_count_; ++entry) {
      const std::uint32_t runs = std::exchange(group_taken_[group * entry_count_ + entry], 0);
      taken[entry] += runs;
      if (entry < sightings_.size()) *of_group++ += runs;
    }
  }
  std::ranges::fill(sightings_, Sightings());
  std::ranges::fill(corrections_, Corrections());
  offer_before_run_ = offer_ = no_offer_yet;
}

}  // namespace perksim
