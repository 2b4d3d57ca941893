#include "sim/study/sweep.hpp"

#include <algorithm>
#include <unordered_set>

#include "sim/study/margin.hpp"

namespace perksim {

const Metric* Sweep::find(std::size_t point, std::size_t scenario, const MetricId& id) const {
  const auto& row = rows[point * scenarios.size() + scenario];
  const auto found = std::ranges::find(row, id, &Metric::id);
  return found != row.end() ? &*found : nullptr;
}

std::vector<MetricId> Sweep::metric_ids() const {
  std::vector<MetricId> ids;
  std::unordered_set<std::string_view> seen;
  for (const auto& row : rows) {
    for (const auto& metric : row) {
      if (seen.insert(metric.name()).second) ids.push_back(metric.id);
    }
  }
  return ids;
}

bool MetricRange::moves() const { return lowest != nullptr && differ(*lowest, *highest); }

double MetricRange::position(double value) const {
  return moves() ? (value - lowest->value) / (highest->value - lowest->value) : 0.5;
}

MetricRange range_over_sweep(const Sweep& sweep, std::size_t scenario, const MetricId& id) {
  MetricRange range;
  for (std::size_t point = 0; point < point_count(sweep.axes); ++point) {
    const Metric* metric = sweep.find(point, scenario, id);
    if (metric == nullptr) continue;
    if (range.lowest == nullptr || metric->value < range.lowest->value) range.lowest = metric;
    if (range.highest == nullptr || metric->value > range.highest->value) range.highest = metric;
  }
  return range;
}

void try_points(const Grid& grid, RunRange runs, unsigned threads,
                const std::function<bool(const std::vector<ScenarioResult>&)>& is_enough) {
  constexpr std::size_t most_points = 32;
  constexpr std::uint64_t most_runs = 1000;
  const std::size_t points = point_count(grid.axes);
  const std::size_t tried = std::min(points, most_points);
  runs.count = std::min(runs.count, most_runs);
  for (std::size_t i = 0; i < tried; ++i) {
    const auto scenarios = scenarios_at(grid, i == 0 ? 0 : i * (points - 1) / (tried - 1));
    if (is_enough(measure_scenarios(scenarios, simulate(setups_of(scenarios), runs, {threads}))))
      return;
  }
}

void try_metric_globs(const Grid& grid, std::span<const std::string> globs, RunRange runs,
                      unsigned threads) {
  if (globs.empty()) return;
  std::vector<ScenarioResult> results;
  try_points(grid, runs, threads, [&](const std::vector<ScenarioResult>& point) {
    results.insert(results.end(), point.begin(), point.end());
    return std::ranges::all_of(globs, [&](const std::string& glob) {
      return !chosen_metrics(results, {&glob, 1}).empty();
    });
  });
  check_metric_globs(results, globs);
}

}  // namespace perksim
