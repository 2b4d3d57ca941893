#include "sim/lint/examine.hpp"

#include <utility>

#include "sim/base/error.hpp"
#include "sim/lint/checks.hpp"

namespace perksim {
namespace {

/// The checks whose verdicts a variant can overturn.
void run_reachability_checks(LintContext& context, CheckDepth depth) {
  check_ranks(context);
  const std::vector<GoalIndex> in_cycles = check_cycles(context);
  if (depth == CheckDepth::stopping_only) return;
  const Reachability fixed = check_unreachable(context, in_cycles);
  const std::vector<bool> has_conflict = check_conflicts(context);
  check_alternatives(context, fixed);
  check_budget(context, list_blocked_by_errors(context, has_conflict));
  check_pool(context);
  check_redundancy(context, fixed);
}

/// What is true of the design and of all its variants, apart from the one being linted.
DefectKeys defects_of_other_variants(const Draft& draft, const Design& design,
                                     const LintOptions& options, CheckDepth depth) {
  std::vector<std::optional<std::string>> resolved_variants(1);
  resolved_variants.insert(resolved_variants.end(), design.variants.begin(), design.variants.end());
  std::erase(resolved_variants, options.variant);

  std::optional<DefectKeys> shared;
  for (const auto& resolved_variant : resolved_variants) {
    Resolution resolved;
    try {
      resolved = resolve(draft, resolved_variant, options.overrides);
    } catch (const Error&) {
      resolved =
          resolve(draft, resolved_variant);  // an override may name what only one variant has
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
  run_reachability_checks(context, depth);
  if (depth == CheckDepth::full) {
    check_rarities(context);
    check_habits(context);
  }
  return std::move(context.findings());
}

}  // namespace perksim
