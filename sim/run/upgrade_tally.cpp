#include "sim/run/upgrade_tally.hpp"

#include <algorithm>

#include "sim/design/schedule.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

UpgradeTally::UpgradeTally(const Design& design)
    : entry_count_(design.entry_count()),
      sightings_(design.upgrade_count),
      exceptions_(design.upgrade_count),
      seen_(design.upgrade_count + 1),
      upgrade_sums_(design.upgrade_count),
      group_runs_(run_groups),
      group_taken_(run_groups * entry_count_) {
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    has_several_picks_ = has_several_picks_ || picks_of(design, source) > 1;
  }
}

[[gnu::noinline]] void UpgradeTally::on_duplicates(const Hand& hand) {
  hand.for_each([&](Card card) {
    Exceptions& exceptions = exceptions_[card.upgrade];
    const bool is_again = std::exchange(exceptions.last_shown, offer_) == offer_;
    exceptions.more_choices -= is_again ? 1 : 0;
    sightings_[card.upgrade].cards |= is_again ? exception_mark : 0;
  });
}

[[gnu::noinline]] void UpgradeTally::on_new_cards(const Hand& hand) {
  for (const Card& card : hand) {
    Sightings& sightings = sightings_[card.upgrade];
    Exceptions& exceptions = exceptions_[card.upgrade];
    if (sightings.last_offers[offer_ % 2] == offer_ || exceptions.last_shown == offer_) continue;
    if (sightings.cards == 0) seen_[seen_count_++] = card.upgrade;
    sightings.cards |= exception_mark;
    exceptions.last_shown = offer_;
    ++exceptions.more_choices;
  }
}

void UpgradeTally::end_run(std::uint64_t run, std::uint32_t all_cards,
                           std::span<const EntryIndex> owned) {
  for (const EntryIndex upgrade : std::span(seen_).first(std::exchange(seen_count_, 0))) {
    std::uint32_t cards = std::exchange(sightings_[upgrade].cards, 0);
    std::uint32_t choices = cards;
    if (cards >= exception_mark) [[unlikely]] {
      cards -= exception_mark;
      choices = add_exceptions(upgrade, cards);
    }
    UpgradeSums& sums = upgrade_sums_[upgrade];
    sums.cards.add(cards, all_cards);
    sums.picks.add(std::exchange(sightings_[upgrade].picks, 0), choices);
    ++sums.seen;
  }
  const std::size_t group = run % run_groups;
  ++group_runs_[group];
  std::uint32_t* const taken = group_taken_.data() + group * entry_count_;
  for (const EntryIndex entry : owned) ++taken[entry];
  offer_before_run_ = ++offer_;  // leaves a gap, so that the next run's first offer repeats nothing
}

std::uint32_t UpgradeTally::add_exceptions(EntryIndex upgrade, std::int64_t cards) {
  Exceptions& exceptions = exceptions_[upgrade];
  const std::int64_t more = std::exchange(exceptions.more_choices, 0);
  exceptions.more_sums.x += more;
  exceptions.more_sums.xx += more * (2 * cards + more);
  return static_cast<std::uint32_t>(cards + more);
}

void UpgradeTally::flush(const SumMover& sums) {
  std::vector<Moments<Int128>>& choices = sums.totals(series::upgrade_choices);
  for (std::size_t upgrade = 0; upgrade < choices.size(); ++upgrade) {
    const Moments<std::uint64_t>& cards = upgrade_sums_[upgrade].cards;
    choices[upgrade] += Moments<std::uint64_t>{cards.x, cards.xx};
    choices[upgrade] += exceptions_[upgrade].more_sums;
  }
  sums.move(series::upgrade_cards, upgrade_sums_, &UpgradeSums::cards);
  sums.move(series::seen_runs, upgrade_sums_, &UpgradeSums::seen);
  sums.move(series::upgrade_picks, upgrade_sums_, &UpgradeSums::picks);
  sums.move(series::group_runs, group_runs_);

  std::vector<Int128>& taken = sums.totals(series::taken_runs);
  auto of_group = sums.totals(series::group_taken_runs).begin();
  for (std::size_t group = 0; group < run_groups; ++group) {
    for (std::size_t entry = 0; entry < entry_count_; ++entry) {
      const std::uint32_t runs = std::exchange(group_taken_[group * entry_count_ + entry], 0);
      taken[entry] += runs;
      if (entry < choices.size()) *of_group++ += runs;
    }
  }
  std::ranges::fill(sightings_, Sightings());
  std::ranges::fill(exceptions_, Exceptions());
  offer_before_run_ = offer_ = no_offer_yet;
}

}  // namespace perksim
