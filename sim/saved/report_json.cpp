#include "sim/saved/report_json.hpp"

#include <set>

#include "sim/read/describe.hpp"

namespace perksim {
namespace {

/// Each variant that was played and is not the report's design.
JsonValue variants_json(const Report& report, const std::string& digest) {
  JsonValue variants = JsonValue::object();
  for (const auto& result : report.results) {
    const auto& name = result.scenario.variant;
    const Design& design = result.scenario.design();
    if (!name || variants.find(*name) != nullptr || design_digest(design) == digest) continue;
    variants.add(*name, rules_and_entries_json(design));
  }
  return variants;
}

JsonValue names_json(const Design& design) {
  JsonValue names = JsonValue::object();
  for (const Entry& entry : design.entries) {
    if (!entry.name.empty() && entry.name != entry.id) names.add(entry.id, entry.name);
  }
  return names;
}

JsonValue distribution_json(const Distribution& distribution) {
  JsonValue values = JsonValue::list();
  JsonValue runs = JsonValue::list();
  for (const Distribution::Bin& bin : distribution.bins()) {
    values.push(bin.value);
    runs.push(bin.runs);
  }
  return JsonValue::object({{"least", distribution.possible().least},
                            {"most", distribution.possible().most},
                            {"values", std::move(values)},
                            {"runs", std::move(runs)}});
}

}  // namespace

JsonValue rules_and_entries_json(const Design& design) {
  return JsonValue::object(
      {{"rules", describe_rules(design)}, {"entries", describe_entries(design)}});
}

Tricks read_tricks(const SavedValue& saved) {
  Tricks tricks;
  for (const Trick& trick : all_tricks) tricks.*trick.is_on = saved[trick.name].truth();
  return tricks;
}

JsonValue metric_json(const Metric& metric) {
  JsonValue json = JsonValue::object({{"value", metric.value}});
  if (metric.kind() != MetricKind::observed) json.add("se", metric.se);
  if (metric.has_interval()) {
    json.add("low", metric.low);
    json.add("high", metric.high);
    if (metric.range != 1) json.add("range", metric.range);
  }
  if (metric.run) json.add("run", *metric.run);
  return json;
}

JsonValue scenario_json(const ScenarioResult& result, std::span<const std::string> globs) {
  const Scenario& scenario = result.scenario;
  JsonValue tricks = JsonValue::object();
  for (const auto& trick : all_tricks) {
    tricks.add(std::string(trick.name), scenario.setup.tricks.*trick.is_on);
  }
  JsonValue counts = JsonValue::object();
  for (const auto& count : result.measured.counts)
    counts.add(std::string(info_of(count.first).name), count.second);
  JsonValue metrics = JsonValue::object();
  JsonValue distributions = JsonValue::object();
  std::set<std::string_view> written;
  for (const auto& metric : result.measured.metrics) {
    if (!is_chosen(metric.name(), globs)) continue;
    metrics.add(metric.name(), metric_json(metric));
    // Those of droughts have keys of their own.
    if (!metric.distribution || metric.id.definition().unit == MetricUnit::drought) continue;
    if (const std::string_view name = metric.id.distribution_name(); written.insert(name).second) {
      distributions.add(std::string(name), distribution_json(*metric.distribution));
    }
  }
  JsonValue json =
      JsonValue::object({{"id", scenario.id},
                         {"policy", scenario.policy()},
                         {"variant", scenario.variant ? JsonValue(*scenario.variant) : JsonValue()},
                         {"tricks", tricks},
                         {"set", scenario.set},
                         {"counts", counts}});
  if (result.measured.cut_short_runs > 0)
    json.add("cut_short_runs", result.measured.cut_short_runs);
  json.add("metrics", std::move(metrics));
  json.add("rare_streaks", JsonValue::list(result.measured.rare_streaks));
  json.add("rare_gaps", JsonValue::list(result.measured.rare_gaps));
  json.add("distributions", std::move(distributions));
  json.add("revision", result.measured.revision);
  return json;
}

JsonValue report_json(const Report& report, std::string_view version,
                      std::span<const std::string> globs) {
  JsonValue scenarios = JsonValue::list();
  for (const auto& result : report.results) scenarios.push(scenario_json(result, globs));
  JsonValue json =
      JsonValue::object({{"format", report_format}, {"kind", "report"}, {"version", version}});
  const std::string digest = design_digest(*report.design);
  JsonValue design = JsonValue::object({{"name", report.design->name}, {"digest", digest}});
  design.add("rules", describe_rules(*report.design));
  design.add("entries", describe_entries(*report.design));
  if (JsonValue variants = variants_json(report, digest); variants != JsonValue::object()) {
    design.add("variants", std::move(variants));
  }
  if (JsonValue names = names_json(*report.design); names != JsonValue::object()) {
    design.add("names", std::move(names));
  }
  json.add("design", std::move(design));
  // As text, since many JSON readers keep only 53 bits of a number.
  json.add("seed", std::to_string(report.seed));
  json.add("runs", report.runs);
  json.add("scenarios", std::move(scenarios));
  return json;
}

}  // namespace perksim
