#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/design/types.hpp"

namespace perksim {

/// Which of the candidates may take a place in a hand: `any`, `owned`, `new` or a `#tag`.
struct CardFilter {
  enum class Kind : std::uint8_t { any, owned, unowned, tag };
  Kind kind = Kind::any;
  TagIndex tag = none;

  bool operator==(const CardFilter&) const = default;
};

/// One place of a recipe. Without odds, the first of its filters that has a candidate is used. With
/// odds, one is rolled among those that have a candidate.
struct RecipePlace {
  std::vector<CardFilter> filters;  ///< at least one
  std::vector<double> odds;         ///< empty, or one for each filter, not all 0
};

/// The rule `hand`: the places of a hand, in order. It is empty where there is no recipe.
using Recipe = std::vector<RecipePlace>;

/// A recipe's last place stands for all further ones. `place` counts from 0.
inline const RecipePlace& place_of(const Recipe& recipe, std::size_t place) {
  return recipe[std::min(place, recipe.size() - 1)];
}

}  // namespace perksim
