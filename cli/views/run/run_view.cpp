#include "cli/views/run/run_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/app/version.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/rules/rules_in_force.hpp"
#include "cli/views/run/advice.hpp"
#include "cli/views/run/builds.hpp"
#include "cli/views/run/entries.hpp"
#include "cli/views/run/headline.hpp"
#include "cli/views/run/lint_results.hpp"
#include "cli/views/run/luck.hpp"
#include "cli/views/run/pool.hpp"
#include "cli/views/run/rarity_results.hpp"
#include "cli/views/run/sources.hpp"
#include "cli/views/run/summary.hpp"
#include "cli/views/tricks/trick_comparisons.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim::cli {
namespace {

/// The topics are in the order of the terminal. HTML moves some by their Section's placement.
Page run_page(const RunResults& run, Verbosity verbosity) {
  const Report& report = run.report();
  Page page{.verbosity = verbosity};
  if (page.is_full()) page.frame = run_frame(run);
  page.heading(fmt::format("{}: {}{}, seed {}", report.design->name, run.runs_and_levels(),
                           report.results.size() > 1 ? " in each scenario" : "", report.seed));
  const auto rules = [&] {
    return page.choose(rules_in_force, rules_with_names)(*report.design, run.scenarios());
  };
  page.section(rules_section());
  if (!run.options().metrics.empty()) {
    page.add_detail(rules);
    add_chosen_metrics(page, run);
    return page;
  }
  page.add_stand_in(Paragraph{dead_picks_sentence(run)});
  page.add(rules());
  if (page.is_full()) {
    add_trick_comparisons(page, {&run.primary(), run.all(), report.seed, report.runs,
                                 run.options().threads, run.options().design_words});
  }
  add_headline(page, run);
  add_rarities(page, run);
  add_droughts(page, run);
  add_luck(page, run);
  add_upgrades(page, run);
  add_pool(page, run);
  add_sources(page, run);
  add_builds(page, run);
  add_skills(page, run);
  if (page.is_full()) add_graph(page, run);
  add_lint(page, run);
  add_advice(page, run);
  if (page.is_full()) name_quoted_ids(page, run.primary().design());
  return page;
}

/// A row for each metric of each scenario.
CsvRows run_records(const Report& report, const RunViewOptions& options) {
  CsvRows records{{"scenario", "policy", "variant", "metric", "value", "se", "low", "high", "run"}};
  for (const auto& result : report.results) {
    const Scenario& scenario = result.scenario;
    for (const auto& metric : result.measured.metrics) {
      if (!is_chosen(metric.name(), options.metrics)) continue;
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

}  // namespace

void write_run_report(Output& output, const Report& report, const RunViewOptions& options) {
  check_metric_globs(report.results, options.metrics);
  if (std::ranges::any_of(report.results, &ScenarioResult::is_cut_short))
    output.warn(cut_short_warning());
  if (output.format() == Format::json) {
    output.write_json(report_json(report, program_version(), options.metrics), report_json_depth);
  } else if (output.format() == Format::csv) {
    output.write_csv(run_records(report, options));
  } else {
    output.write_page(run_page(RunResults(report, options), output.verbosity()));
  }
}

}  // namespace perksim::cli
