#include "sim/rules/pity.hpp"

#include <numeric>

namespace perksim {

int misses_after(const Design& design, int misses, RarityIndex drawn) {
  if (design.is_rare(drawn)) return 0;
  return design.pity && std::ranges::binary_search(design.pity->counts, drawn) ? misses + 1
                                                                               : misses;
}

std::vector<double> as_percentages(std::vector<double> odds) {
  const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
  if (sum > 0) {
    for (double& share : odds) share = share * 100 / sum;
  }
  return odds;
}

void shift_odds(std::span<const double> percentages, RarityIndex pity_rarity, double bonus,
                std::span<double> shifted) {
  std::copy(percentages.begin(), percentages.end(), shifted.begin());
  if (bonus == 0) return;

  const auto rarer = percentages.subspan(pity_rarity + 1);
  const double floor = std::min(100.0, std::accumulate(rarer.begin(), rarer.end(), 0.0));
  double threshold = floor;  // the unshifted odds of a rarity or any rarer one
  double moved_above = floor;
  for (std::size_t rarity = pity_rarity + 1; rarity-- > 0;) {
    threshold += percentages[rarity];
    const double moved = rarity == 0 ? 100 : std::clamp(threshold + bonus, floor, 100.0);
    shifted[rarity] = percentages[rarity] > 0 ? moved - moved_above : 0;
    moved_above = moved;
  }
}

}  // namespace perksim
