#include "sim/run/tally/usual_hand_tally.hpp"

#include <utility>

#include "sim/design/run_limits.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

UsualHandTally::UsualHandTally(const Design& design) : design_(design) {
  if (design.rarities.size() > most_rarities || !has_one_choice_a_level(design)) return;
  counted_size_ = Hand::usual_size;
  hands_.resize(design.levels + 1);
}

std::uint32_t UsualHandTally::end_run(std::span<std::uint32_t> rarity_totals) {
  std::uint32_t cards = 0;
  for (std::size_t rarity = 0; run_cards_ != 0; ++rarity, run_cards_ >>= count_bits) {
    rarity_totals[rarity] += count_of(run_cards_, 0);
    cards += count_of(run_cards_, 0);
  }
  return cards;
}

void UsualHandTally::flush(const SumMover& sums) {
  const std::size_t rarities = design_.rarities.size();
  std::vector<Moments<Int128>>& drawn_cards = sums.totals(series::level_drawn_cards);
  std::vector<Moments<Int128>>& rarity_cards = sums.totals(series::level_rarity_cards);
  std::vector<Int128>& rare_offers = sums.totals(series::level_rare_offers);
  for (std::size_t level = 1; level < hands_.size(); ++level) {
    for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
      const std::uint64_t runs = std::exchange(hands_[level][pattern], 0);
      if (runs == 0) continue;
      const auto moments_of = [&](std::uint64_t count, std::uint64_t denominator) {
        return Moments<std::uint64_t>{runs * count, runs * count * count,
                                      runs * count * denominator};
      };
      drawn_cards[level - 1] += moments_of(Hand::usual_size, 0);
      bool has_rare = false;
      for (RarityIndex rarity{0}; rarity < rarities; ++rarity) {
        const std::uint32_t cards = count_of(cards_of_pattern[pattern], rarity);
        rarity_cards[(level - 1) * rarities + rarity] += moments_of(cards, Hand::usual_size);
        has_rare = has_rare || (cards > 0 && design_.is_rare(rarity));
      }
      if (has_rare) rare_offers[level - 1] += runs;
    }
  }
}

}  // namespace perksim
