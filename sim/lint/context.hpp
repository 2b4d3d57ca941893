#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/lint/offer_gate.hpp"
#include "sim/lint/rule_bounds.hpp"
#include "sim/lint/wording.hpp"
#include "sim/reach/optimistic_model.hpp"
#include "sim/reach/reachability.hpp"
#include "sim/reach/requirement_graph.hpp"
#include "sim/reach/search_bounds.hpp"

namespace perksim {

/// Something that a check can prove about an entry, a build or a rule in one variant of a design.
enum class Defect : std::uint8_t {
  cycle,                 ///< it is in a cycle, or needs something that is
  never_offered,         ///< it is never offered, and is not in `start`
  shortage,              ///< every path to it has a never-offered upgrade or too high a `min_spent`
  conflict,              ///< every path to it breaks an exclusion or overfills a slot
  never_owned,           ///< it can never be owned, for whatever reason
  never_owned_in_time,   ///< it can never be owned, or at least not within one run
  never_owned_promptly,  ///< the same, unless a choice is kept owed
  dead_part,             ///< one part of its requirement can never be met
  level_inversion,       ///< its requirement cannot be met at its `min_level`
  unused_source,         ///< the source gives no choice in any run
  no_effect,             ///< the change or the rule makes no difference
};

/// Defects of particular goals. They are kept as text with the goal's id, because an index may
/// differ from one variant to the next.
using DefectKeys = std::unordered_set<std::string>;

/// What all of lint's checks share while they look at one design: its model, its requirement graph
/// and the findings so far.
///
/// It also applies the rule for variants: an entry counts as reachable if any one variant reaches
/// it. So a check first records a Defect here, and reports it only if it is confirmed, which means
/// that every other variant has the same defect.
class LintContext {
 public:
  /// Computes the defects that all other variants share. That lints each of them, so it is called
  /// only when a check first has something to report.
  using OtherVariants = std::function<DefectKeys()>;

  /// Lint's findings are appended to a copy of the reader's.
  LintContext(const Design& design, std::span<const Finding> read_findings,
              OtherVariants other_variants = {});

  const Design& design() const { return model_.design(); }
  const OptimisticModel& model() const { return model_; }
  const RequirementGraph& graph() const { return graph_; }
  /// Computed when first asked for, since many designs need no path search.
  const SearchBounds& search_bounds();
  /// Also computed when first asked for.
  const RuleBounds& rule_bounds() const;

  /// A new gate for a search from the start of a run. It is active only if the design needs one.
  OfferGate gate_at_start() const;
  /// Keeps a source shut in all later gates.
  void bar_source(SourceIndex source) { barred_sources_.push_back(source); }
  /// The same for an upgrade, with the reason as a clause of its own.
  void bar_upgrade(EntryIndex upgrade, Diagnosis why) {
    barred_upgrades_[upgrade] = std::move(why);
  }
  const std::map<EntryIndex, Diagnosis>& barred_upgrades() const { return barred_upgrades_; }
  /// The gate once a player owns all that can be owned. `check_sources` sets it.
  const OfferGate& final_gate() const { return *final_gate_; }
  void set_final_gate(OfferGate gate) { final_gate_.emplace(std::move(gate)); }
  /// The model's answer, less the upgrades that the final gate keeps out.
  bool can_be_offered(GoalIndex goal) const {
    return model_.can_be_offered(goal) && final_gate_->is_dealt(goal);
  }
  /// A filter that accepts every goal except the entries that are never offered.
  Reachability::GoalFilter offered_filter() const {
    return [this](GoalIndex goal) { return can_be_offered(goal); };
  }

  /// Where a rule of the design was written; unknown unless it has been set.
  Place place_of_rule(const std::string& key) const;
  void set_place_of_rule(const std::string& key, const Place& place) { rule_places_[key] = place; }

  /// Records a defect, and returns whether it is confirmed. `part` is for `Defect::dead_part`.
  bool record_and_confirm(Defect defect, GoalIndex goal, const Requirement* part = nullptr);
  /// The same for what is not a goal. `subject` must name it alike in every variant.
  bool record_and_confirm(Defect defect, std::string_view subject);
  /// Records a defect for each goal that is not reached, unless the run starts with it.
  void record_unreached(Defect defect, const Reachability& reach);
  /// Whether a defect has been recorded, and every other variant has it too.
  bool is_confirmed(Defect defect, GoalIndex goal);
  const DefectKeys& defects() const { return defects_; }

  // Each `report` adds a finding, and returns a reference that is valid until the next one. If
  // `place` is unknown, the finding points at the goal, or else at the top of the design.

  /// Reports a problem with the design's rules, which belongs to no entry or build.
  Finding& report(const Code& code, const Place& place, std::string message, std::string hint);
  Finding& report(const Code& code, GoalIndex goal, const Place& place, std::string message,
                  std::string hint);
  /// The message is the goal's label followed by the problem.
  Finding& report(const Code& code, GoalIndex goal, const Place& place, Diagnosis diagnosis);
  /// Adds one note for all the goals at which the search for `what` ran out of steps, if any.
  void report_cut_short(std::string_view what, std::vector<GoalIndex> goals);
  std::vector<Finding>& findings() { return findings_; }

 private:
  std::string key(Defect defect, GoalIndex goal, const Requirement* part) const;
  bool is_in_other_variants(const std::string& defect);

  OptimisticModel model_;
  RequirementGraph graph_;
  std::optional<SearchBounds> search_bounds_;
  mutable std::optional<RuleBounds> rule_bounds_;
  std::vector<SourceIndex> barred_sources_;
  std::map<EntryIndex, Diagnosis> barred_upgrades_;
  std::optional<OfferGate> final_gate_{std::in_place};
  std::map<std::string, Place> rule_places_;
  std::vector<Finding> findings_;
  DefectKeys defects_;
  OtherVariants other_variants_;
  std::optional<DefectKeys> defects_of_other_variants_;
};

}  // namespace perksim
