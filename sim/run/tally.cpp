#include "sim/run/tally.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace perksim {
namespace {

std::int64_t in_millionths(double value) {
  return static_cast<std::int64_t>(std::round(value * millionths_a_unit));
}

}  // namespace

Tally::Tally(const Holdings& holdings)
    : holdings_(holdings),
      design_(holdings.design()),
      sightings_(design_.upgrade_count),
      seen_(design_.upgrade_count + 1),
      rarity_cards_(design_.rarities.size()),
      rarity_sums_(design_.rarities.size()),
      upgrade_sums_(design_.upgrade_count),
      taken_(design_.entry_count()),
      level_facts_(design_.levels),
      level_cards_(design_),
      layout_(design_) {
  for (const Entry& entry : design_.entries) {
    const std::int64_t base = in_millionths(entry.value_of(0));
    values_.push_back({base, in_millionths(entry.value_of(1)) - base});
  }
  sums_.cells.resize(layout_.size());
  sums_.peaks.resize(quantities.size());
}

[[gnu::noinline]] void Tally::end_run(std::uint64_t run, Points unspent) {
  count(Quantity::runs) = 1;
  count(Quantity::levels) = design_.levels;
  count(Quantity::offers) = design_.levels - count(Quantity::empty_levels);
  count(Quantity::picks) = count(Quantity::offers) - count(Quantity::skips);
  count(Quantity::unspent_points) = unspent;
  add_rarities();
  add_entries();
  add_builds();
  add_quantities(run, std::make_index_sequence<quantities.size()>());
  add_streak(run);

  counts_ = {};
  ++offer_;  // leaves a gap, so that the next run's first offer repeats nothing
  if (++sums_.runs % runs_between_flushes == 0) flush();
}

const Sums& Tally::sums() {
  flush();
  return sums_;
}

[[gnu::noinline]] void Tally::note_dead_cards(const Deal& deal) {
  note(deal.offer_rules->level, LevelFact::dead_offer, Quantity::dead_offers);
  for (const Card& card : deal.hand) {
    const Dead cause = holdings_.dead_cause(card.upgrade);
    if (cause == Dead::no) continue;
    ++count(Quantity::dead_cards);
    ++counts_[index_of(Quantity::maxed_cards) + static_cast<std::size_t>(cause) - 1];
    count(Quantity::synergy_cards) -= holdings_.has_owned_tag(card.upgrade) ? 1 : 0;
  }
}

void Tally::note_new_cards(Quantity action, const Hand& hand) {
  ++count(action);
  for (const Card& card : hand) {
    std::uint32_t& cards = sightings_[card.upgrade].cards;
    if (cards == 0) seen_[seen_count_++] = card.upgrade;
    cards |= seen_mark;
  }
}

void Tally::add_rarities() {
  level_cards_.end_run(rarity_cards_);
  const std::uint32_t drawn = std::accumulate(rarity_cards_.begin(), rarity_cards_.end(), 0U);
  count(Quantity::drawn_cards) = drawn;
  for (std::size_t rarity = 0; rarity < rarity_sums_.size(); ++rarity) {
    rarity_sums_[rarity].add(rarity_cards_[rarity], drawn);
  }
}

void Tally::add_entries() {
  const auto all_cards = static_cast<std::uint32_t>(count(Quantity::cards));
  for (const EntryIndex upgrade : std::span(seen_).first(std::exchange(seen_count_, 0))) {
    UpgradeSums& sums = upgrade_sums_[upgrade];
    sums.cards.add(std::exchange(sightings_[upgrade].cards, 0) & ~seen_mark, all_cards);
    ++sums.seen;
  }
  for (const EntryIndex entry : holdings_.owned()) ++taken_[entry];
}

void Tally::add_builds() {
  for (BuildIndex build = 0; build < design_.builds.size(); ++build) {
    if (const Level level = holdings_.done_at(build); level > 0) {
      ++sums_.cells[layout_.done_at(build, level)];
      continue;
    }
    for (std::size_t part = 0; part < design_.builds[build].requirement.parts.size(); ++part) {
      sums_.cells[layout_.missing(build, part)] += holdings_.has_part(build, part) ? 0 : 1;
    }
  }
}

/// Unrolled, so that each quantity's branch is predicted on its own.
template <std::size_t... Indices>
void Tally::add_quantities(std::uint64_t run, std::index_sequence<Indices...> /*all*/) {
  const auto add = [&](auto index) {
    if (counts_[index] == 0) return;
    totals_[index].add(counts_[index], count(quantities[index].per));
    if (quantities[index].is_fault) raise_peak(index, {1, run});
  };
  (add(std::integral_constant<std::size_t, Indices>()), ...);
}

void Tally::add_streak(std::uint64_t run) {
  const std::int64_t streak = count(Quantity::longest_streak);
  raise_peak(index_of(Quantity::longest_streak), {streak, run});
  if (streak >= std::ssize(sums_.rare_streaks)) sums_.rare_streaks.resize(streak + 1);
  ++sums_.rare_streaks[streak];
}

void Tally::flush() {
  Int128* const cells = sums_.cells.data();
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    std::exchange(totals_[index], {}).add_to(cells + Layout::total(static_cast<Quantity>(index)));
  }
  for (RarityIndex rarity = 0; rarity < rarity_sums_.size(); ++rarity) {
    std::exchange(rarity_sums_[rarity], {}).add_to(cells + layout_.rarity(rarity));
  }
  for (EntryIndex upgrade = 0; upgrade < upgrade_sums_.size(); ++upgrade) {
    const UpgradeSums sums = std::exchange(upgrade_sums_[upgrade], {});
    sums.cards.add_to(cells + layout_.cards_of(upgrade));
    cells[layout_.seen(upgrade)] += sums.seen;
  }
  for (EntryIndex entry = 0; entry < taken_.size(); ++entry) {
    cells[layout_.taken(entry)] += std::exchange(taken_[entry], 0);
  }
  for (Level level = 1; level <= design_.levels; ++level) {
    const auto facts = std::exchange(level_facts_[level - 1], {});
    for (std::size_t fact = 0; fact < level_fact_count; ++fact) {
      cells[layout_.fact_at(level, static_cast<LevelFact>(fact))] += facts[fact];
    }
  }
  level_cards_.flush(layout_, sums_.cells);
  std::fill(sightings_.begin(), sightings_.end(), Sightings());
  offer_ = no_offer_yet;
}

}  // namespace perksim
