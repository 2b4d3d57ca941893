#pragma once

#include <vector>

#include "sim/reach/partial_plan.hpp"

namespace perksim {

/// Sorts the members of a partial plan into an order in which a player could take them: a
/// topological sort (Kahn's algorithm) that also respects `min_spent`. The members that are left
/// over are blocked, by a cycle of requirements or by a `min_spent` that the others do not reach.
/// A partial plan with all its requirements met and no blocked member is a complete plan.
class PlanOrder {
 public:
  PlanOrder(const PlanGraph& graph, const PlanSnapshot& snapshot);

  /// Sorts a plan. The functions below describe the last one that was sorted.
  void arrange(const PartialPlan& partial);

  const std::vector<MemberIndex>& taken() const { return taken_; }
  const std::vector<MemberIndex>& blocked() const { return blocked_; }
  bool is_taken(MemberIndex member) const { return is_taken_[member]; }
  /// The nodes that are met once every member that is not blocked has been taken.
  const MetNodes& met() const { return met_; }
  /// How many points a member is short of its `min_spent` at that time; 0 or less if it is not.
  Points shortfall(MemberIndex member) const {
    return min_spent_shortfall(graph_.entry(member), spent_);
  }

  /// A lower bound on the points that a plan must add for fillers, whatever its order. It follows
  /// from the fact that a `min_spent` can be reached only with skills whose own is lower.
  Points filler_points_lower_bound(const PartialPlan& partial) const;

 private:
  bool take_ready(const PartialPlan& partial, std::vector<MemberIndex>& ready);
  void pay(const PartialPlan& partial, MemberIndex member, std::vector<Points>& spent) const;

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  MetNodes met_;
  std::vector<Points> spent_;  ///< by spending scope
  std::vector<bool> is_taken_;
  std::vector<MemberIndex> taken_;
  std::vector<MemberIndex> blocked_;
};

}  // namespace perksim
