#include "cli/views/common/stated_odds.hpp"

#include <numeric>

#include "sim/design/schedule.hpp"

namespace perksim::cli {
namespace {

std::vector<double> scaled_to_one(std::vector<double> numbers) {
  const double sum = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  for (double& number : numbers) number = sum > 0 ? number / sum : 0;
  return numbers;
}

/// What multiplies each rarity's odds: in a flat draw, the weight of its upgrades.
std::vector<double> rarity_weights(const Design& design, SourceIndex source) {
  const bool is_flat = design.draw == DrawRule::weights;
  std::vector<double> weights(design.rarities.size(), is_flat ? 0 : 1);
  for (const auto& entry : design.entries) {
    if (!is_flat || !entry.is_drawn() || !belongs_to(entry, source)) continue;
    for (const RarityIndex rarity : entry.rarities) weights[rarity] += entry.weight;
  }
  return weights;
}

std::vector<double> shares_given(std::vector<double> odds, const std::vector<double>& weights) {
  for (std::size_t rarity = 0; rarity < odds.size(); ++rarity) odds[rarity] *= weights[rarity];
  return scaled_to_one(std::move(odds));
}

}  // namespace

std::vector<double> stated_shares(const Design& design, SourceIndex source, Level level) {
  return shares_given(stated_odds(design, source, level), rarity_weights(design, source));
}

std::vector<double> stated_shares_of_run(const Design& design) {
  std::vector<std::vector<double>> weights;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    weights.push_back(rarity_weights(design, source));
  }
  std::vector<double> cards(design.rarities.size());
  for (Level level = 1; level <= design.levels; ++level) {
    const auto chances = sources_at(design, level);
    double total_weight = 0;
    for (const auto& chance : chances) total_weight += chance.weight;
    for (const auto& chance : chances) {
      const auto shares =
          shares_given(stated_odds(design, chance.source, level), weights[chance.source]);
      const double dealt = offer_size_of(design, chance.source) * chance.weight / total_weight;
      for (std::size_t rarity = 0; rarity < cards.size(); ++rarity) {
        cards[rarity] += dealt * shares[rarity];
      }
    }
  }
  return scaled_to_one(std::move(cards));
}

}  // namespace perksim::cli
