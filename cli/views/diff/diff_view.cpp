#include "cli/views/diff/diff_view.hpp"

#include <algorithm>
#include <array>

#include "cli/views/common/phrases.hpp"
#include "cli/views/diff/change_figures.hpp"
#include "cli/views/diff/verdict_text.hpp"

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

std::string_view kind_name(MetricChange::Kind kind) {
  constexpr std::array<std::string_view, 3> names{"same", "unsure", "changed"};
  return names.at(static_cast<std::size_t>(kind));
}

/// A whole scenario has no metric.
JsonValue one_sided_json(const Diff& diff, const std::vector<OneSided>& scenarios,
                         std::vector<OneSided> ScenarioDiff::*metrics) {
  JsonValue list = JsonValue::list();
  const auto add = [&](const std::string& label, JsonValue metric, bool fails_gate) {
    JsonValue item = JsonValue::object({{"scenario", label}, {"metric", std::move(metric)}});
    if (fails_gate) item.add("fails", true);
    list.push(std::move(item));
  };
  for (const OneSided& scenario : scenarios) add(scenario.name, {}, scenario.fails_gate);
  for (const auto& scenario : diff.scenarios) {
    for (const OneSided& metric : scenario.*metrics)
      add(scenario.label, metric.name, metric.fails_gate);
  }
  return list;
}

JsonValue changes_json(const Diff& diff, MetricChange::Kind kind) {
  JsonValue list = JsonValue::list();
  for (const auto& scenario : diff.scenarios) {
    for (const auto& change : scenario.metric_changes) {
      if (change.kind != kind) continue;
      JsonValue item = JsonValue::object({{"scenario", scenario.label},
                                          {"metric", change.name()},
                                          {"old", change.before.value},
                                          {"new", change.after.value},
                                          {"margin", change.margin}});
      if (kind == MetricChange::Kind::unsure) item.add("could_be", change.could_be);
      if (change.is_extreme()) item.add("share_beyond", change.share_beyond);
      list.push(std::move(item));
    }
  }
  return list;
}

JsonValue untested_json(const Diff& diff) {
  JsonValue list = JsonValue::list();
  for (const UntestedEdit& spot : diff.blind_spots) {
    list.push(JsonValue::object(
        {{"path", spot.edit.path}, {"felt_by", JsonValue::list(spot.edit.felt_by)}}));
  }
  for (const std::string& variant : diff.options.unplayed_variants) {
    list.push(JsonValue::object({{"path", "variants." + variant}, {"felt_by", JsonValue::list()}}));
  }
  return list;
}

/// The column `verdict` keeps the words that released scripts know, and `conclusion` has the three.
CsvRows diff_records(const Diff& diff) {
  CsvRows records{
      {"scenario", "metric", "verdict", "old", "new", "margin", "conclusion", "could_be"}};
  const auto add_one_sided = [&](const std::string& label, const std::string& metric,
                                 std::string_view verdict, bool fails_gate) {
    records.push_back({label, metric, verdict, {}, {}, {}, fails_gate ? "changed" : "", {}});
  };
  for (const auto& item : diff.added_scenarios)
    add_one_sided(item.name, "", "added", item.fails_gate);
  for (const auto& item : diff.removed_scenarios)
    add_one_sided(item.name, "", "removed", item.fails_gate);
  for (const auto& scenario : diff.scenarios) {
    for (const auto& change : scenario.metric_changes) {
      const std::string_view verdict = has_changed(change) ? "changed"
                                       : change.is_real    ? "slight"
                                                           : "noise";
      records.push_back({scenario.label, change.name(), verdict, change.before.value,
                         change.after.value, change.margin, kind_name(change.kind),
                         change.could_be});
    }
    for (const auto& item : scenario.added)
      add_one_sided(scenario.label, item.name, "added", item.fails_gate);
    for (const auto& item : scenario.removed)
      add_one_sided(scenario.label, item.name, "removed", item.fails_gate);
  }
  return records;
}

bool has_cut_short_runs(const ScenarioDiff& scenario) {
  return std::ranges::any_of(scenario.metric_changes, [](const MetricChange& change) {
    return change.before.is_cut_short || change.after.is_cut_short;
  });
}

}  // namespace

JsonValue diff_json(const Diff& diff) {
  JsonValue edits = JsonValue::list();
  push_edits(edits, diff.rule_edits, "rules");
  push_edits(edits, diff.entry_edits, "entries");
  JsonValue scenarios = JsonValue::list();
  for (const auto& scenario : diff.scenarios) {
    push_edits(edits, scenario.edits, "scenario", scenario.label);
    scenarios.push(JsonValue::object(
        {{"scenario", scenario.label}, {"policy", scenario.policy}, {"runs", scenario.runs}}));
  }
  JsonValue json = JsonValue::object(
      {{"format", 1},
       {"kind", "diff"},
       {"verdict", kind_name(diff.verdict())},
       {"edits", edits},
       {"scenarios", scenarios},
       {"runs", diff.runs()},
       {"judged", diff.judged()},
       {"changed", changes_json(diff, MetricChange::Kind::changed)},
       {"unsure", changes_json(diff, MetricChange::Kind::unsure)},
       {"untested", untested_json(diff)},
       {"added", one_sided_json(diff, diff.added_scenarios, &ScenarioDiff::added)},
       {"removed", one_sided_json(diff, diff.removed_scenarios, &ScenarioDiff::removed)}});
  if (diff.is_of_some_metrics) json.add("some_metrics_only", true);
  if (!release_warning(diff).empty()) json.add("release_may_be_cause", true);
  if (std::ranges::any_of(diff.scenarios, has_cut_short_runs)) json.add("cut_short", true);
  return json;
}

void write_diff(Output& output, const Diff& diff, const DiffViewOptions& options) {
  for (const Text& warning : untested_warnings(diff)) output.warn(warning);
  if (const Text warning = release_warning(diff); !warning.empty()) output.warn(warning);
  if (std::ranges::any_of(diff.scenarios, has_cut_short_runs)) output.warn(cut_short_warning());
  if (output.format() == Format::json) {
    output.write_json(diff_json(diff), 2);
  } else if (output.format() == Format::csv) {
    output.write_csv(diff_records(diff));
  } else {
    output.write_page(diff_page(diff, options, output.verbosity()));
  }
}

}  // namespace perksim::cli
