#pragma once

#include <vector>

#include "sim/reach/partial_plan.hpp"

namespace perksim {

/// Puts a draft's ranks in an order in which they can be taken, as far as there is one. What is
/// left over is stuck, behind a loop of requirements or a `min_spent`.
class PlanOrder {
 public:
  PlanOrder(const PlanGraph& graph, const PlanSnapshot& snapshot);

  void arrange(const PartialPlan& partial);

  const std::vector<MemberIndex>& taken() const { return taken_; }
  const std::vector<MemberIndex>& blocked() const { return blocked_; }
  bool is_taken(MemberIndex member) const { return is_taken_[member]; }
  /// What holds once all that is not stuck has been taken.
  const MetNodes& met() const { return met_; }
  /// How many points short of its `min_spent` a member is by then; 0 or less if it is not.
  Points min_spent_shortfall(MemberIndex member) const;

  /// A lower bound on the points that gates add to a draft in any order: a gate can be paid only
  /// by skills whose own gates are lower.
  Points filler_points_lower_bound(const PartialPlan& partial) const;

 private:
  bool take_ready(const PartialPlan& partial, std::vector<MemberIndex>& ready);
  void pay(const PartialPlan& partial, MemberIndex member, std::vector<Points>& spent) const;

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  MetNodes met_;
  std::vector<Points> spent_;
  std::vector<bool> is_taken_;
  std::vector<MemberIndex> taken_;
  std::vector<MemberIndex> blocked_;
};

}  // namespace perksim
