#include "sim/stats/bounds.hpp"

#include <algorithm>

#include "sim/design/run_limits.hpp"

namespace perksim {
namespace {

double points_of_a_run(const Design& design) {
  return static_cast<double>(design.points_per_level) * design.levels;
}

Bounds value_bounds(const Design& design) {
  Bounds of_a_pick;
  Bounds of_a_purchase;
  for (const Entry& entry : design.entries) {
    Bounds& bounds = entry.is_skill ? of_a_purchase : of_a_pick;
    const double value = entry.value_of(entry.rarities.empty() ? none : entry.rarities.back(), 1);
    bounds = {std::min(bounds.least, value), std::max(bounds.most, value)};
  }
  const double purchases = most_purchases(design);
  return {of_a_pick.least * design.levels + of_a_purchase.least * purchases,
          of_a_pick.most * design.levels + of_a_purchase.most * purchases};
}

}  // namespace

Bounds bounds_of(const Design& design, Quantity quantity) {
  const double levels = design.levels;
  switch (quantity) {
    case Quantity::value: return value_bounds(design);
    case Quantity::unspent_points: return {0, points_of_a_run(design)};
    case Quantity::rerolls: return {0, design.starting_rerolls + design.skip_rerolls * levels};
    case Quantity::banishes: return {0, std::min<double>(design.starting_banishes, levels)};
    default: return {0, levels};
  }
}

}  // namespace perksim
