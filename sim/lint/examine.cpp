#include "sim/lint/examine.hpp"

#include <utility>

#include "sim/base/error.hpp"
#include "sim/lint/checks.hpp"

namespace perksim {
namespace {

/// The checks whose verdicts a variant can overturn.
void check_reach(Inquiry& inquiry, Depth depth) {
  check_ranks(inquiry);
  const std::vector<Subject> looped = check_loops(inquiry);
  if (depth == Depth::stopping) return;
  const Flow mended = check_supply(inquiry, looped);
  const std::vector<bool> conflicted = check_conflicts(inquiry);
  check_alternatives(inquiry, mended);
  check_budget(inquiry, close_off(inquiry, conflicted));
  check_pool(inquiry);
  check_redundancy(inquiry, mended);
}

/// What is true of the design and of all its variants, apart from the one being linted.
Verdicts verdicts_elsewhere(const Draft& draft, const Design& design, const LintOptions& options,
                            Depth depth) {
  std::vector<std::optional<std::string>> resolved_variants(1);
  resolved_variants.insert(resolved_variants.end(), design.variants.begin(), design.variants.end());
  std::erase(resolved_variants, options.variant);

  std::optional<Verdicts> shared;
  for (const auto& resolved_variant : resolved_variants) {
    Resolution resolved;
    try {
      resolved = resolve(draft, resolved_variant, options.overrides);
    } catch (const Error&) {
      resolved =
          resolve(draft, resolved_variant);  // an override may name what only one variant has
    }
    Inquiry inquiry(resolved.design, resolved.findings);
    check_reach(inquiry, depth);
    if (!shared) shared = inquiry.verdicts();
    std::erase_if(*shared,
                  [&](const std::string& each) { return !inquiry.verdicts().contains(each); });
    if (shared->empty()) break;
  }
  return std::move(shared).value_or(Verdicts{});
}

}  // namespace

std::vector<Finding> examine(const Draft& draft, const Resolution& resolved,
                             const LintOptions& options, Depth depth) {
  Inquiry::Elsewhere elsewhere;
  if (!resolved.design.variants.empty()) {
    elsewhere = [&] { return verdicts_elsewhere(draft, resolved.design, options, depth); };
  }
  Inquiry inquiry(resolved.design, resolved.findings, elsewhere);
  check_reach(inquiry, depth);
  if (depth == Depth::full) {
    check_rarities(inquiry);
    check_habits(inquiry);
  }
  return std::move(inquiry.findings());
}

}  // namespace perksim
