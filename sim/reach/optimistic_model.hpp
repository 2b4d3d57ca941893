#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/rarity_set.hpp"

namespace perksim {

/// A goal is anything that has a requirement: an entry or a build. The entries keep their
/// EntryIndex, and the builds are numbered after them.
using GoalIndex = std::uint32_t;

/// More points than any run has, yet small enough to add up over every entry without overflow.
inline constexpr Points unlimited_points = 2 * limits::points * limits::levels;

/// The ranks, prices and offers of a design, as the requirement graph and the path search
/// read them. The design may contain errors. Where a value could not be read, the model gives the
/// most favourable answer (a damaged entry is free and has no rank limit), so that one mistake in a
/// file does not also make other things look unreachable. The design must outlive the model.
class OptimisticModel {
 public:
  /// For lint, which assumes that every invalid leaf of a requirement gets fixed. `rules_damaged`
  /// says that the reader reported an error outside the entries and builds, so slots, odds and the
  /// length of a run cannot be trusted.
  OptimisticModel(const Design& design, bool rules_damaged);
  /// For a design as it is played with these tricks, where an invalid leaf is never met.
  OptimisticModel(const Design& design, Tricks tricks);

  const Design& design() const { return design_; }
  bool rules_damaged() const { return rules_damaged_; }
  bool assumes_leaves_fixed() const { return assumes_leaves_fixed_; }

  GoalIndex goal_count() const;
  bool is_build(GoalIndex goal) const { return goal >= design_.entry_count(); }
  const std::string& id(GoalIndex goal) const;
  const Place& place(GoalIndex goal) const;
  const Requirement& requirement(GoalIndex goal) const;

  Rank starting_rank(GoalIndex goal) const { return is_build(goal) ? 0 : starting_ranks_[goal]; }
  Rank max_rank(EntryIndex entry) const;
  Points min_spent(GoalIndex goal) const;
  Level min_level(GoalIndex goal) const;
  Level until_level(GoalIndex goal) const;
  /// The price of going from the starting rank up to `rank`, capped at `unlimited_points`. An
  /// upgrade costs no points.
  Points price(EntryIndex entry, Rank rank) const;
  Points points_of_run() const { return design_.points_per_level * design_.levels; }

  /// The rank at which `holder` meets a requirement on a name, or 0 if it cannot get that high.
  Rank required_rank(const Requirement& leaf, EntryIndex holder) const;
  /// The holder of a name that has the highest `max_rank`, or `none` if the name has no holder.
  EntryIndex highest_ranked_holder(NameIndex name) const { return highest_ranked_[name]; }
  /// How many entries can count toward a tag in the requirement of `owner`. The owner itself counts
  /// only if the run starts with it.
  std::size_t usable_tag_holders(TagIndex tag, GoalIndex owner) const;
  /// Whether a leaf asks for a higher rank, or for more entries with a tag, than there are.
  bool is_impossible(const Requirement& leaf, GoalIndex owner) const;

  /// The number of levels at which a source can deal the hand.
  Level source_levels(SourceIndex source) const { return source_levels_[source]; }
  /// An upper bound on the number of levels at which an upgrade can be in a hand in time to
  /// be taken. A choice can be put off, so the levels below its `min_level` count too.
  Level max_offers(EntryIndex upgrade) const { return max_offers_[upgrade]; }
  /// A lower bound on the level of the first hand that can hold an upgrade; 1 for any other goal.
  Level first_offer(GoalIndex goal) const {
    return goal < design_.upgrade_count ? first_offers_[goal] : 1;
  }
  /// The first level from `level` on whose hand can hold an upgrade, or `no_limit`. Past the
  /// design's last level, that is any level if one of the upgrade's sources goes on.
  Level next_offer(EntryIndex upgrade, Level level) const;
  /// The last level of a run whose hand can hold an upgrade; 0 if there is none.
  Level last_offer(EntryIndex upgrade) const;
  /// False for an upgrade that is in no hand up to its `until_level`, and for an entry whose
  /// `min_level` is above that. Otherwise skills and builds need no offer.
  bool can_be_offered(GoalIndex goal) const {
    return goal < design_.upgrade_count ? max_offers_[goal] > 0
                                        : min_level(goal) <= until_level(goal);
  }

 private:
  /// A hand that a level can deal.
  struct Offer {
    SourceIndex source;
    RaritySet rarities;
  };

  const Build& build(GoalIndex goal) const { return design_.builds[goal - design_.entry_count()]; }
  void sum_prices();
  void index_names();
  void count_offers(Tricks tricks);
  bool is_offered_at(const Entry& upgrade, Level level) const;

  const Design& design_;
  bool rules_damaged_ = false;
  bool assumes_leaves_fixed_ = false;
  std::vector<Rank> starting_ranks_;
  /// By entry, the prefix sums of its rank costs. Empty where all ranks cost the same.
  std::vector<std::vector<Points>> price_sums_;
  std::vector<EntryIndex> highest_ranked_;  ///< by name
  std::vector<bool> has_top_rank_;          ///< by name
  std::vector<std::vector<Offer>> offers_;  ///< by level
  std::vector<Level> source_levels_;
  std::vector<Level> max_offers_;
  std::vector<Level> first_offers_;
};

}  // namespace perksim
