#include "cli/views/rules/stated_odds.hpp"

#include <algorithm>
#include <numeric>

#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"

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

/// Whether the stated shares can depend on a hand's source or level, so that it matters how many
/// cards each of those deals.
bool shares_differ_by_hand(const Design& design) {
  const auto has_own_odds = [](const Source& source) { return !source.odds.empty(); };
  const auto moves = [](const Rarity& rarity) { return rarity.per_level != 0 || rarity.from > 1; };
  return design.draw == DrawRule::weights || std::ranges::any_of(design.sources, has_own_odds) ||
         std::ranges::any_of(design.rarities, moves);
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
  const auto deal = [&](SourceIndex source, Level level, double weight, double total_weight) {
    const auto shares = shares_given(stated_odds(design, source, level), weights[source]);
    const double dealt = offer_size_of(design, source) * weight / total_weight *
                         mean_choices_of(design.sources[source]);
    for (std::size_t rarity = 0; rarity < cards.size(); ++rarity) {
      cards[rarity] += dealt * shares[rarity];
    }
  };
  for (Level level = 1; level <= design.levels; ++level) {
    const auto chances = sources_at(design, level);
    double total_weight = 0;
    for (const auto& chance : chances) total_weight += chance.weight;
    for (const auto& chance : chances) deal(chance.source, level, chance.weight, total_weight);
    for (SourceIndex index{0}; index < design.sources.size(); ++index) {
      const Source& source = design.sources[index];
      if (source.extra && covers(source, level)) deal(index, level, source.chance.value_or(1), 1);
    }
  }
  return scaled_to_one(std::move(cards));
}

std::vector<std::string> rules_beyond_stated_odds(const Design& design) {
  using enum RuleChange::Rule;
  std::vector<std::string> rules;
  const bool mix_matters = shares_differ_by_hand(design);
  if (uses_changes_to(design, {rarity_odds, source_rarity_odds}) ||
      (design.draw == DrawRule::weights && uses_changes_to(design, {upgrade_weight})) ||
      (mix_matters &&
       uses_changes_to(design, {offer_size, source_offer_size, source_weight, source_chance}))) {
    rules.emplace_back("the changes that owned entries make");
  }
  if (uses_recipe(design)) rules.emplace_back("the recipe of a hand");
  if (mix_matters && uses_conditional_sources(design)) rules.emplace_back("sources being closed");
  return rules;
}

}  // namespace perksim::cli
