#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/players/build_advice.hpp"
#include "sim/players/build_plan.hpp"
#include "sim/players/plan_progress.hpp"
#include "sim/players/situation_cache.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// What taking an entry does to a player's chances of completing its build, from best to worst.
enum class Impact : std::uint8_t {
  harmless,
  removes_option,    ///< it rules out one way to complete the build, but not the cheapest
  raises_cost,       ///< it rules out the cheapest way, but another is left
  makes_impossible,  ///< no way is left
};

/// Follows one section of a build through a run. It draws one of the cheapest paths as its plan,
/// and keeps that for as long as it can. What is left of a cheapest path is still a cheapest path,
/// so it searches again only when the player gains a helpful rank outside the plan, or the plan is
/// blocked.
class BuildPursuit {
 public:
  /// What an entry is good for.
  struct Use {
    Rank helpful = 0;         ///< ranks up to this one help with an option that is still possible
    Rank backup = 0;          ///< ranks of a skill up to this one unlock a helpful card
    std::int64_t detour = 0;  ///< the extra cost in picks of its best option over the cheapest
  };

  /// The holdings must be as they are at the start of a run.
  BuildPursuit(const Holdings& holdings, const BuildSection& section, PathFinder& finder,
               Random& random);

  void restart();
  /// Catches up with the holdings.
  void update();

  const BuildSection& section() const { return section_; }
  const PlanProgress& plan() const { return plan_; }
  Use use_of(EntryIndex entry) const;
  /// Whether the section can no longer be completed.
  bool is_impossible() const { return plans_ && plans_->path().is_impossible(); }
  /// Whether the plan or another option has a use for more skills.
  bool needs_points() const;
  bool was_cut_short() const { return was_cut_short_; }

  /// The impact of taking the next rank of an entry.
  Impact impact(EntryIndex entry);

 private:
  struct Outlook {
    PathCost cost;
    bool is_proved = true;

    static std::size_t bytes() { return 0; }
  };
  struct Changes {
    bool for_advice = false;
    bool for_plan = false;
    bool may_block_plan = false;
  };

  bool is_unwanted_shortcut(EntryIndex entry) const {
    return !seeks_shortcuts_ && section_.entries[entry].is_shortcut;
  }
  /// Whether owning an entry makes no difference now, for good or ill.
  bool is_idle(EntryIndex entry) const {
    return is_unwanted_shortcut(entry) && !section_.entries[entry].may_conflict;
  }
  bool is_banished(EntryIndex card) const {
    return (holdings_.blocks(card) & block::banished) != 0;
  }
  Changes note_changes();
  void note_gain(EntryIndex entry, bool is_new, Changes& changes) const;
  void read_situation(bool with_plain_members, EntryIndex after_taking = none);
  void add_place(SlotIndex slot);
  void add_to_situation(EntryIndex entry, Rank rank, EntryIndex after_taking);
  PathCost least_cost_left();
  bool repair_plan();
  void replan(bool keeps_working);
  void take_advice();
  void find_stand_ins();
  std::shared_ptr<const Outlook> outlook_after(EntryIndex entry);
  bool rules_out(EntryIndex taken, PathStep other) const;
  bool plan_survives(EntryIndex taken) const;
  Impact impact_on_paths(EntryIndex entry);
  Impact compute_impact(EntryIndex entry);

  const Holdings& holdings_;
  const Design& design_;
  const BuildSection& section_;
  PathFinder& finder_;
  Random& random_;

  // The same for all runs.
  Situation first_situation_;
  std::shared_ptr<const BuildPlans> first_plans_;
  SituationCache<BuildPlans> plan_cache_;
  SituationCache<BuildAdvice> advice_cache_;
  SituationCache<Outlook> outlook_cache_;
  SituationCache<Outlook> bound_cache_;  ///< of lower bounds, with the skills given back

  // This run.
  bool has_begun_ = false;
  bool was_cut_short_ = false;
  bool seeks_shortcuts_ = true;  ///< the plan waits for one, so another might take its place
  std::size_t owned_seen_ = 0;
  std::size_t deadlines_passed_ = 0;
  std::ptrdiff_t cards_lost_ = 0;
  std::vector<PathStep> watched_;  ///< the owned entries that matter, but for the plain members
  std::vector<EntryIndex> plain_;  ///< the owned plain members
  std::shared_ptr<const BuildPlans> plans_;
  std::shared_ptr<const BuildAdvice> advice_;
  PlanProgress plan_;
  std::vector<Use> uses_;              ///< by entry
  std::vector<EntryIndex> stand_ins_;  ///< enablers outside the plan that would shorten it
  bool has_skill_options_ = false;
  std::vector<std::pair<PathStep, Impact>> impacts_;  ///< computed since the last change
  Points spent_at_last_update_ = 0;
  Situation situation_;  ///< scratch space
};

}  // namespace perksim
