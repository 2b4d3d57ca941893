#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/base/weighted_choice.hpp"
#include "sim/rules/sampler.hpp"

// Which filter each place of a recipe uses. The sampler must have begun the offer's hand.

namespace perksim {

/// Whether a place within the offer's size could give a card to a new hand.
template <Sampler CardSampler>
bool any_place_has_candidate(CardSampler& sampler, const OfferRules& offer_rules) {
  const Recipe& recipe = *offer_rules.recipe;
  const std::size_t places = std::min<std::size_t>(offer_rules.offer_size, recipe.size());
  for (const RecipePlace& place : std::span(recipe).first(places)) {
    for (std::size_t index = 0; index < place.filters.size(); ++index) {
      const bool has_odds = place.odds.empty() || place.odds[index] > 0;
      if (has_odds && sampler.least_candidates(place.filters[index]) > 0) return true;
    }
  }
  return false;
}

/// Chooses a place's filter, and narrows the sampler to it.
class RecipePlaces {
 public:
  /// The cards whose upgrades may not be drawn: those of an old hand, and of the one being dealt.
  using KeptOut = std::array<std::span<const Card>, 2>;

  /// Returns the filter, or null if none has a candidate.
  template <Sampler CardSampler>
  const CardFilter* narrow(CardSampler& sampler, const RecipePlace& place,
                           const KeptOut& kept_out) {
    const auto narrow_to = [&](CardFilter filter) {
      sampler.narrow(filter);
      for (const Card& card : kept_out[0]) sampler.keep_out(card.upgrade);
      for (const Card& card : kept_out[1]) sampler.keep_out(card.upgrade);
      return sampler.available() != 0;
    };
    // Counting is quicker than narrowing, and usually enough.
    const auto has_candidate = [&](CardFilter filter) {
      const std::size_t least = sampler.least_candidates(filter);
      return least > kept_out[0].size() + kept_out[1].size() || (least > 0 && narrow_to(filter));
    };
    const CardFilter* const chosen = place.odds.empty()
                                         ? first_filter(place, has_candidate)
                                         : rolled_filter(sampler, place, has_candidate);
    if (chosen != nullptr) narrow_to(*chosen);
    return chosen;
  }

 private:
  template <class HasCandidate>
  static const CardFilter* first_filter(const RecipePlace& place, HasCandidate has_candidate) {
    for (const CardFilter& filter : place.filters) {
      if (has_candidate(filter)) return &filter;
    }
    return nullptr;
  }

  template <Sampler CardSampler, class HasCandidate>
  const CardFilter* rolled_filter(CardSampler& sampler, const RecipePlace& place,
                                  HasCandidate has_candidate) {
    bool any_left = false;
    odds_.resize(place.odds.size());
    for (std::size_t index = 0; index < odds_.size(); ++index) {
      const bool is_possible = place.odds[index] > 0 && has_candidate(place.filters[index]);
      odds_[index] = is_possible ? place.odds[index] : 0;
      any_left = any_left || is_possible;
    }
    return any_left ? &place.filters[weighted_choice(odds_, sampler.roll())] : nullptr;
  }

  std::vector<double> odds_;
};

}  // namespace perksim
