#include "sim/run/tally.hpp"

#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "sim/design/run_limits.hpp"

namespace perksim {
namespace {

std::int64_t in_millionths(double value) {
  return static_cast<std::int64_t>(std::round(value * millionths_per_unit));
}

/// Sums of 32 and 64 bits are quicker, and are moved into the 128-bit Sums before they can
/// overflow. With 10,000 choices a run adds at most 10^12 to an upgrade's (64 bits) and 10,001 to
/// the offer's number (32 bits). The LevelRarityTally's limit is the same whatever the choices.
std::uint64_t runs_between_flushes(const Design& design) {
  std::uint64_t runs = 1 << 17;
  for (std::int64_t choices = limits::levels; choices < most_choices(design); choices *= 2) {
    runs = std::max<std::uint64_t>(runs / 4, 1);
  }
  return runs;
}

/// Adds each of the narrow sums, or one member of each, to the total at its index, and clears it.
template <class NarrowSums, class Total, class Member = std::identity>
void move_sums(NarrowSums& narrow_sums, std::vector<Total>& totals, Member member = {}) {
  totals.resize(narrow_sums.size());  // a histogram grows
  for (std::size_t i = 0; i < totals.size(); ++i) {
    totals[i] += std::exchange(std::invoke(member, narrow_sums[i]), {});
  }
}

}  // namespace

Tally::Tally(const Holdings& holdings)
    : holdings_(holdings),
      design_(holdings.design()),
      runs_between_flushes_(runs_between_flushes(design_)),
      sightings_(design_.upgrade_count),
      seen_(design_.upgrade_count + 1),
      rarity_cards_(design_.rarities.size()),
      rarity_sums_(design_.rarities.size()),
      upgrade_sums_(design_.upgrade_count),
      taken_(design_.entry_count()),
      level_counts_(design_.levels),
      level_moments_(per::level_of_many_choices(design_)),
      build_done_(per::build_and_level(design_)),
      part_missing_(per::build_part(design_)),
      level_cards_(design_) {
  for (const Entry& entry : design_.entries) {
    const std::int64_t base = in_millionths(entry.value_of(RarityIndex{0}, 1));
    const bool is_listed = entry.values.size() > 1 || !entry.rarity_values.empty();
    values_.push_back({base, is_listed ? EntryValue::listed
                                       : in_millionths(entry.value_of(RarityIndex{1}, 1)) - base});
  }
}

[[gnu::noinline]] void Tally::end_run(std::uint64_t run, Points unspent) {
  count(Quantity::runs) = 1;
  count(Quantity::levels) = design_.levels;
  count(Quantity::offers) = offer_ - offer_before_run_;
  count(Quantity::unspent_points) = unspent;
  add_levels();
  add_rarities();
  add_entries();
  add_builds();
  add_quantities(run, std::make_index_sequence<quantities.size()>());
  streaks_.add(count(Quantity::longest_streak), run);
  gaps_.add(count(Quantity::longest_gap), run);

  counts_ = {};
  offer_before_run_ = ++offer_;  // leaves a gap, so that the next run's first offer repeats nothing
  if ((++sums_.runs & (runs_between_flushes_ - 1)) == 0) flush();  // it is a power of two
}

const Sums& Tally::sums() {
  flush();
  return sums_;
}

Sums Tally::take_sums() {
  flush();
  first_runs_ = {};
  streaks_ = gaps_ = {};
  return std::exchange(sums_, {});
}

[[gnu::noinline]] void Tally::count_dead_cards(const Deal& deal) {
  ++at_level(deal.offer_rules->level).dead_offers;
  ++count(Quantity::dead_offers);
  for (const Card& card : deal.hand) {
    const DeadCause cause = holdings_.dead_cause(card.upgrade);
    if (cause == DeadCause::no) continue;
    ++count(Quantity::dead_cards);
    ++count(cards_dead_by(cause));
    count(Quantity::synergy_cards) -= holdings_.has_owned_tag(card.upgrade) ? 1 : 0;
  }
}

void Tally::count_new_cards(Quantity action, const Hand& hand) {
  ++count(action);
  for (const Card& card : hand) {
    std::uint32_t& cards = sightings_[card.upgrade].cards;
    if (cards == 0) seen_[seen_count_++] = card.upgrade;
    cards |= seen_mark;
  }
}

[[gnu::noinline]] std::int64_t Tally::listed_value_of(Card card, Rank rank) const {
  return in_millionths(design_.entries[card.upgrade].value_of(card.rarity, rank));
}

void Tally::add_levels() {
  for (std::size_t level = 0; level < level_moments_.size(); ++level) {
    LevelCounts& counts = level_counts_[level];
    LevelMoments& moments = level_moments_[level];
    moments.offers.add(counts.offers, 0U);
    moments.dead_offers.add(counts.dead_offers, counts.offers);
    moments.short_offers.add(counts.short_offers, counts.offers);
    moments.rare_offers.add(counts.rare_offers, counts.offers);
    counts = {counts.empty_runs};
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
  std::size_t first_part = 0;
  for (BuildIndex build{0}; build < design_.builds.size(); ++build) {
    const std::size_t parts = design_.builds[build].requirement.parts.size();
    if (const Level level = holdings_.done_at(build); level > 0) {
      ++build_done_[build * per::level(design_) + level - 1];
    } else {
      for (std::size_t part = 0; part < parts; ++part) {
        part_missing_[first_part + part] += holdings_.has_part(build, part) ? 0 : 1;
      }
    }
    first_part += parts;
  }
}

/// Unrolled, so that each quantity's branch is predicted on its own.
template <std::size_t... Indices>
void Tally::add_quantities(std::uint64_t run, std::index_sequence<Indices...> /*all*/) {
  const auto add = [&](auto index) {
    if (counts_[index] == 0) return;
    totals_[index].add(counts_[index], count(quantities[index].per));
    if (quantities[index].is_fault) first_runs_[index].raise_to({1, run});
  };
  (add(std::integral_constant<std::size_t, Indices>()), ...);
}

void Tally::Droughts::add(std::int64_t length, std::uint64_t run) {
  worst.raise_to({length, run});
  if (length >= std::ssize(lengths)) lengths.resize(length + 1);
  ++lengths[length];
}

void Tally::flush() {
  const auto move_to = [&](auto series, auto&& narrow_sums, auto... member) {
    move_sums(narrow_sums, sums_.find_or_add(series, design_), member...);
  };
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    const auto quantity = static_cast<Quantity>(index);
    move_to(series::total(quantity), std::span(&totals_[index], 1));
    if (!info_of(quantity).is_fault) continue;
    sums_.find_or_add(series::first_run(quantity), design_) = {first_runs_[index]};
  }
  move_to(series::rarity_cards, rarity_sums_);
  move_to(series::upgrade_cards, upgrade_sums_, &UpgradeSums::cards);
  move_to(series::seen_runs, upgrade_sums_, &UpgradeSums::seen);
  move_to(series::taken_runs, taken_);
  move_to(series::build_done_runs, build_done_);
  move_to(series::part_missing_runs, part_missing_);
  move_to(series::cut_short_runs, std::span(&cut_short_runs_, 1));
  move_to(series::level_empty_runs, level_counts_, &LevelCounts::empty_runs);
  move_to(series::level_dead_offers, level_counts_, &LevelCounts::dead_offers);
  move_to(series::level_short_offers, level_counts_, &LevelCounts::short_offers);
  move_to(series::level_rare_offers, level_counts_, &LevelCounts::rare_offers);
  move_to(series::level_offer_moments, level_moments_, &LevelMoments::offers);
  move_to(series::level_dead_moments, level_moments_, &LevelMoments::dead_offers);
  move_to(series::level_short_moments, level_moments_, &LevelMoments::short_offers);
  move_to(series::level_rare_moments, level_moments_, &LevelMoments::rare_offers);
  move_to(series::streak_lengths, streaks_.lengths);
  move_to(series::gap_lengths, gaps_.lengths);
  sums_.find_or_add(series::worst_streak, design_) = {streaks_.worst};
  sums_.find_or_add(series::worst_gap, design_) = {gaps_.worst};
  level_cards_.flush(sums_.find_or_add(series::level_drawn_cards, design_),
                     sums_.find_or_add(series::level_rarity_cards, design_));
  std::fill(sightings_.begin(), sightings_.end(), Sightings());
  offer_before_run_ = offer_ = no_offer_yet;
}

}  // namespace perksim
