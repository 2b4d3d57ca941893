#include "sim/run/tally.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace perksim {
namespace {

std::int64_t in_millionths(double value) {
  return static_cast<std::int64_t>(std::round(value * millionths_a_unit));
}

void add_level_moments(const std::uint16_t* x, const std::uint16_t* y, std::size_t count,
                       std::uint32_t* sum_x, std::uint32_t* sum_xx, std::uint32_t* sum_xy) {
  // A hand holds at most 100 cards, so the products fit in 16 bits, where they are cheapest.
  for (std::size_t level = 0; level < count; ++level) {
    sum_x[level] += x[level];
    sum_xx[level] += static_cast<std::uint16_t>(x[level] * x[level]);
    sum_xy[level] += static_cast<std::uint16_t>(x[level] * y[level]);
  }
}

}  // namespace

Tally::Tally(const Holdings& holdings)
    : holdings_(holdings),
      design_(holdings.design()),
      level_count_(design_.levels),
      sightings_(design_.upgrade_count),
      seen_(design_.upgrade_count),
      cards_by_level_((design_.rarities.size() + 1) * level_count_),
      drawn_by_level_(level_count_),
      rarity_sums_(design_.rarities.size()),
      upgrade_sums_(design_.upgrade_count),
      taken_(design_.entry_count()),
      level_facts_(level_count_),
      layout_(design_) {
  for (const Entry& entry : design_.entries) {
    const std::int64_t base = in_millionths(entry.value_of(0));
    values_.push_back({base, in_millionths(entry.value_of(1)) - base});
  }
  const std::vector<std::uint32_t> zeros(level_count_);
  level_sums_.assign(design_.rarities.size() + 1, {zeros, zeros, zeros});
  sums_.cells.resize(layout_.size());
  sums_.peaks.resize(quantities.size());
}

void Tally::end_run(std::uint64_t run, Points unspent) {
  count(Quantity::runs) = 1;
  count(Quantity::levels) = design_.levels;
  count(Quantity::offers) = design_.levels - count(Quantity::empty_levels);
  count(Quantity::picks) = count(Quantity::offers) - count(Quantity::skips);
  count(Quantity::unspent_points) = unspent;
  add_levels();
  add_entries();
  add_builds();
  add_quantities(run);

  counts_ = {};
  ++offer_number_;  // leaves a gap, so that the next run's first offer repeats nothing
  if (++sums_.runs % runs_between_flushes == 0) flush();
}

const Sums& Tally::sums() {
  flush();
  return sums_;
}

void Tally::note_dead_cards(const Deal& deal) {
  note(deal.occasion->level, LevelFact::dead_offer, Quantity::dead_offers, true);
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
    seen_.push_if(cards == 0, card.upgrade);
    cards |= seen_mark;
  }
}

void Tally::add_levels() {
  const auto add_row = [&](const std::uint16_t* row, LevelMoments& sums) {
    add_level_moments(row, drawn_by_level_.data(), level_count_, sums.x.data(), sums.xx.data(),
                      sums.xy.data());
  };
  const auto row_of = [&](std::size_t rarity) {
    return &cards_by_level_[(rarity + 1) * level_count_];
  };

  std::fill(drawn_by_level_.begin(), drawn_by_level_.end(), 0);
  for (std::size_t rarity = 0; rarity < rarity_sums_.size(); ++rarity) {
    std::transform(drawn_by_level_.begin(), drawn_by_level_.end(), row_of(rarity),
                   drawn_by_level_.begin(), std::plus<std::uint16_t>());
  }
  const std::uint32_t drawn = std::accumulate(drawn_by_level_.begin(), drawn_by_level_.end(), 0U);
  count(Quantity::drawn_cards) = drawn;
  add_row(drawn_by_level_.data(), level_sums_[0]);
  for (std::size_t rarity = 0; rarity < rarity_sums_.size(); ++rarity) {
    add_row(row_of(rarity), level_sums_[rarity + 1]);
    rarity_sums_[rarity].add(std::accumulate(row_of(rarity), row_of(rarity) + level_count_, 0U),
                             drawn);
  }
  std::fill(cards_by_level_.begin(), cards_by_level_.end(), 0);
}

void Tally::add_entries() {
  const auto all_cards = static_cast<std::uint32_t>(count(Quantity::cards));
  for (const EntryIndex upgrade : seen_) {
    UpgradeSums& sums = upgrade_sums_[upgrade];
    sums.cards.add(std::exchange(sightings_[upgrade].cards, 0) & ~seen_mark, all_cards);
    ++sums.seen;
  }
  seen_.clear();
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

void Tally::add_quantities(std::uint64_t run) {
  const auto raise_peak = [&](std::size_t index, std::int64_t height) {
    sums_.peaks[index] = std::max(sums_.peaks[index], Peak{height, run}.packed());
  };
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    if (counts_[index] == 0) continue;
    totals_[index].add(counts_[index], count(quantities[index].per));
    if (quantities[index].is_fault) raise_peak(index, 1);
  }
  const auto streak = static_cast<std::size_t>(count(Quantity::longest_streak));
  raise_peak(index_of(Quantity::longest_streak), count(Quantity::longest_streak));
  if (streak >= sums_.rare_streaks.size()) sums_.rare_streaks.resize(streak + 1);
  ++sums_.rare_streaks[streak];
}

void Tally::flush() {
  const auto move = [&](std::size_t cell, auto& narrow) {
    sums_.cells[cell] += std::exchange(narrow, 0);
  };
  const auto move_moments = [&](std::size_t cell, auto& x, auto& xx, auto& xy) {
    move(cell, x);
    move(cell + 1, xx);
    move(cell + 2, xy);
  };
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    auto& total = totals_[index];
    move_moments(Layout::total(static_cast<Quantity>(index)), total.x, total.xx, total.xy);
  }
  for (RarityIndex rarity = 0; rarity < rarity_sums_.size(); ++rarity) {
    auto& sums = rarity_sums_[rarity];
    move_moments(layout_.rarity(rarity), sums.x, sums.xx, sums.xy);
  }
  for (EntryIndex upgrade = 0; upgrade < upgrade_sums_.size(); ++upgrade) {
    auto& sums = upgrade_sums_[upgrade];
    move_moments(layout_.cards_of(upgrade), sums.cards.x, sums.cards.xx, sums.cards.xy);
    move(layout_.seen(upgrade), sums.seen);
  }
  for (EntryIndex entry = 0; entry < taken_.size(); ++entry)
    move(layout_.taken(entry), taken_[entry]);
  for (Level level = 1; level <= design_.levels; ++level) {
    for (std::size_t fact = 0; fact < level_fact_count; ++fact) {
      move(layout_.fact_at(level, static_cast<LevelFact>(fact)), level_facts_[level - 1][fact]);
    }
    for (RarityIndex row = 0; row < level_sums_.size(); ++row) {
      LevelMoments& sums = level_sums_[row];
      move_moments(row == 0 ? layout_.drawn_at(level) : layout_.rarity_at(level, row - 1),
                   sums.x[level - 1], sums.xx[level - 1], sums.xy[level - 1]);
    }
  }
}

}  // namespace perksim
