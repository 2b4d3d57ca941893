#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/players/build_target.hpp"
#include "sim/reach/plan.hpp"

namespace perksim {

/// What taking an entry does to a player's chances of completing its build, from best to worst.
enum class Impact : std::uint8_t {
  harmless,
  removes_option,    ///< it rules out one way to complete the build, but not the cheapest
  raises_cost,       ///< it rules out the cheapest way, but another is left
  makes_impossible,  ///< no way is left
};

/// Tells the `build:ID` player, at one moment of a run, which entries help it toward its build and
/// which would do harm. It depends on nothing but the PlanSnapshot, so it can be cached.
class BuildAdvice {
 public:
  /// What one member of the build's PlanGraph is good for.
  struct MemberAdvice {
    Rank helpful = 0;  ///< ranks up to this one help with an option that is still possible
    Rank planned = 0;  ///< ranks up to this one are in the cheapest plan
    std::uint32_t priority = 0;  ///< its position in that plan, sorted by urgency; 0 comes first
    std::int64_t detour = 0;     ///< the extra cost in picks of its best option over the cheapest
  };

  BuildAdvice(const BuildTarget& target, PlanSnapshot snapshot);

  const MemberAdvice& about(MemberIndex member) const { return members_[member]; }
  /// Whether the build can no longer be completed. Everything is harmless then, and the parts of
  /// the build that are still within reach count as helpful.
  bool is_impossible() const { return is_impossible_; }
  /// Whether any skill is helpful.
  bool needs_points() const { return needs_points_; }
  /// False if the rest of the build can simply be bought with points.
  bool needs_cards() const { return needs_cards_; }
  /// The number of cards in the cheapest plan, or 0 if no plan was needed.
  std::int64_t planned_picks() const { return planned_picks_; }

  /// The impact of taking the next rank of a skill, or the first rank of an upgrade that may
  /// conflict. It is computed when first asked for.
  Impact impact(EntryIndex entry);

 private:
  const Plan& plan();
  Plan plan_from(const PlanSnapshot& snapshot) const;
  void mark_helpful(const PlanSnapshot& snapshot);
  void drop_infeasible_options();
  void mark_planned();
  Impact compute_impact(EntryIndex entry);
  bool is_helpful(MemberIndex member) const {
    return members_[member].helpful > snapshot_.ranks[member];
  }

  const BuildTarget& target_;
  const PlanGraph& graph_;
  PlanSnapshot snapshot_;
  std::vector<MemberAdvice> members_;
  std::optional<Plan> plan_;
  std::map<std::size_t, Impact> impacts_;
  bool is_impossible_ = false;
  bool needs_points_ = false;
  bool needs_cards_ = true;
  std::int64_t planned_picks_ = 0;
};

/// Memoises BuildAdvice by snapshot, since most runs pass through the same few. It is emptied when
/// it reaches its memory limit. What it holds only saves time, and never changes an answer.
class AdviceCache {
 public:
  explicit AdviceCache(const BuildTarget& target);

  /// The reference is valid until the next call.
  BuildAdvice& advice_for(const PlanSnapshot& snapshot);

 private:
  struct SnapshotHash {
    std::size_t operator()(const PlanSnapshot& snapshot) const;
  };

  const BuildTarget& target_;
  std::size_t capacity_;
  std::unordered_map<PlanSnapshot, BuildAdvice, SnapshotHash> cache_;
};

}  // namespace perksim
