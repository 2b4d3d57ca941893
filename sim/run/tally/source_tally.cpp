#include "sim/run/tally/source_tally.hpp"

#include <numeric>
#include <utility>

#include "sim/stats/series.hpp"

namespace perksim {

SourceTally::SourceTally(const Design& design)
    : has_sources_(per::source(design) > 0),
      width_(first_rarity + design.rarities.size()),
      counts_(per::source(design) * width_),
      occurred_(per::source(design)),
      sums_(per::source(design)),
      rarity_sums_(per::source_and_rarity(design)) {}

void SourceTally::end_run() {
  const std::size_t rarities = width_ - first_rarity;
  for (const SourceIndex source : occurred_) {
    std::uint32_t* const counts = &counts_[source * width_];
    const auto take = [&](std::size_t column) { return std::exchange(counts[column], 0); };
    SourceSums& sums = sums_[source];
    const std::uint32_t owed = take(choices);
    const std::uint32_t offers = owed - counts[empty_choices];
    const std::uint32_t drawn = std::accumulate(counts + first_rarity, counts + width_, 0U);
    sums.choices.add(owed, 0U);
    sums.empty_choices.add(take(empty_choices), owed);
    sums.offers.add(offers, 1U);
    sums.rare_offers.add(take(rare_offers), offers);
    sums.short_offers.add(take(short_offers), offers);
    sums.drawn_cards.add(drawn, 0U);
    for (std::size_t rarity = 0; rarity < rarities; ++rarity) {
      rarity_sums_[source * rarities + rarity].add(take(first_rarity + rarity), drawn);
    }
  }
  occurred_.clear();
}

void SourceTally::flush(const SumMover& sums) {
  sums.move(series::source_choices, sums_, &SourceSums::choices);
  sums.move(series::source_empty_choices, sums_, &SourceSums::empty_choices);
  sums.move(series::source_offers, sums_, &SourceSums::offers);
  sums.move(series::source_rare_offers, sums_, &SourceSums::rare_offers);
  sums.move(series::source_short_offers, sums_, &SourceSums::short_offers);
  sums.move(series::source_drawn_cards, sums_, &SourceSums::drawn_cards);
  sums.move(series::source_rarity_cards, rarity_sums_);
}

}  // namespace perksim
