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

/// What taking an entry does to the rest of the build.
enum class Impact : std::uint8_t {
  harmless,
  removes_option,  ///< it shuts out an option, but not the best
  raises_cost,     ///< it shuts out the best way, but not the last
  makes_impossible,
};

/// What to go for in one position. All of it follows from the position alone.
class BuildAdvice {
 public:
  struct MemberAdvice {
    Rank helpful = 0;            ///< ranks up to this one bring some open option nearer
    Rank planned = 0;            ///< ranks up to this one lie on the cheapest path
    std::uint32_t priority = 0;  ///< its place on that path, the most pressing first
    std::int64_t detour = 0;  ///< how much dearer in picks its best option is than the best of all
  };

  BuildAdvice(const BuildTarget& target, PlanSnapshot snapshot);

  const MemberAdvice& about(MemberIndex member) const { return members_[member]; }
  /// No way to finish is left, so nothing can do harm; what can still be had of it is helpful.
  bool is_impossible() const { return is_impossible_; }
  bool needs_points() const { return needs_points_; }
  /// False if the rest can simply be bought.
  bool needs_cards() const { return needs_cards_; }
  /// The cards that the cheapest path takes, or 0 if it was not worked out.
  std::int64_t planned_picks() const { return planned_picks_; }

  /// Of the next rank of a skill, or the first of a contested upgrade.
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

/// Remembers advice by position, since most runs pass through the same few. What it holds saves
/// time and never changes an answer.
class AdviceCache {
 public:
  explicit AdviceCache(const BuildTarget& target);

  /// Valid until the next call.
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
