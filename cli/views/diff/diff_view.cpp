#include "cli/views/diff/diff_view.hpp"

#include <algorithm>
#include <array>

#include "cli/views/common/phrases.hpp"

namespace perksim::cli {
namespace {

void push_edits(JsonValue& list, const std::vector<Edit>& edits, std::string_view of,
                const JsonValue& scenario = {}) {
  for (const auto& edit : edits) {
    list.push(JsonValue::object({{"of", of},
                                 {"scenario", scenario},
                                 {"path", edit.path},
                                 {"old", edit.before},
                                 {"new", edit.after}}));
  }
}

/// A whole scenario has no metric.
JsonValue one_sided_json(const Diff& diff, const std::vector<std::string>& scenarios,
                         std::vector<std::string> ScenarioDiff::*metrics) {
  JsonValue list = JsonValue::list();
  for (const auto& label : scenarios)
    list.push(JsonValue::object({{"scenario", label}, {"metric", {}}}));
  for (const auto& scenario : diff.scenarios) {
    for (const auto& name : scenario.*metrics) {
      list.push(JsonValue::object({{"scenario", scenario.label}, {"metric", name}}));
    }
  }
  return list;
}

JsonValue diff_json(const Diff& diff) {
  JsonValue edits = JsonValue::list();
  push_edits(edits, diff.rule_edits, "rules");
  push_edits(edits, diff.entry_edits, "entries");
  JsonValue changed = JsonValue::list();
  for (const auto& scenario : diff.scenarios) {
    push_edits(edits, scenario.edits, "scenario", scenario.label);
    for (const auto& change : scenario.metric_changes) {
      if (change.kind != MetricChange::Kind::changed) continue;
      changed.push(JsonValue::object({{"scenario", scenario.label},
                                      {"metric", change.name()},
                                      {"old", change.before.value},
                                      {"new", change.after.value},
                                      {"margin", change.margin}}));
    }
  }
  return JsonValue::object(
      {{"format", 1},
       {"kind", "diff"},
       {"edits", edits},
       {"judged", diff.judged},
       {"changed", changed},
       {"added", one_sided_json(diff, diff.added_scenarios, &ScenarioDiff::added)},
       {"removed", one_sided_json(diff, diff.removed_scenarios, &ScenarioDiff::removed)}});
}

CsvRows diff_records(const Diff& diff) {
  constexpr std::array<std::string_view, 4> kind_names{"noise", "slight", "changed", "unjudged"};
  CsvRows records{{"scenario", "metric", "verdict", "old", "new", "margin"}};
  for (const auto& label : diff.added_scenarios)
    records.push_back({label, "", "added", {}, {}, {}});
  for (const auto& label : diff.removed_scenarios)
    records.push_back({label, "", "removed", {}, {}, {}});
  for (const auto& scenario : diff.scenarios) {
    for (const auto& change : scenario.metric_changes) {
      const bool is_judged = change.kind != MetricChange::Kind::unjudged;
      records.push_back({scenario.label, change.name(),
                         kind_names.at(static_cast<std::size_t>(change.kind)), change.before.value,
                         change.after.value, is_judged ? JsonValue(change.margin) : JsonValue()});
    }
    for (const auto& name : scenario.added)
      records.push_back({scenario.label, name, "added", {}, {}, {}});
    for (const auto& name : scenario.removed)
      records.push_back({scenario.label, name, "removed", {}, {}, {}});
  }
  return records;
}

bool has_cut_short_runs(const ScenarioDiff& scenario) {
  return std::ranges::any_of(scenario.metric_changes, [](const MetricChange& change) {
    return change.before.is_cut_short || change.after.is_cut_short;
  });
}

}  // namespace

void write_diff(Output& output, const Diff& diff, const DiffViewOptions& options) {
  const bool is_text = output.format() == Format::table || output.format() == Format::markdown;
  if (!is_text && !options.unplayed_variants.empty()) print_note(unplayed_warning(options));
  const bool is_cut_short = std::ranges::any_of(diff.scenarios, has_cut_short_runs);
  if (is_cut_short) output.warn(cut_short_warning());
  if (output.format() == Format::json) {
    JsonValue json = diff_json(diff);
    if (is_cut_short) json.add("cut_short", true);
    output.write_json(json, 2);
  } else if (output.format() == Format::csv) {
    output.write_csv(diff_records(diff));
  } else {
    output.write_page(diff_page(diff, options, output.verbosity()));
  }
}

}  // namespace perksim::cli
