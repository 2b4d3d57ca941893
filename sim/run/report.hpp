#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/run/scenario.hpp"
#include "sim/stats/measure.hpp"

// The results of playing a list of scenarios, and the choice among their metrics that --metric
// makes.

namespace perksim {

struct ScenarioResult {
  Scenario scenario;
  Measurements measured;

  bool is_cut_short() const { return measured.cut_short_runs > 0; }
};

/// What `run` and `sweep` found. It holds nothing about how the work was split or how long it took.
struct Report {
  /// With the overrides, and with a variant only if all scenarios share it.
  std::shared_ptr<const Design> design;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  std::vector<ScenarioResult> results;
};

/// `sums` has one item for each scenario.
std::vector<ScenarioResult> measure_scenarios(std::span<const Scenario> scenarios,
                                              std::span<const Sums> sums, unsigned threads = 1);

/// Whether a metric's name matches one of the globs. With no globs, every metric is chosen.
bool is_chosen(std::string_view metric, std::span<const std::string> globs);
/// Throws an Error with the nearest name for a glob that matches no metric of any result.
void check_metric_globs(std::span<const ScenarioResult> results,
                        std::span<const std::string> globs);
/// The chosen metrics that any result has, each once, in the order of their first appearance.
std::vector<MetricId> chosen_metrics(std::span<const ScenarioResult> results,
                                     std::span<const std::string> globs);

}  // namespace perksim
