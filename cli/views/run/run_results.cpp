#include "cli/views/run/run_results.hpp"

#include <algorithm>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/suggested_commands.hpp"

namespace perksim::cli {

MeasuredScenario::MeasuredScenario(const ScenarioResult& result, std::string label)
    : result_(&result), label_(std::move(label)) {
  for (const auto& metric : result.measured.metrics) metrics_.emplace(metric.name(), &metric);
}

const Metric* MeasuredScenario::find(std::string_view name) const {
  const auto found = metrics_.find(name);
  return found == metrics_.end() ? nullptr : found->second;
}

double MeasuredScenario::value(std::string_view name) const {
  return find(name) ? find(name)->value : 0;
}

std::string MeasuredScenario::show(std::string_view name) const {
  return find(name) ? show_metric(*find(name)) : "-";
}

std::string MeasuredScenario::roughly(std::string_view name) const {
  return find(name) ? show_roughly(*find(name)) : "-";
}

std::vector<std::string> show_across(const ScenarioList& list, std::string_view name) {
  std::vector<const Metric*> metrics;
  for (const MeasuredScenario* played : list) metrics.push_back(played->find(name));
  return show_alike(metrics);
}

bool has_long_id(const Scenario& scenario) {
  constexpr std::size_t longest = 40;
  return scenario.id.size() > longest;
}

RunResults::RunResults(const Report& report, const RunViewOptions& view)
    : report_(report), view_(view) {
  std::vector<Scenario> renamed = scenarios();
  for (auto& scenario : renamed) {
    if (has_long_id(scenario) && scenario.setup.tricks == scenario.design().tricks) {
      scenario.id = "designed";
    }
  }
  const auto labels = scenario_labels(renamed);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    played_.emplace_back(report.results[i], labels[i]);
  }

  auto primary = std::ranges::find_if(played_, [](const MeasuredScenario& played) {
    return played.scenario().setup.tricks == played.design().tricks;
  });
  if (primary == played_.end()) primary = played_.begin();
  std::vector<Scenario> baseline_scenarios;
  for (const auto& played : played_) {
    const bool is_baseline = played.scenario().id == primary->scenario().id;
    // The tricks do not touch a tree, so without a pool the other scenarios only repeat these.
    if (is_baseline || played.design().upgrade_count > 0) all_.push_back(&played);
    if (!is_baseline) continue;
    baselines_.push_back(&played);
    baseline_scenarios.push_back(played.scenario());
  }
  baseline_labels_ = scenario_labels(baseline_scenarios);
}

std::vector<Scenario> RunResults::scenarios() const {
  std::vector<Scenario> scenarios;
  for (const auto& result : report_.results) scenarios.push_back(result.scenario);
  return scenarios;
}

std::string RunResults::baseline_label(const MeasuredScenario& played) const {
  if (baselines_.size() == 1) return {};
  return baseline_labels_[std::ranges::find(baselines_, &played) - baselines_.begin()];
}

Text RunResults::about_primary(std::string_view title) const {
  return all_.size() == 1 ? Text(title) : Text(title) + faint(" (" + primary().label() + ")");
}

std::string RunResults::design_command(std::string_view name,
                                       const MeasuredScenario& played) const {
  return cli::design_command(name, view_.design_words, played.scenario());
}

std::string RunResults::scenario_command(std::string_view name, const MeasuredScenario& played,
                                         std::vector<std::string> options) const {
  return cli::scenario_command(name, view_.design_words, played.scenario(), report_.seed,
                               std::move(options));
}

}  // namespace perksim::cli
