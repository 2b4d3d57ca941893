#pragma once

#include <vector>

#include "sim/lint/context.hpp"

namespace perksim {

// The families of checks, in the order in which they run. So that one fault is one finding, each
// looks at the design as if the faults of the families before it had been mended.

/// impossible-rank. Also names the culprit of each of the reader's findings on a requirement.
void check_ranks(LintContext& context);

/// cycle. Returns the members of all loops.
std::vector<GoalIndex> check_cycles(LintContext& context);

/// unreachable. Returns what can hold once these faults are mended too.
Reachability check_unreachable(LintContext& context, const std::vector<GoalIndex>& in_cycles);

/// exclusion-conflict, and the dead-alternative and unreachable that exclusions and slots cause.
/// Returns for each subject whether it has a conflict of its own.
std::vector<bool> check_conflicts(LintContext& context);

/// dead-alternative for options that are never offered.
void check_alternatives(LintContext& context, const Reachability& fixed);

/// Lists under each error what it closes off, and reports what the variants close between them.
/// Returns what can hold with no fault mended.
Reachability list_blocked_by_errors(LintContext& context, const std::vector<bool>& has_conflict);

/// out-of-budget.
void check_budget(LintContext& context, const Reachability& open);

/// never-offered and pool-runs-dry.
void check_pool(LintContext& context);

/// empty-rarity, rarity-order, thin-rarity and uncapped-streak.
void check_rarities(LintContext& context);

/// redundant-requirement.
void check_redundancy(LintContext& context, const Reachability& fixed);

/// one-way-exclusion, lonely-tag and tree-budget.
void check_habits(LintContext& context);

}  // namespace perksim
