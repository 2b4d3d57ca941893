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
enum class Harm : std::uint8_t {
  no,
  narrows,  ///< it shuts out an option, but not the best
  delays,   ///< it shuts out the best way, but not the last
  ruins,
};

/// What to go for in one position. All of it follows from the position alone.
class BuildAdvice {
 public:
  struct Use {
    Rank helpful = 0;         ///< ranks up to this one bring some open option nearer
    Rank planned = 0;         ///< ranks up to this one lie on the cheapest path
    std::uint32_t step = 0;   ///< its place on that path, the most pressing first
    std::int64_t detour = 0;  ///< how much dearer in picks its best option is than the best of all
  };

  BuildAdvice(const BuildTarget& target, PlanPosition position);

  const Use& use(MemberIndex member) const { return uses_[member]; }
  /// No way to finish is left, so nothing can do harm; what can still be had of it is helpful.
  bool is_lost() const { return is_lost_; }
  bool needs_points() const { return needs_points_; }
  /// False if the rest can simply be bought.
  bool needs_luck() const { return needs_luck_; }
  /// The cards that the cheapest path takes, or 0 if it was not worked out.
  std::int64_t planned_picks() const { return planned_picks_; }

  /// Of the next rank of a skill, or the first of a contested upgrade.
  Harm harm(EntryIndex entry);

 private:
  const Plan& plan();
  Plan plan_from(const PlanPosition& position) const;
  void mark_helpful(const PlanPosition& position);
  void drop_doomed_options();
  void mark_planned();
  Harm judge(EntryIndex entry);
  bool is_helpful(MemberIndex member) const {
    return uses_[member].helpful > position_.ranks[member];
  }

  const BuildTarget& target_;
  const PlanGraph& graph_;
  PlanPosition position_;
  std::vector<Use> uses_;
  std::optional<Plan> plan_;
  std::map<std::size_t, Harm> harms_;
  bool is_lost_ = false;
  bool needs_points_ = false;
  bool needs_luck_ = true;
  std::int64_t planned_picks_ = 0;
};

/// Remembers advice by position, since most runs pass through the same few. What it holds saves
/// time and never changes an answer.
class BuildAdviser {
 public:
  explicit BuildAdviser(const BuildTarget& target);

  /// Valid until the next call.
  BuildAdvice& advise(const PlanPosition& position);

 private:
  struct PositionHash {
    std::size_t operator()(const PlanPosition& position) const;
  };

  const BuildTarget& target_;
  std::size_t capacity_;
  std::unordered_map<PlanPosition, BuildAdvice, PositionHash> known_;
};

}  // namespace perksim
