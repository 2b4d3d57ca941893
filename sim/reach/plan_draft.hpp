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
class PlanDraft {
 public:
  PlanDraft(const PlanGraph& graph, const PlanPosition& position);

  /// Adds the option and all that it cannot do without. If they do not fit, the draft is left
  /// half changed, and the caller must `undo_to` an earlier mark.
  bool add(PlanOption option);
  /// Likewise adds all that the goal cannot do without.
  bool add_needs_of_goal();
  /// Likewise adds what looks the cheapest way to the goal, each choice made on its own. Needs
  /// `add_needs_of_goal` to have succeeded.
  bool add_likeliest_way();
  /// Keeps the member below the option's rank.
  void forbid(PlanOption option);

  std::size_t mark() const { return trail_.size(); }
  void undo_to(std::size_t mark);

  Rank rank(MemberIndex member) const { return ranks_[member]; }
  Rank ceiling(MemberIndex member) const { return ceilings_[member]; }
  bool allows(PlanOption option) const {
    return option.rank > ranks_[option.member] && option.rank <= ceilings_[option.member];
  }
  /// The members that the draft raises, in the order of deciding.
  const std::vector<MemberIndex>& raised() const { return raised_; }
  const NodeTally& tally() const { return tally_; }
  PlanCost cost() const { return cost_; }
  PlanCost estimate(NodeIndex node) const { return estimates_[node]; }
  /// The parts of a group that do not hold in `tally` and could, the cheapest first.
  std::vector<NodeIndex> open_parts(NodeIndex group, const NodeTally& tally) const;
  /// Nodes visited so far.
  std::int64_t work() const { return work_; }

 private:
  struct Undo {
    MemberIndex member;
    Rank rank;
    Rank ceiling;
    PlanCost cost;
  };

  bool add_pending_needs();
  bool raise(PlanOption option);
  bool has_place_for(EntryIndex entry) const;
  void count_owner(EntryIndex entry, int change);

  const PlanGraph& graph_;
  const PlanPosition& position_;
  std::vector<PlanCost> estimates_;
  std::vector<Rank> ranks_;
  std::vector<Rank> ceilings_;
  std::vector<int> room_;
  std::vector<int> holders_;    ///< by name, among the members that the draft newly owns
  std::vector<int> objectors_;  ///< likewise, those that exclude it
  NodeTally tally_;
  PlanCost cost_;
  std::vector<MemberIndex> raised_;
  std::vector<NodeIndex> pending_;  ///< must hold
  std::vector<Undo> trail_;
  std::int64_t work_ = 0;
};

}  // namespace perksim
