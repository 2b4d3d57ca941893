#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/odds/candidates.hpp"

// The exact probability distribution of one card, while some candidates are already in the hand.

namespace perksim {

/// The chances of a single card.
struct CardDistribution {
  bool has_card = false;  ///< false where there is no candidate, and every chance is 0
  std::vector<double> rarities;
  /// By group and by rarity, a candidate's chance for a unit of weight.
  std::vector<std::vector<double>> per_weight;
  /// By group, whether it passes a filter that this draw may use. A forced card uses none.
  std::vector<bool> is_admitted;

  /// The chance of one member of the kind, at one rarity or at any.
  double chance(const Candidates::Kind& kind, RarityIndex rarity) const;
  double chance(const Candidates::Kind& kind) const;
};

class NextCardCalculator {
 public:
  explicit NextCardCalculator(const Candidates& candidates);

  /// About how many steps `next_card` takes.
  std::int64_t size() const { return size_; }
  const std::vector<std::uint32_t>& kinds(std::size_t group, RarityIndex rarity) const {
    return kinds_[group][rarity];
  }
  double weight_left(std::uint32_t kind) const { return weights_left_[kind]; }

  /// Takes one member of each listed kind out of the draw, or puts them back. The list is sorted.
  void set_out(const std::vector<std::uint32_t>& drawn, bool is_out);

  /// The card for a place of the hand, counted from 0. The answer holds until the next call.
  const CardDistribution& next_card(int misses, std::size_t place, ForcedRarity forced = {});

 private:
  void sum_weights();
  RaritySet narrow_to(std::uint32_t filter);
  void add_recipe_draws(std::size_t place, int misses);
  void add_draw(std::uint32_t filter, double share, int misses, ForcedRarity forced = {});
  void set_rarity_odds(RaritySet available, int misses, ForcedRarity forced);

  const Candidates& candidates_;
  const Design& design_;
  std::vector<std::vector<std::vector<std::uint32_t>>> kinds_;  ///< by group and rarity
  std::vector<double> weights_left_;                            ///< by kind
  std::int64_t size_ = 0;
  std::vector<std::vector<double>> group_totals_;  ///< the weight left, by group and rarity
  std::vector<double> totals_;                     ///< by rarity, what passes the latest filter
  std::vector<double> odds_;
  std::vector<double> filter_odds_;
  CardDistribution distribution_;
};

/// The first card that is drawn: under a recipe, that of the first place with a candidate.
CardDistribution first_card_distribution(const Candidates& candidates, const PityState& pity);

}  // namespace perksim
