#include "sim/lint/checks.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/read/schema/draft_content.hpp"

namespace perksim {
namespace {

/// Runs the checks whose findings another variant can disprove, and those that need their results.
void run_reachability_checks(LintContext& context, CheckDepth depth) {
  check_ranks(context);
  const std::vector<GoalIndex> in_cycles = check_cycles(context);
  if (depth == CheckDepth::stopping_only) return;
  bar_switched_off(context);
  check_sources(context, in_cycles);
  const Reachability fixed = check_unreachable(context, in_cycles);
  std::vector<bool> has_conflict = check_conflicts(context);
  check_higher_ranks(context, has_conflict);
  check_alternatives(context, fixed);
  const Reachability reachable = list_blocked_by_errors(context, has_conflict);
  check_unlinked(context, reachable);
  const Reachability with_open_sources = check_late_sources(context, reachable);
  check_budget(context, with_open_sources);
  check_source_places(context, with_open_sources);
  check_switched_off_by_skills(context, with_open_sources);
  check_level_inversions(context, reachable);
  check_never_offered(context);
  check_pool(context);
  check_idle_changes(context);
  check_hands(context);
  check_redundancy(context, fixed);
}

/// A variant or an override may have put another value in place of the one that is written.
void note_places_of_rules(LintContext& context, const Draft& draft, const LintOptions& options) {
  if (options.variant) return;
  for (const LocatedValue& rule : draft.content->rules) {
    if (std::ranges::count(options.overrides, rule.key, &Override::path) == 0)
      context.set_place_of_rule(rule.key, rule.key_place());
  }
}

/// The defects that the plain design and all its variants share, leaving out the one being linted.
DefectKeys defects_of_other_variants(const Draft& draft, const Design& design,
                                     const LintOptions& options, CheckDepth depth) {
  std::vector<std::optional<std::string>> variants(1);
  variants.insert(variants.end(), design.variants.begin(), design.variants.end());
  std::erase(variants, options.variant);

  std::optional<DefectKeys> shared;
  for (const auto& variant : variants) {
    Resolution resolved;
    try {
      resolved = resolve(draft, variant, options.overrides);
    } catch (const Error&) {
      // An override may name something that only one variant has.
      resolved = resolve(draft, variant);
    }
    LintContext context(resolved.design, resolved.findings);
    run_reachability_checks(context, depth);
    if (!shared) shared = context.defects();
    std::erase_if(*shared,
                  [&](const std::string& each) { return !context.defects().contains(each); });
    if (shared->empty()) break;
  }
  return std::move(shared).value_or(DefectKeys{});
}

}  // namespace

std::vector<Finding> run_checks(const Draft& draft, const Resolution& resolved,
                                const LintOptions& options, CheckDepth depth) {
  LintContext::OtherVariants other_variants;
  if (!resolved.design.variants.empty()) {
    other_variants = [&] {
      return defects_of_other_variants(draft, resolved.design, options, depth);
    };
  }
  LintContext context(resolved.design, resolved.findings, other_variants);
  note_places_of_rules(context, draft, options);
  run_reachability_checks(context, depth);
  if (depth == CheckDepth::full) {
    check_rarities(context);
    check_rarity_inversions(context);
    check_flat_values(context);
    check_self_exclusions(context);
    check_series(context);
    check_positions(context);
    check_one_way_exclusions(context);
    check_lonely_tags(context);
    note_tree_budget(context);
  }
  drop_findings_about_unlinked(context, resolved.findings.size());
  return std::move(context.findings());
}

}  // namespace perksim
