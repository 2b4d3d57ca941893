#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// Whatever has a requirement: the design's entries, then its builds.
using GoalIndex = std::uint32_t;

/// More points than any run has, yet small enough to add up over every entry.
inline constexpr Points unlimited_points = 2 * limits::points * limits::levels;

/// What lint may take for granted about a design. Where the reader had to fill in a default, the
/// answer is the most hopeful one, so that one slip never earns a second finding.
class OptimisticModel {
 public:
  /// `rules_damaged`: the reader reported a fault outside the entries and builds.
  OptimisticModel(const Design& design, bool rules_damaged);

  const Design& design() const { return design_; }
  bool rules_damaged() const { return rules_damaged_; }

  GoalIndex goal_count() const;
  bool is_build(GoalIndex goal) const { return goal >= design_.entry_count(); }
  const std::string& id(GoalIndex goal) const;
  const Place& place(GoalIndex goal) const;
  const Requirement& requirement(GoalIndex goal) const;
  /// For messages: `"ember"` or `build "pyro"`.
  std::string label(GoalIndex goal) const;

  Rank starting_rank(GoalIndex goal) const { return is_build(goal) ? 0 : starting_ranks_[goal]; }
  Rank max_rank(EntryIndex entry) const;
  Points min_spent(GoalIndex goal) const;
  /// Of all ranks above `start` up to `rank`; at most `unlimited_points`, and 0 for an upgrade.
  Points price(EntryIndex entry, Rank rank) const;
  Points points_of_run() const { return design_.points_per_level * design_.levels; }

  /// The rank of `holder` that meets a requirement on a name, or 0 if it has no such rank.
  Rank required_rank(const Requirement& leaf, EntryIndex holder) const;
  /// The holder of a name that has the highest limit; `none` if it has no holder.
  EntryIndex highest_ranked_holder(NameIndex name) const { return highest_ranked_[name]; }
  /// How many entries can help `owner` toward a tag: not itself, unless the run starts with it.
  std::size_t usable_tag_holders(TagIndex tag, GoalIndex owner) const;
  /// A leaf that asks for more than exists.
  bool is_impossible(const Requirement& leaf, GoalIndex owner) const;

  Level source_levels(SourceIndex source) const { return source_levels_[source]; }
  /// No fewer than the levels at which an upgrade can be in a hand.
  Level max_offers(EntryIndex upgrade) const { return max_offers_[upgrade]; }
  /// False only for an upgrade that no hand can hold.
  bool can_be_offered(GoalIndex goal) const {
    return goal >= design_.upgrade_count || max_offers_[goal] > 0;
  }

 private:
  const Build& build(GoalIndex goal) const { return design_.builds[goal - design_.entry_count()]; }
  void sum_prices();
  void index_names();
  void count_offers();

  const Design& design_;
  bool rules_damaged_;
  std::vector<Rank> starting_ranks_;
  std::vector<std::vector<Points>> price_sums_;  ///< by rank from 0, where costs are listed
  std::vector<EntryIndex> highest_ranked_;
  std::vector<bool> has_top_rank_;  ///< by name
  std::vector<Level> source_levels_;
  std::vector<Level> max_offers_;
};

/// Calls `visit` with each name that an entry answers to: its id, then what it provides.
template <class Visit>
void for_each_name(const Design& design, EntryIndex entry, Visit visit) {
  visit(NameIndex{entry});
  for (const NameIndex name : design.entries[entry].provides) visit(name);
}

/// `"a", "b", "c" and 7 more`.
std::string listed(const OptimisticModel& model, std::span<const GoalIndex> goals);
/// A requirement in quotes.
std::string quote(const Requirement& requirement);

}  // namespace perksim
