#include "sim/study/sweep.hpp"

#include <algorithm>
#include <unordered_set>

#include "sim/study/search.hpp"

namespace perksim {

const Metric* Sweep::find(std::size_t point, std::size_t series_index,
                          std::string_view name) const {
  const auto& row = rows[point * series.size() + series_index];
  const auto found = std::ranges::find(row, name, &Metric::name);
  return found != row.end() ? &*found : nullptr;
}

std::vector<std::string> Sweep::metric_names() const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const auto& row : rows) {
    for (const auto& metric : row) {
      if (seen.insert(metric.name()).second) names.push_back(metric.name());
    }
  }
  return names;
}

bool Extent::moves() const { return lowest != nullptr && differ(*lowest, *highest); }

double Extent::position(double value) const {
  return moves() ? (value - lowest->value) / (highest->value - lowest->value) : 0.5;
}

Extent extent_of(const Sweep& sweep, std::size_t series_index, std::string_view name) {
  Extent extent;
  for (std::size_t point = 0; point < point_count(sweep.axes); ++point) {
    const Metric* metric = sweep.find(point, series_index, name);
    if (metric == nullptr) continue;
    if (extent.lowest == nullptr || metric->value < extent.lowest->value) extent.lowest = metric;
    if (extent.highest == nullptr || metric->value > extent.highest->value) extent.highest = metric;
  }
  return extent;
}

void try_metric_globs(const Grid& grid, std::span<const std::string> globs, RunRange runs,
                      unsigned threads) {
  constexpr std::size_t most_points = 32;
  constexpr std::uint64_t most_runs = 1000;
  const std::size_t points = point_count(grid.axes);
  const std::size_t tried = std::min(points, most_points);
  runs.count = std::min(runs.count, most_runs);
  std::vector<ScenarioResult> results;
  const auto all_match = [&] {
    return std::ranges::all_of(globs, [&](const std::string& glob) {
      return !chosen_metrics(results, {&glob, 1}).empty();
    });
  };
  for (std::size_t i = 0; i < tried && !all_match(); ++i) {
    const auto scenarios = scenarios_at(grid, i == 0 ? 0 : i * (points - 1) / (tried - 1));
    const auto more = measure_scenarios(scenarios, simulate(setups_of(scenarios), runs, {threads}));
    results.insert(results.end(), more.begin(), more.end());
  }
  check_metric_globs(results, globs);
}

}  // namespace perksim
