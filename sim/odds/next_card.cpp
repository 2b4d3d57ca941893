#include "sim/odds/next_card.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

// Positions in `Candidates::filters`. The second is only for a hand without a recipe.
constexpr std::uint32_t any_filter = 0;
constexpr std::uint32_t owned_filter = 1;

}  // namespace

double CardDistribution::chance(const Candidates::Kind& kind, RarityIndex rarity) const {
  if (!contains(kind.rarities, rarity)) return 0;
  return per_weight[kind.group][rarity] * kind.weight;
}

double CardDistribution::chance(const Candidates::Kind& kind) const {
  double sum = 0;
  for (RarityIndex rarity{0}; rarity < rarities.size(); ++rarity) sum += chance(kind, rarity);
  return sum;
}

NextCardCalculator::NextCardCalculator(const Candidates& candidates)
    : candidates_(candidates),
      design_(*candidates.design),
      kinds_(candidates.groups.size()),
      odds_(design_.rarities.size()) {
  for (auto& by_rarity : kinds_) by_rarity.resize(odds_.size());
  group_totals_.assign(kinds_.size(), odds_);
  distribution_.per_weight = group_totals_;
  for (std::uint32_t index = 0; index < candidates.kinds.size(); ++index) {
    const Candidates::Kind& kind = candidates.kinds[index];
    weights_left_.push_back(kind.weight * kind.count);
    for_each_rarity(kind.rarities,
                    [&](RarityIndex rarity) { kinds_[kind.group][rarity].push_back(index); });
    size_ += std::popcount(kind.rarities);
  }
  constexpr std::int64_t passes_per_filter = 3;
  std::int64_t most_filters = 0;
  for (const auto& listed : candidates.place_filters) {
    most_filters = std::max<std::int64_t>(most_filters, std::ssize(listed));
  }
  size_ += passes_per_filter * most_filters * std::ssize(kinds_) * std::ssize(odds_);
}

void NextCardCalculator::set_out(const std::vector<std::uint32_t>& drawn, bool is_out) {
  int out = 0;
  for (std::size_t position = 0; position < drawn.size(); ++position) {
    const Candidates::Kind& kind = candidates_.kinds[drawn[position]];
    out = position > 0 && drawn[position] == drawn[position - 1] ? out + 1 : 1;
    weights_left_[drawn[position]] = kind.weight * (kind.count - (is_out ? out : 0));
  }
}

const CardDistribution& NextCardCalculator::next_card(int misses, std::size_t place,
                                                      ForcedRarity forced) {
  sum_weights();
  distribution_.has_card = false;
  distribution_.rarities.assign(odds_.size(), 0);
  distribution_.is_admitted.assign(kinds_.size(), false);
  for (auto& chances : distribution_.per_weight) chances.assign(odds_.size(), 0);
  if (forced.acts()) {
    add_draw(any_filter, 1, misses, forced);
  } else if (candidates_.has_recipe()) {
    add_recipe_draws(place, misses);
  } else {
    const bool has_owned = candidates_.favours_owned() && narrow_to(owned_filter) != 0;
    const double owned_only = has_owned ? owned_only_chance(design_, candidates_.tricks) : 0;
    add_draw(any_filter, 1 - owned_only, misses);
    add_draw(owned_filter, owned_only, misses);
  }
  return distribution_;
}

/// The totals are summed anew each time, since subtracting a heavy card from a total would lose the
/// light ones.
void NextCardCalculator::sum_weights() {
  for (std::size_t group = 0; group < kinds_.size(); ++group) {
    for (RarityIndex rarity{0}; rarity < odds_.size(); ++rarity) {
      double total = 0;
      for (const std::uint32_t kind : kinds_[group][rarity]) total += weights_left_[kind];
      group_totals_[group][rarity] = total;
    }
  }
}

/// Sets `totals_` to the weights that pass a filter, and returns the rarities that have any.
RaritySet NextCardCalculator::narrow_to(std::uint32_t filter) {
  totals_.assign(odds_.size(), 0);
  RaritySet available = 0;
  for (std::size_t group = 0; group < kinds_.size(); ++group) {
    if (!candidates_.groups[group][filter]) continue;
    for (RarityIndex rarity{0}; rarity < totals_.size(); ++rarity) {
      totals_[rarity] += group_totals_[group][rarity];
      if (totals_[rarity] > 0) available |= only(rarity);
    }
  }
  return available;
}

/// Follows every outcome of `RecipePlaces::narrow`.
void NextCardCalculator::add_recipe_draws(std::size_t place, int misses) {
  const std::vector<std::uint32_t>& listed =
      candidates_.place_filters[std::min(place, candidates_.place_filters.size() - 1)];
  filter_odds_ = place_of(*candidates_.offer_rules->recipe, place).odds;
  if (filter_odds_.empty()) {
    const auto first =
        std::ranges::find_if(listed, [&](std::uint32_t filter) { return narrow_to(filter) != 0; });
    if (first != listed.end()) add_draw(*first, 1, misses);
    return;
  }
  double sum = 0;
  for (std::size_t option = 0; option < listed.size(); ++option) {
    if (narrow_to(listed[option]) == 0) filter_odds_[option] = 0;
    sum += filter_odds_[option];
  }
  for (std::size_t option = 0; sum > 0 && option < listed.size(); ++option) {
    add_draw(listed[option], filter_odds_[option] / sum, misses);
  }
}

/// Adds a draw among the candidates that pass a filter, which happens with chance `share`.
void NextCardCalculator::add_draw(std::uint32_t filter, double share, int misses,
                                  ForcedRarity forced) {
  const RaritySet available = share > 0 ? narrow_to(filter) : 0;
  if (available == 0) return;
  distribution_.has_card = true;
  set_rarity_odds(available, misses, forced);
  const double sum = std::accumulate(odds_.begin(), odds_.end(), 0.0);
  for (RarityIndex rarity{0}; rarity < odds_.size(); ++rarity) {
    if (odds_[rarity] == 0) continue;
    const double chance = share * (odds_[rarity] / sum);
    distribution_.rarities[rarity] += chance;
    for (std::size_t group = 0; group < kinds_.size(); ++group) {
      if (!candidates_.groups[group][filter]) continue;
      distribution_.per_weight[group][rarity] += chance / totals_[rarity];
      if (!forced.acts()) distribution_.is_admitted[group] = true;
    }
  }
}

void NextCardCalculator::set_rarity_odds(RaritySet available, int misses, ForcedRarity forced) {
  if (forced.acts() && !forced.is_rolled) {
    odds_.assign(odds_.size(), 0);
    odds_[forced.rarity] = 1;
    return;
  }
  if (!candidates_.tricks.rarity_weights) {
    odds_ = totals_;
    return;
  }
  rarity_odds(design_, *candidates_.offer_rules, misses, available, odds_);
  for (RarityIndex rarity{0}; design_.draw == DrawRule::weights && rarity < odds_.size();
       ++rarity) {
    odds_[rarity] *= totals_[rarity];
  }
  for (RarityIndex lower{0}; forced.acts() && lower < forced.rarity; ++lower) {
    odds_[forced.rarity] += odds_[lower];
    odds_[lower] = 0;
  }
}

CardDistribution first_card_distribution(const Candidates& candidates, const PityState& pity) {
  NextCardCalculator calculator(candidates);
  CardDistribution card = calculator.next_card(pity.misses, 0, forced_rarity(candidates, pity));
  for (std::size_t place = 1; !card.has_card && place < candidates.place_filters.size(); ++place) {
    card = calculator.next_card(pity.misses, place);
  }
  return card;
}

}  // namespace perksim
