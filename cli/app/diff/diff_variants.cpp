#include "cli/app/diff/diff_variants.hpp"

#include <algorithm>
#include <set>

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

using Variant = JsonValue::Object::value_type;

bool are_written_alike(const Variant& one, const Variant& other) {
  return edits_between(one.second, other.second, "").empty();
}

/// The old variant of the same name, or else one with the same changes whose name is gone.
const Variant* old_form_of(const Variant& variant, const JsonValue& old_variants,
                           const JsonValue& new_variants, const std::set<const Variant*>& taken) {
  const Variant* renamed = nullptr;
  for (const Variant& old : *old_variants.as<JsonValue::Object>()) {
    if (old.first == variant.first) return &old;
    const bool is_spare = new_variants.find(old.first) == nullptr && !taken.contains(&old);
    if (is_spare && renamed == nullptr && are_written_alike(old, variant)) renamed = &old;
  }
  return renamed;
}

void append_as(const std::string& name, std::vector<Scenario> scenarios, LoadedSide& side) {
  for (Scenario& scenario : scenarios) {
    scenario.variant = name;
    side.scenarios.push_back(std::move(scenario));
  }
}

}  // namespace

void add_variants(const Invocation& invocation, LoadedSide& before, LoadedSide& after,
                  DiffOptions& options) {
  const bool is_chosen = !invocation.options.variants.empty();
  const JsonValue old_variants = describe_variants(before.draft);
  const JsonValue new_variants = describe_variants(after.draft);
  const auto scenarios_of = [&](const LoadedSide& side, const Variant& variant) {
    return is_chosen ? std::vector<Scenario>()
                     : scenarios_of_variant(invocation, side.draft, variant.first);
  };
  std::set<const Variant*> paired;
  for (const Variant& variant : *new_variants.as<JsonValue::Object>()) {
    const Variant* old = old_form_of(variant, old_variants, new_variants, paired);
    paired.insert(old);
    if (std::ranges::count(after.scenarios, variant.first, &Scenario::variant) > 0) continue;
    if (old == nullptr) {
      append_as(variant.first, scenarios_of(after, variant), after);
      continue;
    }
    const bool is_edited = !are_written_alike(*old, variant);
    auto old_ones = scenarios_of(before, *old);
    auto new_ones = scenarios_of(after, variant);
    if (old_ones.empty() || new_ones.empty()) {
      if (is_edited || old_ones.size() != new_ones.size())
        options.unplayed_variants.push_back(variant.first);
      continue;
    }
    append_as(variant.first, std::move(old_ones), before);
    append_as(variant.first, std::move(new_ones), after);
    if (!is_edited) options.reserve_variants.push_back(variant.first);
  }
  for (const Variant& old : *old_variants.as<JsonValue::Object>()) {
    if (!paired.contains(&old)) append_as(old.first, scenarios_of(before, old), before);
  }
}

}  // namespace perksim::cli
