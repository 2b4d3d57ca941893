#pragma once

#include <cstddef>
#include <vector>

#include "sim/reach/plan.hpp"

namespace perksim {

/// A rank of a member that a plan might include.
struct PlanOption {
  MemberIndex member = none;
  Rank rank = 1;
  PlanCost estimate;  ///< with all that leads up to it
};

/// The ranks that a search has decided on so far, in no order yet, with a trail for taking
/// decisions back. It never holds entries that exclude each other, or more than a slot or the
/// points allow.
class PartialPlan {
 public:
  PartialPlan(const PlanGraph& graph, const PlanSnapshot& snapshot);

  /// Adds the option and all that it cannot do without. If they do not fit, the draft is left
  /// half changed, and the caller must `undo_to` an earlier mark.
  bool add(PlanOption option);
  /// Likewise adds all that the goal cannot do without.
  bool add_required_by_goal();
  /// Likewise adds what looks the cheapest way to the goal, each choice made on its own. Needs
  /// `add_required_by_goal` to have succeeded.
  bool add_greedy_plan();
  /// Keeps the member below the option's rank.
  void forbid(PlanOption option);

  std::size_t mark() const { return trail_.size(); }
  void undo_to(std::size_t mark);

  Rank rank(MemberIndex member) const { return ranks_[member]; }
  Rank max_rank(MemberIndex member) const { return max_ranks_[member]; }
  bool allows(PlanOption option) const {
    return option.rank > ranks_[option.member] && option.rank <= max_ranks_[option.member];
  }
  /// The members that the draft raises, in the order of deciding.
  const std::vector<MemberIndex>& raised() const { return raised_; }
  const MetNodes& met() const { return met_; }
  PlanCost cost() const { return cost_; }
  PlanCost estimate(PlanNodeIndex node) const { return estimates_[node]; }
  /// The parts of a group that do not hold in `met` and could, the cheapest first.
  std::vector<PlanNodeIndex> unmet_parts(PlanNodeIndex group, const MetNodes& met) const;
  /// Nodes visited so far.
  std::int64_t steps() const { return steps_; }

 private:
  struct Undo {
    MemberIndex member;
    Rank rank;
    Rank max_rank;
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
  std::vector<Rank> max_ranks_;
  std::vector<int> room_;
  std::vector<int> holders_;    ///< by name, among the members that the draft newly owns
  std::vector<int> excluders_;  ///< likewise, those that exclude it
  MetNodes met_;
  PlanCost cost_;
  std::vector<MemberIndex> raised_;
  std::vector<PlanNodeIndex> required_;  ///< must hold
  std::vector<Undo> trail_;
  std::int64_t steps_ = 0;
};

}  // namespace perksim
