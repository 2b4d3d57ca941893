#pragma once

#include <vector>

#include "sim/odds/level_sources.hpp"
#include "sim/odds/odds.hpp"

// Finds the `changes` that bear on a hand, so that an answer can name them. It computes no rule:
// OfferSchedule does that.

namespace perksim {

/// One of an entry's changes, and how many ranks of the entry are owned.
struct EntryChange {
  EntryIndex entry = none;
  Rank ranks = 0;
  const RuleChange* change = nullptr;

  bool is_factor() const { return change->factor != 1; }
  /// The addition, or the factor, of one rank and of all that are owned.
  double each() const { return is_factor() ? change->factor : change->addition; }
  double total() const;
};

/// All lists are in file order.
struct HandChanges {
  HandChanges(const OddsQuery& query, const std::vector<LevelSource>& sources);

  /// The owned changes that reach the level's sources, the hand's rules, a weight or a slot.
  std::vector<EntryChange> in_force;
  /// By upgrade, the changes to its weight, owned or not.
  std::vector<std::vector<EntryChange>> of_weight;
  /// By rarity, the changes to its odds in any source, owned or not.
  std::vector<std::vector<EntryChange>> of_odds;
};

/// Those of the changes that are owned.
std::vector<EntryChange> owned_changes(std::vector<EntryChange> changes);
/// Of all the changes to one rule that is now 0, the additions on entries that can still gain a
/// rank. It is empty if even all those ranks would leave the rule at 0.
std::vector<EntryChange> raising_changes(const Holdings& holdings, double stated,
                                         const std::vector<EntryChange>& changes);
/// Whether a change is to the hand size, odds, weight or chance of a source.
bool reaches_source(const Design& design, const RuleChange& change, SourceIndex source);

}  // namespace perksim
