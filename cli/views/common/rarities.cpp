#include "cli/views/common/rarities.hpp"

#include <algorithm>
#include <array>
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
std::vector<double> rarity_masses(const Design& design, SourceIndex source) {
  const bool is_flat = design.draw == DrawRule::weights;
  std::vector<double> masses(design.rarities.size(), is_flat ? 0 : 1);
  for (const auto& entry : design.entries) {
    if (!is_flat || !entry.is_drawn() || !belongs_to(entry, source)) continue;
    for (const RarityIndex rarity : entry.rarities) masses[rarity] += entry.weight;
  }
  return masses;
}

std::vector<double> shares_given(std::vector<double> odds, const std::vector<double>& masses) {
  for (std::size_t rarity = 0; rarity < odds.size(); ++rarity) odds[rarity] *= masses[rarity];
  return scaled_to_one(std::move(odds));
}

}  // namespace

Style rarity_style(RarityIndex rarity) {
  constexpr std::array styles{Style::plain,   Style::good,    Style::blue,
                              Style::magenta, Style::warning, Style::cyan};
  return rarity == none ? Style::plain : styles[std::min<std::size_t>(rarity, styles.size() - 1)];
}

Text rarity_text(const Design& design, RarityIndex rarity) {
  return rarity == none ? faint("fallback")
                        : Text(design.rarities[rarity].id, rarity_style(rarity));
}

Text rarities_text(const Design& design, const Entry& upgrade) {
  const auto& rarities = upgrade.rarities;
  if (rarities.size() < 2) return rarity_text(design, rarities.empty() ? none : rarities.front());
  return rarity_text(design, rarities.front()) + (rarities.size() == 2 ? " or " : " to ") +
         rarity_text(design, rarities.back());
}

std::string rare_card(const Design& design) {
  if (design.rare_tier == none) return "rare card";
  const bool is_last = design.rare_tier + 1 == design.rarities.size();
  const std::string& id = design.rarities[design.rare_tier].id;
  const bool is_number = id.find_first_not_of("0123456789") == std::string::npos;
  return (is_number ? "card of rarity " + id : id + " card") + (is_last ? "" : " or better");
}

std::vector<double> stated_shares(const Design& design, SourceIndex source, Level level) {
  return shares_given(stated_odds(design, source, level), rarity_masses(design, source));
}

std::vector<double> stated_shares_of_run(const Design& design) {
  std::vector<std::vector<double>> masses;
  for (SourceIndex source = 0; source < design.sources.size(); ++source) {
    masses.push_back(rarity_masses(design, source));
  }
  std::vector<double> cards(design.rarities.size());
  for (Level level = 1; level <= design.levels; ++level) {
    const auto chances = sources_at(design, level);
    double total_weight = 0;
    for (const auto& chance : chances) total_weight += chance.weight;
    for (const auto& chance : chances) {
      const auto shares =
          shares_given(stated_odds(design, chance.source, level), masses[chance.source]);
      const double dealt = offer_size_of(design, chance.source) * chance.weight / total_weight;
      for (std::size_t rarity = 0; rarity < cards.size(); ++rarity) {
        cards[rarity] += dealt * shares[rarity];
      }
    }
  }
  return scaled_to_one(std::move(cards));
}

}  // namespace perksim::cli
