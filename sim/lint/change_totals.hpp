#pragma once

#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/changed_rules.hpp"

namespace perksim {

/// The rules of offers under some changes. Unlike a player, it can have one change of an entry
/// without the others.
class ChangeTotals {
 public:
  explicit ChangeTotals(const Design& design) : design_(design), sources_(design) {}

  void add(const RuleChange& change, Rank ranks);

  double weight(EntryIndex upgrade) const;
  /// The same with those of its own changes that lower it, at a rank.
  double weight_at_rank(EntryIndex upgrade, Rank rank) const;
  int offer_size(SourceIndex source) const { return sources_.offer_size(source); }
  double odds(SourceIndex source, RarityIndex rarity, double stated) const {
    return sources_.odds(source, rarity, stated);
  }
  /// The chance of an extra source, or the weight of any other. It is 1 where none is stated.
  double frequency(SourceIndex source) const {
    return design_.sources[source].extra ? sources_.chance(source) : sources_.weight(source);
  }

 private:
  const Design& design_;
  ChangedSources sources_;
  std::vector<Modifier> weights_;  ///< by upgrade; empty until one is changed
};

}  // namespace perksim
