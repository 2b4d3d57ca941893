#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/lint/wording.hpp"
#include "sim/reach/optimistic_model.hpp"
#include "sim/reach/reachability.hpp"
#include "sim/reach/requirement_graph.hpp"
#include "sim/reach/search_bounds.hpp"

namespace perksim {

/// Something that a check can prove about an entry or a build in one variant of a design.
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
  /// A filter that accepts every goal except the entries that are never offered.
  Reachability::GoalFilter offered_filter() const {
    return [this](GoalIndex goal) { return model_.can_be_offered(goal); };
  }

  /// Records a defect, and returns whether it is confirmed. `part` is for `Defect::dead_part`.
  bool record_and_confirm(Defect defect, GoalIndex goal, const Requirement* part = nullptr);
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
  std::vector<Finding> findings_;
  DefectKeys defects_;
  OtherVariants other_variants_;
  std::optional<DefectKeys> defects_of_other_variants_;
};

}  // namespace perksim
