#include "sim/design/card_places.hpp"

#include <algorithm>

#include "sim/design/schedule.hpp"

namespace perksim {

std::string card_filter_text(const Design& design, CardFilter filter) {
  switch (filter.kind) {
    case CardFilter::Kind::any: return "any";
    case CardFilter::Kind::owned: return "owned";
    case CardFilter::Kind::unowned: return "new";
    case CardFilter::Kind::tag: break;
  }
  return "#" + design.tags[filter.tag].text;
}

bool passes(CardFilter filter, const Entry& upgrade, bool is_owned) {
  if (filter.kind == CardFilter::Kind::tag) return std::ranges::count(upgrade.tags, filter.tag) > 0;
  return filter.kind == CardFilter::Kind::any ||
         (filter.kind == CardFilter::Kind::owned) == is_owned;
}

bool may_be_guaranteed(const Design& design, SourceIndex source, const Entry& upgrade) {
  if (!design.pity || !design.sources[source].pity || upgrade.rarities.empty()) return false;
  const Pity& pity = *design.pity;
  if (pity.guarantee) return design.is_rare(upgrade.rarities.back());
  return !pity.guarantees.empty() && upgrade.rarities.back() >= pity.guarantees.front().rarity;
}

bool may_take_a_place(const Design& design, SourceIndex source, const Entry& upgrade) {
  const auto may_pass = [&](CardFilter filter) {
    return passes(filter, upgrade, false) || passes(filter, upgrade, true);
  };
  const auto has_filter_for_it = [&](const RecipePlace& place) {
    return std::ranges::any_of(place.filters, may_pass);
  };
  const Recipe& recipe = recipe_of(design, source);
  return recipe.empty() || upgrade.fallback || std::ranges::any_of(recipe, has_filter_for_it) ||
         may_be_guaranteed(design, source, upgrade);
}

}  // namespace perksim
