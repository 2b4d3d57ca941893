#include "cli/views/common/measured_scenario.hpp"

#include <algorithm>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"

namespace perksim::cli {

MeasuredScenario::MeasuredScenario(const ScenarioResult& result, std::string label,
                                   std::size_t position)
    : result_(&result), label_(std::move(label)), source_(std::to_string(position)) {
  for (const auto& metric : result.measured.metrics) metrics_.emplace(metric.name(), &metric);
}

const Metric* MeasuredScenario::find(const MetricId& id) const {
  const auto found = metrics_.find(id.name());
  return found == metrics_.end() ? nullptr : found->second;
}

double MeasuredScenario::value(const MetricId& id) const {
  const Metric* metric = find(id);
  return metric != nullptr ? metric->value : 0;
}

std::string MeasuredScenario::show(const MetricId& id) const {
  const Metric* metric = find(id);
  return metric != nullptr ? show_metric(*metric) : no_value;
}

std::string MeasuredScenario::roughly(const MetricId& id) const {
  const Metric* metric = find(id);
  return metric != nullptr ? show_roughly(*metric) : no_value;
}

Cell MeasuredScenario::rough_cell(const MetricId& id) const {
  return rich_cell(roughly(id), figure_of(find(id), source_));
}

const MeasuredScenario* find_with_tricks(const ScenarioList& list, const MeasuredScenario& model,
                                         Tricks tricks) {
  const Setup& wanted = model.scenario().setup;
  if (wanted.tricks == tricks) return &model;
  const auto found = std::ranges::find_if(list, [&](const MeasuredScenario* played) {
    const Setup& setup = played->scenario().setup;
    return setup.design == wanted.design && setup.policy == wanted.policy && setup.tricks == tricks;
  });
  return found == list.end() ? nullptr : *found;
}

std::vector<Cell> cells_across(const ScenarioList& list, const MetricId& id) {
  std::vector<const Metric*> metrics;
  for (const MeasuredScenario* scenario : list) metrics.push_back(scenario->find(id));
  return comparable_cells(metrics, [&](std::size_t index) { return list[index]->source(); });
}

}  // namespace perksim::cli
