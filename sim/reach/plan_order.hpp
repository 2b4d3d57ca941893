#pragma once

#include <vector>

#include "sim/reach/plan_draft.hpp"

namespace perksim {

/// Puts a draft's ranks in an order in which they can be taken, as far as there is one. What is
/// left over is stuck, behind a loop of requirements or a `min_spent`.
class PlanOrder {
 public:
  PlanOrder(const PlanGraph& graph, const PlanPosition& position);

  void arrange(const PlanDraft& draft);

  const std::vector<MemberIndex>& taken() const { return taken_; }
  const std::vector<MemberIndex>& stuck() const { return stuck_; }
  bool is_taken(MemberIndex member) const { return is_taken_[member]; }
  /// What holds once all that is not stuck has been taken.
  const NodeTally& tally() const { return tally_; }
  /// How many points short of its `min_spent` a member is by then; 0 or less if it is not.
  Points gate_shortfall(MemberIndex member) const;

  /// A lower bound on the points that gates add to a draft in any order: a gate can be paid only
  /// by skills whose own gates are lower.
  Points points_owed_to_gates(const PlanDraft& draft) const;

 private:
  bool take_ready(const PlanDraft& draft, std::vector<MemberIndex>& ready);
  void pay(const PlanDraft& draft, MemberIndex member, std::vector<Points>& spent) const;

  const PlanGraph& graph_;
  const PlanPosition& position_;
  NodeTally tally_;
  std::vector<Points> spent_;
  std::vector<bool> is_taken_;
  std::vector<MemberIndex> taken_;
  std::vector<MemberIndex> stuck_;
};

}  // namespace perksim
