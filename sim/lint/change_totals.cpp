#include "sim/lint/change_totals.hpp"

#include <algorithm>

namespace perksim {

void ChangeTotals::add(const RuleChange& change, Rank ranks) {
  sources_.apply(change, ranks);
  if (!change.upgrades.empty()) weights_.resize(design_.upgrade_count);
  for (const EntryIndex upgrade : change.upgrades) weights_[upgrade].add(change, ranks);
}

double ChangeTotals::weight(EntryIndex upgrade) const {
  const double stated = design_.entries[upgrade].weight;
  return weights_.empty() ? stated : weights_[upgrade].applied_to(stated, limits::weight);
}

double ChangeTotals::weight_at_rank(EntryIndex upgrade, Rank rank) const {
  Modifier modifier = weights_.empty() ? Modifier() : weights_[upgrade];
  for (const RuleChange& change : design_.entries[upgrade].changes) {
    if (change.lowers() && std::ranges::binary_search(change.upgrades, upgrade))
      modifier.add(change, rank);
  }
  return modifier.applied_to(design_.entries[upgrade].weight, limits::weight);
}

}  // namespace perksim
