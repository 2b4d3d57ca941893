#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/lint/context.hpp"

namespace perksim {

// One mistake in a design can make many entries and builds unreachable. Lint reports the mistake
// once, and lists what it blocks in a hint and in `Finding::blocked`.

/// Adds the hint that names what is in `finding.blocked`, if anything is.
void note_blocked(const OptimisticModel& model, Finding& finding);

/// For each finding in turn, assumes it fixed and lists under it the goals that become reachable,
/// provided that `defect` is confirmed for them. `reach` is what is reachable before any fix, and
/// `accept` is the filter to go on with. A goal that two findings block is listed under the later.
void list_blocked_entries(LintContext& context, std::span<Finding* const> findings,
                          Reachability reach, Defect defect,
                          const Reachability::GoalFilter& accept);

/// Does that for the findings from position `first` on, if there are any.
void list_blocked_since(LintContext& context, std::size_t first, const Reachability& reach,
                        Defect defect, const Reachability::GoalFilter& accept);

/// Reports owed-choice, with what it blocks, for each goal that has a fault, is `reachable` and is
/// not yet named as out of time. `fault_of` is asked in an order in which the goals can be owned.
void report_owed_choices(LintContext& context, const Reachability& reachable,
                         const std::function<std::optional<Diagnosis>(GoalIndex)>& fault_of);

/// Lists what all errors so far block. If there are none, it first reports the goals that each
/// variant blocks for a different reason. `has_conflict` is what `check_conflicts` returned.
/// Returns what is reachable with no error fixed.
Reachability list_blocked_by_errors(LintContext& context, const std::vector<bool>& has_conflict);

}  // namespace perksim
