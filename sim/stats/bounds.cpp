#include "sim/stats/bounds.hpp"

#include <algorithm>

#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

Bounds value_bounds(const Design& design) {
  Bounds of_a_pick;
  Bounds of_a_purchase;
  for (const Entry& entry : design.entries) {
    Bounds& bounds = entry.is_skill ? of_a_purchase : of_a_pick;
    const auto take_in = [&](double value) {
      bounds = {std::min(bounds.least, value), std::max(bounds.most, value)};
    };
    if (entry.rarities.empty()) take_in(entry.value_of(none, 1));
    for (const RarityIndex rarity : entry.rarities) take_in(entry.value_of(rarity, 1));
    std::ranges::for_each(entry.values, take_in);
  }
  const auto picks = static_cast<double>(most_picks(design));
  const double purchases = most_purchases(design);
  return {of_a_pick.least * picks + of_a_purchase.least * purchases,
          of_a_pick.most * picks + of_a_purchase.most * purchases};
}

double most_rerolls(const Design& design, double choices) {
  int free_rerolls = 0;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    free_rerolls = std::max(free_rerolls, free_rerolls_of(design, source));
  }
  return design.starting_rerolls + (design.skip_rerolls + free_rerolls) * choices +
         most_paid_out(design, RuleChange::Rule::rerolls);
}

}  // namespace

Bounds bounds_of(const Design& design, Quantity quantity) {
  using Rule = RuleChange::Rule;
  const auto choices = static_cast<double>(most_choices(design));
  switch (quantity) {
    case Quantity::value: return value_bounds(design);
    case Quantity::unspent_points:
      return {0, static_cast<double>(design.points_per_level) * design.levels +
                     most_paid_out(design, Rule::points)};
    case Quantity::picks: return {0, static_cast<double>(most_picks(design))};
    case Quantity::rerolls: return {0, most_rerolls(design, choices)};
    case Quantity::banishes:
      return {0,
              std::min(design.starting_banishes + most_paid_out(design, Rule::banishes), choices)};
    default: return {0, choices};
  }
}

}  // namespace perksim
