#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/value.hpp"
#include "sim/run/scenario.hpp"
#include "sim/stats/measure.hpp"

namespace perksim {

struct ScenarioResult {
  Scenario scenario;
  Measurements measured;
};

/// What `run` and `sweep` found. It holds nothing about how the work was split or how long it took.
struct Report {
  /// With the overrides, and with a variant only if all scenarios share it.
  std::shared_ptr<const Design> design;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  std::vector<ScenarioResult> results;
};

inline constexpr int report_format = 1;
/// The `open_depth` of `to_json` that gives each metric of a report one line.
inline constexpr int report_json_depth = 4;

/// One Sums a scenario.
std::vector<ScenarioResult> measure_scenarios(std::span<const Scenario> scenarios,
                                              std::span<const Sums> sums);

/// With no globs every metric is chosen.
bool is_chosen(std::string_view metric, std::span<const std::string> globs);
/// Throws an Error with the nearest name for a glob that matches no metric of any result.
void check_metric_globs(std::span<const ScenarioResult> results,
                        std::span<const std::string> globs);
/// The chosen metrics that any result has, each once, in the order of their first appearance.
std::vector<std::string> chosen_metrics(std::span<const ScenarioResult> results,
                                        std::span<const std::string> globs);

/// Its `rules` and `entries`.
Value what_decides(const Design& design);
Value metric_json(const Metric& metric);
Value scenario_json(const ScenarioResult& result, std::span<const std::string> globs = {});
/// `version` is the program's. `scenarios` is the last key.
Value report_json(const Report& report, std::string_view version,
                  std::span<const std::string> globs = {});

}  // namespace perksim
