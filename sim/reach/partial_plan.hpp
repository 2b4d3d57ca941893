#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/reach/plan_cost.hpp"

namespace perksim {

/// One decision that the planner can make: to raise a member to a rank.
struct PlanOption {
  MemberIndex member = none;
  Rank rank = 1;
  PlanCost estimate;  ///< its heuristic cost, prerequisites included
};

/// The search state of the planner: the ranks that it has decided on so far, not yet in any order.
/// A trail records each change, so that the search can backtrack. A partial plan never holds
/// entries that exclude each other, and never exceeds a slot or the points.
class PartialPlan {
 public:
  PartialPlan(const PlanGraph& graph, const PlanSnapshot& snapshot);

  // These three return false if what they add does not fit. The plan is then left half changed, and
  // the caller must `undo_to` an earlier mark.

  /// Adds the option, and every prerequisite to which there is no alternative (unit propagation).
  bool add(PlanOption option);
  /// Adds everything that the goal needs and to which there is no alternative.
  bool add_required_by_goal();
  /// Completes the plan by taking, at each choice, the parts with the lowest estimates.
  /// `add_required_by_goal` must have succeeded.
  bool add_greedy_plan();

  /// Keeps the member below the option's rank.
  void forbid(PlanOption option);

  /// The present length of the trail, for `undo_to`.
  std::size_t mark() const { return trail_.size(); }
  void undo_to(std::size_t mark);

  Rank rank(MemberIndex member) const { return ranks_[member]; }
  Rank rank_cap(MemberIndex member) const { return rank_caps_[member]; }
  bool allows(PlanOption option) const {
    return option.rank > ranks_[option.member] && option.rank <= rank_caps_[option.member];
  }
  /// The members whose rank the plan raises, in the order in which they were added.
  const std::vector<MemberIndex>& raised() const { return raised_; }
  const MetNodes& met() const { return met_; }
  PlanCost cost() const { return cost_; }
  PlanCost estimate(PlanNodeIndex node) const { return estimates_[node]; }
  /// The parts of a group that are not in `met` but are possible, the lowest estimate first.
  std::vector<PlanNodeIndex> unmet_parts(PlanNodeIndex group, const MetNodes& met) const;
  /// The nodes visited so far, which count against the search's limit.
  std::int64_t search_steps() const { return search_steps_; }

 private:
  struct Undo {
    MemberIndex member;
    Rank rank;
    Rank rank_cap;
    PlanCost cost;
  };

  bool add_required();
  bool raise(PlanOption option);
  bool has_room_for(EntryIndex entry) const;
  void count_owner(EntryIndex entry, int change);

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  std::vector<PlanCost> estimates_;
  std::vector<Rank> ranks_;
  std::vector<Rank> rank_caps_;
  std::vector<int> room_;
  std::vector<int> holders_;    ///< by name, how many of the newly owned members hold it
  std::vector<int> excluders_;  ///< by name, how many of them exclude it
  MetNodes met_;
  PlanCost cost_;
  std::vector<MemberIndex> raised_;
  std::vector<PlanNodeIndex> required_;  ///< the nodes that `add_required` still has to meet
  std::vector<Undo> trail_;
  std::int64_t search_steps_ = 0;
};

}  // namespace perksim
