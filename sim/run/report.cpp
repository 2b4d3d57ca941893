#include "sim/run/report.hpp"

#include <algorithm>
#include <unordered_set>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"

namespace perksim {
namespace {

std::string metric_cure(const std::string& glob, std::span<const std::string> names) {
  const auto matches_some = [&](const std::string& pattern) {
    return std::ranges::any_of(names,
                               [&](const auto& name) { return glob_matches(pattern, name); });
  };
  if (matches_some(glob + "*")) return "did you mean " + in_quotes(glob + "*") + "?";
  if (glob.find('*') == std::string::npos) return suggest(glob, names);
  // A slip in "upgrade.*.share" is nearest to one of the names with its middle starred.
  std::vector<std::string> patterns;
  for (const auto& name : names) {
    const std::size_t first = name.find('.');
    if (first == std::string::npos) continue;
    patterns.push_back(name.substr(0, first) + ".*");
    patterns.push_back(name.substr(0, first) + ".*" + name.substr(name.rfind('.')));
  }
  const auto meant = nearest(glob, patterns);
  return meant ? "did you mean " + in_quotes(*meant) + "?" : suggest(glob, names);
}

/// Each variant that was played and is not the report's design.
Value variants_json(const Report& report, const std::string& digest) {
  Value variants = Value::object();
  for (const auto& result : report.results) {
    const auto& name = result.scenario.variant;
    const Design& design = result.scenario.design();
    if (!name || variants.find(*name) != nullptr || design_digest(design) == digest) continue;
    variants.add(*name, what_decides(design));
  }
  return variants;
}

}  // namespace

Value what_decides(const Design& design) {
  return Value::object({{"rules", describe_rules(design)}, {"entries", describe_entries(design)}});
}

std::vector<ScenarioResult> measure_scenarios(std::span<const Scenario> scenarios,
                                              std::span<const Sums> sums) {
  std::vector<ScenarioResult> results;
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    results.push_back({scenarios[i], measure(scenarios[i].design(), sums[i])});
  }
  return results;
}

bool is_chosen(std::string_view metric, std::span<const std::string> globs) {
  return globs.empty() ||
         std::ranges::any_of(globs, [&](const auto& glob) { return glob_matches(glob, metric); });
}

void check_metric_globs(std::span<const ScenarioResult> results,
                        std::span<const std::string> globs) {
  for (const auto& glob : globs) {
    if (chosen_metrics(results, {&glob, 1}).empty()) {
      throw Error("no metric of this design matches " + in_quotes(glob),
                  metric_cure(glob, chosen_metrics(results, {})));
    }
  }
}

std::vector<std::string> chosen_metrics(std::span<const ScenarioResult> results,
                                        std::span<const std::string> globs) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const auto& result : results) {
    for (const auto& metric : result.measured.metrics) {
      if (is_chosen(metric.name, globs) && seen.insert(metric.name).second) {
        names.push_back(metric.name);
      }
    }
  }
  return names;
}

Value metric_json(const Metric& metric) {
  Value json = Value::object({{"value", metric.value}});
  if (metric.kind != Metric::Kind::observed) {
    json.add("se", metric.se);
    json.add("low", metric.low);
    json.add("high", metric.high);
    if (metric.range != 1) json.add("range", metric.range);
  }
  if (metric.run) json.add("run", *metric.run);
  return json;
}

Value scenario_json(const ScenarioResult& result, std::span<const std::string> globs) {
  const Scenario& scenario = result.scenario;
  Value tricks = Value::object();
  for (const auto& trick : all_tricks) {
    tricks.add(std::string(trick.name), scenario.setup.tricks.*trick.is_on);
  }
  Value counts = Value::object();
  for (const auto& count : result.measured.counts) counts.add(count.first, count.second);
  Value metrics = Value::object();
  for (const auto& metric : result.measured.metrics) {
    if (is_chosen(metric.name, globs)) metrics.add(metric.name, metric_json(metric));
  }
  Value json = Value::object({{"id", scenario.id},
                              {"policy", scenario.policy()},
                              {"variant", scenario.variant ? Value(*scenario.variant) : Value()},
                              {"tricks", tricks},
                              {"set", scenario.set},
                              {"counts", counts}});
  json.add("metrics", std::move(metrics));
  json.add("rare_streaks", Value::list(result.measured.rare_streaks));
  return json;
}

Value report_json(const Report& report, std::string_view version,
                  std::span<const std::string> globs) {
  Value scenarios = Value::list();
  for (const auto& result : report.results) scenarios.push(scenario_json(result, globs));
  Value json = Value::object({{"format", report_format}, {"kind", "report"}, {"version", version}});
  const std::string digest = design_digest(*report.design);
  Value design = Value::object({{"name", report.design->name}, {"digest", digest}});
  design.add("rules", describe_rules(*report.design));
  design.add("entries", describe_entries(*report.design));
  if (Value variants = variants_json(report, digest); variants != Value::object()) {
    design.add("variants", std::move(variants));
  }
  json.add("design", std::move(design));
  // As text, since many JSON readers keep only 53 bits of a number.
  json.add("seed", std::to_string(report.seed));
  json.add("runs", report.runs);
  json.add("scenarios", std::move(scenarios));
  return json;
}

}  // namespace perksim
