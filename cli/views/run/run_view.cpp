#include "cli/views/run/run_view.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/app/invocation.hpp"
#include "cli/views/common/rules_in_force.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim::cli {
namespace {

/// Variants may differ in it.
std::string run_length(const Report& report) {
  const auto levels_of = [](const ScenarioResult& result) {
    return result.scenario.design().levels;
  };
  const Level fewest = levels_of(*std::ranges::min_element(report.results, {}, levels_of));
  const Level most = levels_of(*std::ranges::max_element(report.results, {}, levels_of));
  return (fewest == most ? "" : with_commas(fewest) + " to ") + count_of(most, "level");
}

Text run_title(const Report& report) {
  return fmt::format("{}: {} of {}{}, seed {}", report.design->name, count_of(report.runs, "run"),
                     run_length(report), report.results.size() > 1 ? " in each scenario" : "",
                     report.seed);
}

}  // namespace

Page run_page(const Report& report, const RunViewOptions& view) {
  const RunResults run(report, view);
  Page page;
  page.heading(run_title(report));
  if (!view.metrics.empty()) {
    add_chosen_metrics(page, run);
    return page;
  }
  page.add(rules_in_force(*report.design, run.scenarios()));
  add_headline(page, run);
  add_rarities(page, run);
  add_droughts(page, run);
  add_upgrades(page, run);
  add_dry_pool(page, run);
  add_builds(page, run);
  add_tree(page, run);
  add_advice(page, run);
  return page;
}

CsvRows run_records(const Report& report, const RunViewOptions& view) {
  CsvRows records{{"scenario", "policy", "variant", "metric", "value", "se", "low", "high", "run"}};
  for (const auto& result : report.results) {
    const Scenario& scenario = result.scenario;
    for (const auto& metric : result.measured.metrics) {
      if (!is_chosen(metric.name(), view.metrics)) continue;
      JsonValue::List record{scenario.id, scenario.policy(), scenario.variant.value_or(""),
                             metric.name()};
      const JsonValue json = metric_json(metric);
      for (const char* key : {"value", "se", "low", "high", "run"}) {
        record.push_back(json.find(key) ? *json.find(key) : JsonValue());
      }
      records.push_back(std::move(record));
    }
  }
  return records;
}

void write_run_report(Output& output, const Report& report, const RunViewOptions& view) {
  check_metric_globs(report.results, view.metrics);
  if (output.format() == Format::json) {
    output.write_json(report_json(report, program_version(), view.metrics), report_json_depth);
  } else if (output.format() == Format::csv) {
    output.write_csv(run_records(report, view));
  } else {
    output.write_page(run_page(report, view));
  }
}

}  // namespace perksim::cli
