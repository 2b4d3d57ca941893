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
#include "sim/reach/optimistic_model.hpp"
#include "sim/reach/reachability.hpp"
#include "sim/reach/requirement_graph.hpp"

namespace perksim {

/// Something that a check has proved of a subject in one design.
enum class Defect : std::uint8_t {
  cycle,          ///< in or behind a loop
  never_offered,  ///< never offered, and not in `start`
  shortage,     ///< in or behind an upgrade that is never offered or a `min_spent` that is too high
  conflict,     ///< in or behind a conflict
  never_owned,  ///< never owned, whatever the cause
  never_owned_in_time,  ///< closed, or out of a run's budget
  dead_part,            ///< a part of its requirement never holds
};

/// Verdicts as text, so that those of different variants can be compared.
using DefectKeys = std::unordered_set<std::string>;

/// What the checks share while they examine one design.
class LintContext {
 public:
  /// What is true of all other variants. It is called only once a check has something to report.
  using OtherVariants = std::function<DefectKeys()>;

  /// `read_findings` are the reader's findings, which lint's are added to.
  LintContext(const Design& design, std::span<const Finding> read_findings,
              OtherVariants other_variants = {});

  const Design& design() const { return model_.design(); }
  const OptimisticModel& model() const { return model_; }
  const RequirementGraph& graph() const { return graph_; }
  Reachability::GoalFilter offered_filter() const {
    return [this](GoalIndex goal) { return model_.can_be_offered(goal); };
  }

  /// Records a verdict, and says whether it is true of every variant too, so may be reported.
  bool confirm(Defect defect, GoalIndex goal, const Requirement* part = nullptr);
  /// Records a verdict for each subject that a flow has left shut and the run does not start with.
  void record_unreached(Defect defect, const Reachability& reach);
  /// Whether a verdict has been recorded and is true of every variant too.
  bool is_confirmed(Defect defect, GoalIndex goal);
  const DefectKeys& defects() const { return defects_; }

  /// For a fault of the rules, which has no id.
  Finding& report(const Code& code, const Place& place, std::string message, std::string hint);
  Finding& report(const Code& code, GoalIndex goal, const Place& place, std::string message,
                  std::string hint);
  /// One note for all the subjects on which a search for `what` gave up; none if there are none.
  void report_cut_short(std::string_view what, std::vector<GoalIndex> goals);
  std::vector<Finding>& findings() { return findings_; }

 private:
  std::string key(Defect defect, GoalIndex goal, const Requirement* part) const;
  bool is_in_other_variants(const std::string& defect);

  OptimisticModel model_;
  RequirementGraph graph_;
  std::vector<Finding> findings_;
  DefectKeys defects_;
  OtherVariants other_variants_;
  std::optional<DefectKeys> defects_of_other_variants_;
};

}  // namespace perksim
