#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/lint/context.hpp"
#include "sim/lint/lint.hpp"

namespace perksim {

enum class CheckDepth : std::uint8_t {
  stopping_only,  ///< only the checks whose errors stop a simulation, without what they block
  full,
};

/// Runs lint's checks. Returns the reader's findings and lint's own, unsorted and with nothing
/// ignored. `resolved` is what `resolve` made of the draft with these options.
std::vector<Finding> run_checks(const Draft& draft, const Resolution& resolved,
                                const LintOptions& options, CheckDepth depth);

// The families of checks, in the order in which they run. Each is implemented by a file in checks/.
// So that one mistake gives one finding, each family assumes that the errors found by the families
// before it have been fixed.

/// Reports impossible-rank. Also records in each of the reader's errors about a requirement which
/// goal it belongs to, so that what it blocks can be listed.
void check_ranks(LintContext& context);

/// Reports cycle, or unreachable for a part of a web that no root leads to. Returns the members of
/// all cycles.
std::vector<GoalIndex> check_cycles(LintContext& context);

/// Keeps out of all later gates the upgrades that need an upgrade which multiplies their weight by
/// 0.
void bar_switched_off(LintContext& context);

/// Reports unused-source, and sets the context's final gate.
void check_sources(LintContext& context, const std::vector<GoalIndex>& in_cycles);

/// Reports unreachable, for what needs an upgrade that is never offered or has too high a
/// `min_spent`. Returns what is reachable once these errors are fixed too.
Reachability check_unreachable(LintContext& context, const std::vector<GoalIndex>& in_cycles);

/// Reports exclusion-conflict, and the dead-alternative and unreachable findings that exclusions
/// and slots cause. Returns for each goal whether it has a conflict of its own.
std::vector<bool> check_conflicts(LintContext& context);

/// For upgrades that a recipe deals only while they are new, or whose own change takes their weight
/// to 0, reports no-effect, and unreachable for what needs a higher rank. Adds those goals to
/// `has_conflict`.
void check_higher_ranks(LintContext& context, std::vector<bool>& has_conflict);

/// Reports dead-alternative for options that are never offered. `fixed` is what
/// `check_unreachable` returned.
void check_alternatives(LintContext& context, const Reachability& fixed);

/// Reports the entries that are `is_unlinked`, as one warning. `reachable` is what is reachable
/// with no error fixed.
void check_unlinked(LintContext& context, const Reachability& reachable);

/// Removes what other checks have said about those entries, from the findings from `first` on.
void drop_findings_about_unlinked(LintContext& context, std::size_t first);

/// Reports unused-source for the sources that cannot open before their last level. Returns what is
/// left of `reachable` without them.
Reachability check_late_sources(LintContext& context, const Reachability& reachable);

/// Reports out-of-budget among the goals that are `reachable` with no error fixed.
void check_budget(LintContext& context, const Reachability& reachable);

/// Reports owed-choice for what needs more sources than their slot holds.
void check_source_places(LintContext& context, const Reachability& reachable);

/// Reports owed-choice for the upgrades that need a skill which multiplies their weight by 0.
void check_switched_off_by_skills(LintContext& context, const Reachability& reachable);

/// Reports level-inversion among the goals that are `reachable` and have no finding yet.
void check_level_inversions(LintContext& context, const Reachability& reachable);

/// Reports never-offered.
void check_never_offered(LintContext& context);

/// Reports pool-runs-dry.
void check_pool(LintContext& context);

/// Reports no-effect for changes.
void check_idle_changes(LintContext& context);

/// Reports no-effect for recipes and `picks`.
void check_hands(LintContext& context);

/// Reports redundant-requirement. `fixed` is what `check_unreachable` returned.
void check_redundancy(LintContext& context, const Reachability& fixed);

/// Reports empty-rarity, rarity-order, thin-rarity and uncapped-streak.
void check_rarities(LintContext& context);

/// Reports rarity-inversion.
void check_rarity_inversions(LintContext& context);
void check_flat_values(LintContext& context);

/// Reports self-exclusion.
void check_self_exclusions(LintContext& context);

/// Reports series-gap.
void check_series(LintContext& context);

/// Reports same-position.
void check_positions(LintContext& context);

/// Reports one-way-exclusion.
void check_one_way_exclusions(LintContext& context);

/// Reports lonely-tag.
void check_lonely_tags(LintContext& context);

/// Reports tree-budget.
void note_tree_budget(LintContext& context);

// Explanations that one family lends to another.

/// Why the search found no `path` to a goal, even in a run without end.
Diagnosis diagnose_conflict(const OptimisticModel& model, GoalIndex goal, const Path& path);

/// Why the final gate keeps an upgrade out of every hand, as a clause of its own. Nothing if it
/// does not, or if the cause is one that needs no gate, such as a weight of 0 that no change adds
/// to.
std::optional<Diagnosis> why_gate_stays_shut(const LintContext& context, EntryIndex upgrade);

/// Why a weight, odds or a chance is 0 at the final gate. `subject` is like "its weight is", and
/// `upgrade` is the one that waits for it, or `none`.
Diagnosis stays_at_zero(const LintContext& context, std::string_view subject,
                        bool is_stated_as_zero, std::span<const EntryIndex> raisers,
                        EntryIndex upgrade);

}  // namespace perksim
