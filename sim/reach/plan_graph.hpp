#pragma once

#include <cstdint>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/reach/spending_scope.hpp"

namespace perksim {

/// A member is an entry that is part of a PlanGraph. This is its position in `members`.
enum MemberIndex : std::uint32_t {};
/// A node of a PlanGraph. The RequirementGraph has its own, NodeIndex.
enum PlanNodeIndex : std::uint32_t {};

/// The AND/OR graph that the planner searches. It holds one goal and every entry that could help
/// toward it, however indirectly. The planner looks at nothing else, so its time does not grow with
/// the rest of the design. The design must outlive the graph.
struct PlanGraph {
  /// A rank node says "`member` has at least rank `count`". A group has no member, and says "at
  /// least `count` of `parts` are met". Parts have lower indices than their group.
  struct Node {
    MemberIndex member = none;
    std::int32_t count = 0;
    std::vector<PlanNodeIndex> parts;
    std::vector<PlanNodeIndex> parents;
    MemberIndex unlocks = none;  ///< the member whose whole requirement this node is
    bool is_tag = false;         ///< if so, each part is the first rank of a different member
  };

  struct Member {
    EntryIndex entry = none;
    PlanNodeIndex requirement = none;
    std::vector<PlanNodeIndex> rank_nodes;
    Rank max_useful_rank = 1;     ///< higher ranks change nothing that the goal depends on
    Level deadline = 0;           ///< the last level at which it can be taken; 0 if there is none
    std::int64_t pick_price = 1;  ///< what one pick counts as; a caller raises it for a scarce card
  };

  PlanGraph(const Design& whole, Tricks tricks, const Requirement& requirement);

  const Entry& entry(MemberIndex member) const { return design->entries[members[member].entry]; }
  MemberIndex member_count() const { return static_cast<MemberIndex>(members.size()); }

  const Design* design;
  std::vector<Node> nodes;
  std::vector<Member> members;
  PlanNodeIndex goal = none;
  std::vector<MemberIndex> member_of;  ///< by entry; `none` for one that cannot help
  /// By spending scope, its skills. Empty for a scope that no member's `min_spent` counts.
  std::vector<std::vector<MemberIndex>> fillers;
  bool has_skills = false;
  bool has_upgrades = false;
};

/// Tracks which nodes of a PlanGraph are met, incrementally, as the ranks of members rise and fall.
class MetNodes {
 public:
  /// `ranks` are by member.
  MetNodes(const PlanGraph& graph, const std::vector<Rank>& ranks);

  /// If `unlocked` is given, the members whose requirement becomes met are appended to it.
  void set_rank(MemberIndex member, Rank rank, std::vector<MemberIndex>* unlocked = nullptr);

  /// How many more of its parts a node needs; 0 or less if it is met.
  int missing_parts(PlanNodeIndex node) const { return missing_parts_[node]; }
  bool is_met(PlanNodeIndex node) const { return missing_parts_[node] <= 0; }

 private:
  void adjust(PlanNodeIndex node, int change, std::vector<MemberIndex>* unlocked);

  const PlanGraph* graph_;
  std::vector<int> missing_parts_;
};

}  // namespace perksim
