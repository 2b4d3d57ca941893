#pragma once

#include <vector>

#include "sim/reach/plan_graph.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// The planner's starting point: a player's holdings, reduced to what matters for one PlanGraph.
/// Everything else is left out or set to 0, so that many players have equal snapshots and can share
/// one cached plan.
struct PlanSnapshot {
  std::vector<Rank> ranks;      ///< by member, capped at its `max_useful_rank`
  std::vector<Rank> rank_caps;  ///< by member, the highest useful rank that it can still get
  std::vector<int> room;        ///< by slot, its free places; 0 where no member could take one
  std::vector<Points> spent;    ///< by spending scope; 0 where no member's `min_spent` counts it
  Points points = 0;            ///< in hand and still to come; 0 if no member is a skill

  /// Overwrites the snapshot, and allocates only the first time. `first_choice` is the first level
  /// whose card is still to be picked.
  void read(const PlanGraph& graph, const Holdings& holdings, Level first_choice,
            Points points_left);
  /// The snapshot after one more rank of an entry that can be taken now. It need not be a member.
  PlanSnapshot after_taking(const PlanGraph& graph, EntryIndex entry) const;

  bool can_rise(MemberIndex member) const { return ranks[member] < rank_caps[member]; }
  bool operator==(const PlanSnapshot&) const = default;
};

}  // namespace perksim
