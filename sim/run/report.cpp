#include "sim/run/report.hpp"

#include <algorithm>
#include <unordered_set>

#include "sim/base/error.hpp"
#include "sim/base/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/stats/absent_metrics.hpp"

namespace perksim {
namespace {

std::string metric_hint(const std::string& glob, std::span<const MetricId> ids) {
  std::vector<std::string> names;
  for (const MetricId& id : ids) names.push_back(id.name());
  const auto matches_some = [&](const std::string& pattern) {
    return std::ranges::any_of(names,
                               [&](const auto& name) { return glob_matches(pattern, name); });
  };
  if (matches_some(glob + "*")) return "did you mean " + in_quotes(glob + "*") + "?";
  if (glob.find('*') == std::string::npos) return suggest(glob, names);
  // To find a typo in "upgrade.*.share", compare it with the names with a star for their middle.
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

}  // namespace

std::vector<ScenarioResult> measure_scenarios(std::span<const Scenario> scenarios,
                                              std::span<const Sums> sums, unsigned threads) {
  std::vector<ScenarioResult> results(scenarios.size());
  for_each_index(results.size(), threads, [&](std::size_t i) {
    results[i] = {scenarios[i], measure(scenarios[i].design(), sums[i])};
  });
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
      const std::string why =
          results.empty() ? "" : why_absent(MetricId::parse(glob), results.front().measured);
      throw Error("no metric of this design matches " + in_quotes(glob),
                  why.empty() ? metric_hint(glob, chosen_metrics(results, {})) : why);
    }
  }
}

std::vector<MetricId> chosen_metrics(std::span<const ScenarioResult> results,
                                     std::span<const std::string> globs) {
  std::vector<MetricId> ids;
  std::unordered_set<std::string_view> seen;
  for (const auto& result : results) {
    for (const auto& metric : result.measured.metrics) {
      if (is_chosen(metric.name(), globs) && seen.insert(metric.name()).second) {
        ids.push_back(metric.id);
      }
    }
  }
  return ids;
}

}  // namespace perksim
