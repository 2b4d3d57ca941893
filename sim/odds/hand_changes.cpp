#include "sim/odds/hand_changes.hpp"

#include <algorithm>

#include "sim/rules/changed_rules.hpp"

namespace perksim {
namespace {

bool bears_on_hand(const OddsQuery& query, const std::vector<LevelSource>& sources,
                   const RuleChange& change) {
  using Rule = RuleChange::Rule;
  if (change.rule == Rule::upgrade_weight || change.rule == Rule::slot_capacity) return true;
  const auto reaches = [&](const auto& listed) {
    return reaches_source(query.design(), change, listed.source);
  };
  if (change.rule == Rule::source_weight || change.rule == Rule::source_chance) {
    return std::ranges::any_of(sources, reaches);
  }
  const bool has_effect = change.rarity == none || query.tricks.rarity_weights;
  return has_effect && std::ranges::any_of(query.possible_offers, reaches);
}

}  // namespace

double EntryChange::total() const {
  if (!is_factor()) return change->addition * ranks;
  Modifier modifier;
  modifier.add(*change, ranks);
  return modifier.applied_to(1, limits::weight);
}

HandChanges::HandChanges(const OddsQuery& query, const std::vector<LevelSource>& sources)
    : of_weight(query.design().upgrade_count), of_odds(query.design().rarities.size()) {
  const Design& design = query.design();
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    for (const RuleChange& change : design.entries[entry].changes) {
      const EntryChange found{entry, query.holdings.rank(entry), &change};
      if (found.ranks > 0 && bears_on_hand(query, sources, change)) in_force.push_back(found);
      for (const EntryIndex upgrade : change.upgrades) of_weight[upgrade].push_back(found);
      if (change.rarity != none) of_odds[change.rarity].push_back(found);
    }
  }
}

std::vector<EntryChange> owned_changes(std::vector<EntryChange> changes) {
  std::erase_if(changes, [](const EntryChange& each) { return each.ranks == 0; });
  return changes;
}

std::vector<EntryChange> raising_changes(const Holdings& holdings, double stated,
                                         const std::vector<EntryChange>& changes) {
  constexpr Blocks lasting = block::maxed | block::excluded | block::replaced | block::banished;
  std::vector<EntryChange> raising;
  Modifier at_best;
  for (const EntryChange& each : changes) {
    const bool raises = each.change->addition > 0 && (holdings.blocks(each.entry) & lasting) == 0 &&
                        !holdings.is_past(each.entry);
    if (raises) raising.push_back(each);
    at_best.add(*each.change, raises ? holdings.design().entries[each.entry].max_rank : each.ranks);
  }
  if (at_best.applied_to(stated, limits::weight) == 0) raising.clear();
  return raising;
}

bool reaches_source(const Design& design, const RuleChange& change, SourceIndex source) {
  if (change.rule == RuleChange::Rule::offer_size) return !design.sources[source].offer_size;
  if (change.rule == RuleChange::Rule::rarity_odds) return design.sources[source].odds.empty();
  return std::ranges::binary_search(change.sources, source);
}

}  // namespace perksim
