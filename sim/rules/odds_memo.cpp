#include "sim/rules/odds_memo.hpp"

#include <algorithm>
#include <numeric>

#include "sim/rules/draw_rules.hpp"

namespace perksim {

OddsMemo::OddsMemo(const Design& design)
    : design_(design),
      rarity_count_(design.rarities.size()),
      more_cut_count_(std::max<std::size_t>(rarity_count_, 3) - 3),
      rows_(std::size_t{1} << row_bits),
      more_cuts_(rows_.size() * more_cut_count_),
      odds_(rows_.size() * rarity_count_) {}

void OddsMemo::fill(std::size_t row, const Occasion& occasion, int misses) {
  const std::span<double> odds(&odds_[row * rarity_count_], rarity_count_);
  rarity_odds(design_, occasion, misses, rows_[row].available, odds);

  // The running total ends on the very sum, so no mark gets past the last rarity that has odds.
  const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
  double running_total = 0;
  for (std::size_t cut = 0; cut < 2 + more_cut_count_; ++cut) {
    running_total += cut < rarity_count_ ? odds[cut] : 0;
    (cut < 2 ? rows_[row].cuts[cut] : more_cuts_[row * more_cut_count_ + cut - 2]) =
        static_cast<std::uint64_t>(running_total / sum * 0x1p63);
  }
}

}  // namespace perksim
