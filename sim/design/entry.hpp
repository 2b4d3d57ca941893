#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sim/base/place.hpp"
#include "sim/design/requirement.hpp"
#include "sim/design/rule_change.hpp"
#include "sim/design/types.hpp"

// The things that a player can own: upgrades, which are offered as cards, and skills, which are
// bought with points.

namespace perksim {

/// The entry cannot be owned together with any other holder of this name. It applies both ways.
struct Exclusion {
  NameIndex name = none;
  Place place;
};

/// An upgrade or a skill. No list here holds an item twice.
struct Entry {
  std::string id;
  std::string name;  ///< empty if not given
  std::string description;
  bool is_skill = false;
  Rank max_rank = no_limit;
  std::vector<TagIndex> tags;
  std::vector<NameIndex> provides;  ///< besides its own id
  Requirement requirement;          ///< a group: `requires`, `requires_any`, then `replaces`
  std::vector<Exclusion> excludes;  ///< only those written on this entry, without external ids
  SlotIndex slot = none;
  Level min_level = 1;
  Level until_level = no_limit;  ///< the last level at which it can be taken
  /// What it takes the place of, ascending. Its requirement holds only while all these are owned.
  std::vector<EntryIndex> replaces;
  std::vector<RuleChange> changes;
  std::vector<double> values;  ///< where stated, by rank; the last stands for the rest

  // Upgrades only.
  std::vector<RarityIndex> rarities;  ///< ascending; several if rolled, none for a fallback
  std::vector<double> rarity_values;  ///< in place of `values`: one for each rarity of the design
  double weight = 1;
  bool gains_weight = false;  ///< some entry's change adds to its weight
  bool combo = false;
  bool fallback = false;
  std::vector<SourceIndex> sources;  ///< ascending; empty means all

  // Skills only.
  /// A single cost for all ranks, or one for each rank. One below 0 is free and pays points.
  std::vector<Points> costs{1};
  BranchIndex branch = none;
  Points min_spent = 0;  ///< points that must be spent in its branch first
  /// Where the game draws it, such as `row 1, column 2`; empty if its file does not say.
  std::string coordinates;

  Place place;           ///< where its id was written
  Place max_rank_place;  ///< unknown where the default applies
  /// The reader reported an error in it and filled in a default, which lint must not rely on.
  bool damaged = false;
  /// It is in a web of undirected links, but is no root and has no link. Its requirement is one
  /// broken leaf, which the reader has not reported.
  bool is_unlinked = false;
  bool is_assumed_root = false;  ///< it stands in for the root of a web that marks none

  /// Whether it can ever be drawn at random. Skills and fallbacks cannot, nor can an upgrade of
  /// weight 0 that nothing raises.
  bool is_drawn() const { return !is_skill && !fallback && (weight > 0 || gains_weight); }
  /// Whether its `min_level` is above its `until_level`, so that no level allows it.
  bool has_no_level() const { return min_level > until_level; }
  /// The price of going from `rank - 1` to `rank`, which is never below 0.
  Points cost_of(Rank rank) const { return std::max<Points>(0, stated_cost_of(rank)); }
  /// The price of going from rank `from` up to rank `to`.
  Points cost_between(Rank from, Rank to) const {
    if (costs.size() == 1) return to > from ? cost_of(1) * (to - from) : 0;
    Points price = 0;
    for (Rank rank = from + 1; rank <= to; ++rank) price += cost_of(rank);
    return price;
  }
  Points stated_cost_of(Rank rank) const { return costs.size() == 1 ? costs[0] : costs[rank - 1]; }
  /// What its changes add to the rerolls, banishes or points with each rank.
  std::int64_t payout(RuleChange::Rule rule) const {
    double paid = 0;
    for (const RuleChange& change : changes) paid += change.rule == rule ? change.addition : 0;
    return static_cast<std::int64_t>(paid);
  }
  /// The points that picking or buying a rank pays, through a change or a cost below 0.
  Points points_paid_by(Rank rank) const {
    return payout(RuleChange::Rule::points) + cost_of(rank) - stated_cost_of(rank);
  }
  bool has_cost_below_zero() const { return std::ranges::min(costs) < 0; }
  /// The points that costs below 0 pay for going from rank `from` up to rank `to`.
  Points paid_by_costs(Rank from, Rank to) const {
    if (costs.size() == 1) return to > from ? std::max<Points>(0, -costs[0]) * (to - from) : 0;
    Points paid = 0;
    for (Rank rank = from; rank < std::min<std::ptrdiff_t>(to, std::ssize(costs)); ++rank)
      paid += std::max<Points>(0, -costs[rank]);
    return paid;
  }
  /// The same with what its changes pay.
  Points points_paid_between(Rank from, Rank to) const {
    return to > from ? payout(RuleChange::Rule::points) * (to - from) + paid_by_costs(from, to) : 0;
  }
  /// The worth of one rank; `rarity` is the card's, or `none` for a skill or a fallback.
  double value_of(RarityIndex rarity, Rank rank) const {
    if (!values.empty()) return values[std::min<std::size_t>(rank, values.size()) - 1];
    if (is_skill) return 1;
    if (fallback) return 0;
    return rarity_values.empty() ? rarity + 1 : rarity_values[rarity];
  }
};

/// An upgrade at a rarity.
struct Card {
  EntryIndex upgrade = none;
  RarityIndex rarity = none;  ///< `none` for a fallback

  bool operator==(const Card&) const = default;
};

}  // namespace perksim
