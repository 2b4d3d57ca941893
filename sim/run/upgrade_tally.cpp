#include "sim/run/upgrade_tally.hpp"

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
      short_run_sums_(design.upgrade_count),
      long_run_sums_(design.upgrade_count),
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
    sightings_[card.upgrade].cards |= is_again ? correction_mark : 0;
  });
}

[[gnu::noinline]] void UpgradeTally::on_new_cards(const Hand& hand) {
  for (const Card& card : hand) {
    Sightings& sightings = sightings_[card.upgrade];
    Corrections& corrections = corrections_[card.upgrade];
    if (sightings.last_offers[offer_ % 2] == offer_ || corrections.last_shown == offer_) continue;
    if (sightings.cards == 0) seen_[seen_count_++] = card.upgrade;
    sightings.cards |= correction_mark;
    corrections.last_shown = offer_;
    ++corrections.more_choices;
  }
}

template <class Number>
void UpgradeTally::add_upgrades(std::vector<UpgradeSums<Number>>& all_sums,
                                std::uint32_t all_cards) {
  for (const EntryIndex upgrade : std::span(seen_).first(std::exchange(seen_count_, 0))) {
    std::uint32_t cards = std::exchange(sightings_[upgrade].cards, 0);
    std::uint32_t choices = cards;
    if (cards >= correction_mark) [[unlikely]] {
      cards -= correction_mark;
      choices = add_corrections(upgrade, cards);
    }
    UpgradeSums<Number>& sums = all_sums[upgrade];
    sums.cards.add(cards, all_cards);
    sums.picks.add(std::exchange(sightings_[upgrade].picks, 0), choices);
    ++sums.seen;
  }
}

void UpgradeTally::end_run(std::uint64_t run, std::uint32_t all_cards,
                           std::span<const EntryIndex> owned) {
  if (all_cards <= most_cards_of_short_run) {
    add_upgrades(short_run_sums_, all_cards);
  } else {
    add_upgrades(long_run_sums_, all_cards);
  }
  const std::size_t group = group_of_run(run);
  ++group_runs_[group];
  std::uint32_t* const taken = group_taken_.data() + group * entry_count_;
  for (const EntryIndex entry : owned) ++taken[entry];
  offer_before_run_ = ++offer_;  // leaves a gap, so that the next run's first offer repeats nothing
}

std::uint32_t UpgradeTally::add_corrections(EntryIndex upgrade, std::int64_t cards) {
  Corrections& corrections = corrections_[upgrade];
  const std::int64_t more = std::exchange(corrections.more_choices, 0);
  corrections.more_sums.x += more;
  corrections.more_sums.xx += more * (2 * cards + more);
  return static_cast<std::uint32_t>(cards + more);
}

template <class Number>
void UpgradeTally::move_upgrades(std::vector<UpgradeSums<Number>>& all_sums, const SumMover& sums) {
  auto choices = sums.totals(series::upgrade_choices).begin();
  for (const UpgradeSums<Number>& each : all_sums)
    *choices++ += Moments<Number>{each.cards.x, each.cards.xx};
  sums.move(series::upgrade_cards, all_sums, &UpgradeSums<Number>::cards);
  sums.move(series::upgrade_picks, all_sums, &UpgradeSums<Number>::picks);
  sums.move(series::seen_runs, all_sums, &UpgradeSums<Number>::seen);
}

void UpgradeTally::flush(const SumMover& sums) {
  move_upgrades(short_run_sums_, sums);
  move_upgrades(long_run_sums_, sums);
  auto choices = sums.totals(series::upgrade_choices).begin();
  for (const Corrections& corrections : corrections_) *choices++ += corrections.more_sums;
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
