#include "sim/run/tally/level_rarity_tally.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace perksim {

static_assert(std::endian::native == std::endian::little, "the even lane must be the low half");

void LevelRarityTally::WideLanes::add(Lanes counts) {
  const auto pairs = std::bit_cast<Halves>(counts);
  halves[0] += pairs & 0xFFFF;
  halves[1] += pairs >> 16;
}

LevelRarityTally::LevelRarityTally(const Design& design)
    : levels_(design.levels),
      rarity_count_(design.rarities.size()),
      block_size_((rarity_count_ + 1) * lanes),
      cards_((levels_ + lanes - 1) / lanes * block_size_),
      sums_(cards_.size() / lanes),
      crowded_sums_(per::level_of_many_choices(design) * (rarity_count_ + 1)) {}

[[gnu::noinline]] void LevelRarityTally::move_crowded_levels(
    std::size_t block, std::span<std::uint32_t> rarity_totals) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const auto cards_of = [&](std::size_t rarity) -> std::uint16_t& {
      return cards_[block + (rarity + 1) * lanes + lane];
    };
    std::uint32_t drawn = 0;
    for (std::size_t rarity = 0; rarity < rarity_count_; ++rarity) drawn += cards_of(rarity);
    if (drawn <= most_lane_cards) continue;
    const std::size_t first = (block / block_size_ * lanes + lane) * (rarity_count_ + 1);
    crowded_sums_[first].add(drawn, 0U);
    for (std::size_t rarity = 0; rarity < rarity_count_; ++rarity) {
      const std::uint32_t cards = std::exchange(cards_of(rarity), 0);
      crowded_sums_[first + 1 + rarity].add(cards, drawn);
      rarity_totals[rarity] += cards;
    }
  }
}

void LevelRarityTally::end_run(std::span<std::uint32_t> rarity_totals) {
  const std::size_t rarities = rarity_count_;
  Moments<WideLanes>* sums = sums_.data();
  for (std::size_t block = 0; block < cards_.size(); block += block_size_, sums += rarities + 1) {
    std::uint16_t* const rows = &cards_[block + lanes];
    const auto row = [&](std::size_t rarity) {
      Lanes counts;
      std::memcpy(&counts, rows + rarity * lanes, sizeof counts);
      return counts;
    };
    const auto count_drawn = [&] {
      Lanes all{};
      for (std::size_t rarity = 0; rarity < rarities; ++rarity) all += row(rarity);
      return all;
    };
    Lanes drawn = count_drawn();
    const auto crowded = std::bit_cast<std::array<std::uint64_t, 2>>(drawn > most_lane_cards);
    if ((crowded[0] | crowded[1]) != 0) [[unlikely]] {
      move_crowded_levels(block, rarity_totals);
      drawn = count_drawn();
    }
    // The products now fit in 16 bits, where they are cheapest.
    sums[0].x.add(drawn);
    sums[0].xx.add(drawn * drawn);
    for (std::size_t rarity = 0; rarity < rarities; ++rarity) {
      const Lanes counts = row(rarity);
      sums[rarity + 1].x.add(counts);
      sums[rarity + 1].xx.add(counts * counts);
      sums[rarity + 1].xy.add(counts * drawn);
      // This multiplication sums the four 16-bit quarters of a word into its top quarter.
      const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(counts);
      rarity_totals[rarity] +=
          static_cast<std::uint32_t>((words[0] + words[1]) * 0x0001000100010001 >> 48);
      std::memset(rows + rarity * lanes, 0, sizeof counts);
    }
  }
}

void LevelRarityTally::flush(std::span<Moments<Int128>> drawn_cards,
                             std::span<Moments<Int128>> rarity_cards) {
  for (Level level = 1; level <= levels_; ++level) {
    const std::size_t lane = (level - 1) % lanes;
    const Moments<WideLanes>* sums = &sums_[(level - 1) / lanes * (rarity_count_ + 1)];
    for (std::size_t row = 0; row <= rarity_count_; ++row) {
      const Moments<std::uint32_t> moments{sums[row].x[lane], sums[row].xx[lane],
                                           sums[row].xy[lane]};
      Moments<Int128>& total =
          row == 0 ? drawn_cards[level - 1] : rarity_cards[(level - 1) * rarity_count_ + row - 1];
      total += moments;
      if (crowded_sums_.empty()) continue;
      total += std::exchange(crowded_sums_[(level - 1) * (rarity_count_ + 1) + row], {});
    }
  }
  std::fill(sums_.begin(), sums_.end(), Moments<WideLanes>());
}

}  // namespace perksim
