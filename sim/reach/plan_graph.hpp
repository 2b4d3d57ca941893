#pragma once

#include <cstdint>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

using MemberIndex = std::uint32_t;
using PlanNodeIndex = std::uint32_t;
/// What a `min_spent` counts: 0 is the whole tree, and branch b is b + 1.
using ScopeIndex = std::uint32_t;

inline ScopeIndex scope_of(const Entry& skill) {
  return skill.branch == none ? 0 : skill.branch + 1;
}

/// A goal and every entry that could help toward it, however indirectly. Planning looks at nothing
/// else, so its cost does not grow with the rest of the design. The design must outlive it.
struct PlanGraph {
  /// Either "`member` has rank `count`" or, with no member, "`count` of `parts` hold".
  struct Node {
    MemberIndex member = none;
    std::int32_t count = 0;
    std::vector<PlanNodeIndex> parts;
    std::vector<PlanNodeIndex> parents;
    MemberIndex opens = none;  ///< the member whose whole requirement this is
    bool is_tag = false;       ///< so each part is the first rank of a different member
  };

  struct Member {
    EntryIndex entry = none;
    PlanNodeIndex requirement = none;
    std::vector<PlanNodeIndex> rank_nodes;
    Rank max_useful_rank = 1;     ///< ranks above it change nothing that the goal depends on
    Level deadline = 0;           ///< the last level at which it can be taken; 0 if there is none
    std::int64_t pick_price = 1;  ///< what one pick counts as; raise it for a card that is scarce
  };

  PlanGraph(const Design& whole, Tricks tricks, const Requirement& requirement);

  const Entry& entry(MemberIndex member) const { return design->entries[members[member].entry]; }
  MemberIndex member_count() const { return static_cast<MemberIndex>(members.size()); }

  const Design* design;
  std::vector<Node> nodes;
  std::vector<Member> members;
  PlanNodeIndex goal = none;
  std::vector<MemberIndex> member_of;  ///< by entry; `none` for one that cannot help
  /// By purse, the skills that can pay toward it; empty where no member has a gate on it.
  std::vector<std::vector<MemberIndex>> fillers;
  bool has_skills = false;
  bool has_upgrades = false;
};

/// Which nodes of a graph hold, kept up as ranks rise and fall.
class MetNodes {
 public:
  explicit MetNodes(const PlanGraph& graph) : graph_(&graph) {}

  void reset(const std::vector<Rank>& ranks);
  /// Members whose requirement this meets are added to `opened`, if it is given.
  void set_rank(MemberIndex member, Rank rank, std::vector<MemberIndex>* opened = nullptr);

  /// How many more of its parts a node needs; 0 or less if it holds.
  int missing_parts(PlanNodeIndex node) const { return missing_parts_[node]; }
  bool is_met(PlanNodeIndex node) const { return missing_parts_[node] <= 0; }

 private:
  void adjust(PlanNodeIndex node, int change, std::vector<MemberIndex>* opened);

  const PlanGraph* graph_;
  std::vector<int> missing_parts_;
};

}  // namespace perksim
