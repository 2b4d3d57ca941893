#include "cli/app/edited_variants.hpp"

#include <algorithm>

#include "sim/base/error.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/describe.hpp"
#include "sim/saved/edits.hpp"

namespace perksim::cli {
namespace {

/// Empty if the variant has errors that stop a simulation, or if an option does not fit it.
std::vector<Scenario> scenarios_of_variant(Invocation invocation, const Draft& draft,
                                           const std::string& variant) try {
  invocation.options.variants = {variant};
  const LoadedDesign loaded = lint_design(invocation, draft);
  if (stops_simulation(loaded.findings)) return {};
  return load_scenarios(invocation, loaded);
} catch (const Error&) {
  return {};
}

bool add_variant(const Invocation& invocation, const std::string& variant, LoadedSide& before,
                 LoadedSide& after) {
  const auto old_ones = scenarios_of_variant(invocation, before.draft, variant);
  const auto new_ones = scenarios_of_variant(invocation, after.draft, variant);
  if (old_ones.empty() || new_ones.empty()) return false;
  before.scenarios.insert(before.scenarios.end(), old_ones.begin(), old_ones.end());
  after.scenarios.insert(after.scenarios.end(), new_ones.begin(), new_ones.end());
  return true;
}

}  // namespace

UnplayedVariants add_edited_variants(const Invocation& invocation, LoadedSide& before,
                                     LoadedSide& after) {
  const bool is_chosen = !invocation.options.variants.empty();
  const JsonValue old_variants = describe_variants(before.draft);
  const JsonValue new_variants = describe_variants(after.draft);
  UnplayedVariants unplayed;
  for (const auto& variant : *new_variants.as<JsonValue::Object>()) {
    const JsonValue* old = old_variants.find(variant.first);
    if (old == nullptr ||
        std::ranges::count(after.scenarios, variant.first, &Scenario::variant) > 0) {
      continue;
    }
    if (edits_between(*old, variant.second, "").empty()) {
      unplayed.others += is_chosen ? 0 : 1;
    } else if (is_chosen || !add_variant(invocation, variant.first, before, after)) {
      unplayed.edited.push_back(variant.first);
    }
  }
  return unplayed;
}

}  // namespace perksim::cli
