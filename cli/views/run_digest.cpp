#include "cli/views/run_digest.hpp"

#include <algorithm>

#include "cli/views/numbers.hpp"
#include "cli/views/suggest.hpp"

namespace perksim::cli {

Played::Played(const ScenarioResult& result, std::string label)
    : result_(&result), label_(std::move(label)) {
  for (const auto& metric : result.measured.metrics) metrics_.emplace(metric.name(), &metric);
}

const Metric* Played::find(std::string_view name) const {
  const auto found = metrics_.find(name);
  return found == metrics_.end() ? nullptr : found->second;
}

double Played::value(std::string_view name) const { return find(name) ? find(name)->value : 0; }

std::string Played::show(std::string_view name) const {
  return find(name) ? show_metric(*find(name)) : "-";
}

std::string Played::roughly(std::string_view name) const {
  return find(name) ? show_roughly(*find(name)) : "-";
}

std::vector<std::string> show_across(const PlayedList& list, std::string_view name) {
  std::vector<const Metric*> metrics;
  for (const Played* played : list) metrics.push_back(played->find(name));
  return show_alike(metrics);
}

bool has_long_id(const Scenario& scenario) {
  constexpr std::size_t longest = 40;
  return scenario.id.size() > longest;
}

RunDigest::RunDigest(const Report& report, const RunView& view) : report_(report), view_(view) {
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

  auto lead = std::ranges::find_if(played_, [](const Played& played) {
    return played.scenario().setup.tricks == played.design().tricks;
  });
  if (lead == played_.end()) lead = played_.begin();
  std::vector<Scenario> real_scenarios;
  for (const auto& played : played_) {
    const bool is_real = played.scenario().id == lead->scenario().id;
    // The tricks do not touch a tree, so without a pool the other scenarios only repeat these.
    if (is_real || played.design().upgrade_count > 0) all_.push_back(&played);
    if (!is_real) continue;
    real_.push_back(&played);
    real_scenarios.push_back(played.scenario());
  }
  real_labels_ = scenario_labels(real_scenarios);
}

std::vector<Scenario> RunDigest::scenarios() const {
  std::vector<Scenario> scenarios;
  for (const auto& result : report_.results) scenarios.push_back(result.scenario);
  return scenarios;
}

std::string RunDigest::real_label(const Played& played) const {
  if (real_.size() == 1) return {};
  return real_labels_[std::ranges::find(real_, &played) - real_.begin()];
}

Text RunDigest::about_lead(std::string_view title) const {
  return all_.size() == 1 ? Text(title) : Text(title) + faint(" (" + lead().label() + ")");
}

std::string RunDigest::design_command(std::string_view name, const Played& played) const {
  return cli::design_command(name, view_.design_words, played.scenario());
}

std::string RunDigest::scenario_command(std::string_view name, const Played& played,
                                        std::vector<std::string> options) const {
  return cli::scenario_command(name, view_.design_words, played.scenario(), report_.seed,
                               std::move(options));
}

}  // namespace perksim::cli
