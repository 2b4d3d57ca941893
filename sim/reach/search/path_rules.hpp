#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "sim/reach/search/inventory.hpp"
#include "sim/reach/search_bounds.hpp"

namespace perksim {

/// How far a run has come after some steps, if each was taken as early as it could be.
struct RunClock {
  Level level = 1;
  Turn choice = 1;  ///< the first that has not been used
  Points spent = 0;
};

/// The rules of a design as one query sees them: what a step costs, when it can be taken, and what
/// meets a requirement. It also counts the steps of work that the query's search takes.
class PathRules {
 public:
  explicit PathRules(const SearchBounds& bounds) : bounds_(bounds) {}

  void ask(const PathQuery& query) { query_ = query; }

  const PathQuery& query() const { return query_; }
  const SearchBounds& bounds() const { return bounds_; }
  const OptimisticModel& model() const { return bounds_.model(); }
  const RequirementGraph& graph() const { return bounds_.graph(); }
  const Design& design() const { return model().design(); }
  const Entry& entry(EntryIndex index) const { return design().entries[index]; }

  PathCost price(EntryIndex index, Rank from, Rank to) const;
  Points min_spent(EntryIndex index) const {
    return query_.ignores_min_spent ? 0 : bounds_.min_spent(index);
  }
  /// How many more points must be spent before a skill opens; 0 or less if none.
  Points shortfall(const Inventory& owned, EntryIndex skill) const {
    return min_spent(skill) - owned.spent(scope_of(entry(skill)));
  }

  bool is_waived(NodeIndex part) const {
    return !query_.waived_parts.empty() && std::ranges::binary_search(query_.waived_parts, part);
  }
  /// Whether a part node holds.
  bool meets(const Inventory& owned, NodeIndex part) const;
  bool meets_requirement(const Inventory& owned, GoalIndex goal) const {
    return meets(owned, graph().requirement_node(goal));
  }
  /// The rank at which an entry counts toward a leaf on one of its names or tags; 0 if at none.
  Rank rank_for(const Requirement& leaf, EntryIndex holder) const {
    return leaf.kind == Requirement::Kind::tag ? 1 : model().required_rank(leaf, holder);
  }

  bool is_timed() const { return query_.pace != Pace::endless; }
  /// The points that levels have brought by a level; unlimited for `no_limit`.
  Points level_points_by(Level level) const {
    return level == no_limit ? PathCost::unlimited : design().points_per_level * level;
  }
  /// The same with all that could be paid out on top.
  Points points_by(Level level) const {
    return std::min(PathCost::unlimited, level_points_by(level) + model().payouts_by(level));
  }
  /// An upper bound on an entry's rank, from the number of hands that can hold it.
  Rank top_rank_in_time(EntryIndex index) const;
  /// The last level at which a rank of an entry can be taken; `no_limit` if there is none.
  Level deadline(EntryIndex index) const;
  /// Moves a clock past some ranks of an entry, as if every enabler were owned. Returns false if
  /// they come too late.
  bool advance(RunClock& clock, EntryIndex index, Rank from, Rank to) const {
    return advance(clock, index, from, to, nullptr);
  }

  /// Whether what has been taken so far can keep a planned rank from being taken, requirements and
  /// `min_spent` aside. A query that only looks for a conflict among some leaves does not mind.
  bool minds_order() const {
    return model().enablers().make_order_matter() && query_.only_leaves_in == nullptr;
  }
  /// What does so for an entry's next rank: it is replaced, has no place yet, or cannot be dealt.
  std::optional<Obstacle> hindrance(const Inventory& owned, EntryIndex index) const;
  /// Moves a clock past an entry's next ranks, for a player who owns just this much. Returns false
  /// if they come too late or something hinders them.
  bool advance_with(const Inventory& owned, RunClock& clock, PathStep step) const;
  /// The first level at which a prompt player can do anything more.
  Level next_level(const RunClock& clock) const;

  /// A step of work is meant to take some ten nanoseconds.
  void count_steps(std::int64_t steps) const { steps_ += steps; }
  std::int64_t steps() const { return steps_; }
  void allow_steps(std::int64_t steps) { last_step_ = steps_ + steps; }
  std::int64_t steps_left() const { return last_step_ - steps_; }
  bool is_out_of_steps() const { return steps_left() < 0; }

 private:
  // Where `owned` is null, these assume every enabler.
  bool advance(RunClock& clock, EntryIndex index, Rank from, Rank to, const Inventory* owned) const;
  bool advance_by_picks(RunClock& clock, EntryIndex upgrade, Rank picks,
                        const Inventory* owned) const;
  void advance_by_purchase(RunClock& clock, EntryIndex skill, Rank from, Rank to,
                           const Inventory* owned) const;

  const SearchBounds& bounds_;
  PathQuery query_;
  mutable std::int64_t steps_ = 0;
  std::int64_t last_step_ = 0;
};

}  // namespace perksim
