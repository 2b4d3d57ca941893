#pragma once

#include <vector>

#include "sim/lint/inquiry.hpp"

namespace perksim {

// The families of checks, in the order in which they run. So that one fault is one finding, each
// looks at the design as if the faults of the families before it had been mended.

/// impossible-rank. Also names the culprit of each of the reader's findings on a requirement.
void check_ranks(Inquiry& inquiry);

/// cycle. Returns the members of all loops.
std::vector<Subject> check_loops(Inquiry& inquiry);

/// unreachable. Returns what can hold once these faults are mended too.
Flow check_supply(Inquiry& inquiry, const std::vector<Subject>& looped);

/// exclusion-conflict, and the dead-alternative and unreachable that exclusions and slots cause.
/// Returns for each subject whether it has a conflict of its own.
std::vector<bool> check_conflicts(Inquiry& inquiry);

/// dead-alternative for options that are never offered.
void check_alternatives(Inquiry& inquiry, const Flow& mended);

/// Lists under each error what it closes off, and reports what the variants close between them.
/// Returns what can hold with no fault mended.
Flow close_off(Inquiry& inquiry, const std::vector<bool>& conflicted);

/// out-of-budget.
void check_budget(Inquiry& inquiry, const Flow& open);

/// never-offered and pool-runs-dry.
void check_pool(Inquiry& inquiry);

/// empty-rarity, rarity-order, thin-rarity and uncapped-streak.
void check_rarities(Inquiry& inquiry);

/// redundant-requirement.
void check_redundancy(Inquiry& inquiry, const Flow& mended);

/// one-way-exclusion, lonely-tag and tree-budget.
void check_habits(Inquiry& inquiry);

}  // namespace perksim
