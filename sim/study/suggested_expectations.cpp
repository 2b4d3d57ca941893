#include "sim/study/suggested_expectations.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "sim/design/run_limits.hpp"
#include "sim/stats/droughts.hpp"
#include "sim/study/check.hpp"

namespace perksim {
namespace {

/// A whole percentage a fifth below the lowest of the matching rates, if that is above 0.
void suggest_lower_bound(const std::string& pattern, const Design& design,
                         const Measurements& measured, std::vector<std::string>& suggestions) {
  std::optional<double> lowest;
  for (const Metric* metric :
       metrics_under({.pattern = pattern, .relation = Relation::at_least}, design, measured)) {
    lowest = std::min(lowest.value_or(1), metric->low);
  }
  const double percent = std::floor(lowest.value_or(0) * 80);
  if (percent > 0) suggestions.push_back(fmt::format("{} >= {}%", pattern, percent));
}

void suggest_drought_bounds(const Design& design, const Measurements& measured,
                            std::vector<std::string>& suggestions) {
  const bool by_gap = gap_differs(measured);
  const Metric* worst = measured.find(by_gap ? metrics::rare_gap_p99 : metrics::rare_streak_p99);
  if (worst == nullptr) return;
  suggestions.push_back(fmt::format("{} <= {}", worst->name(), worst->value + 2));
  // A bound of a whole run's length can never fail, but one on the average still can.
  const auto choices = static_cast<double>(most_choices(design));
  if (!by_gap || worst->value + 2 < choices) return;
  const Metric& mean = *measured.find(metrics::rare_gap_mean);
  const double bound = std::ceil(mean.high) + 1;
  if (bound < choices) suggestions.push_back(fmt::format("{} <= {}", mean.name(), bound));
}

}  // namespace

std::vector<std::string> suggest_expectations(const Design& design, const Measurements& measured) {
  std::vector<std::string> suggestions;
  for (const MetricId& id : std::vector<MetricId>{metrics::dead_offer_rate,
                                                  metrics::short_offer_rate, metrics::empty_rate}) {
    const std::string& name = id.name();
    const Metric* fault = measured.find(id);
    if (fault == nullptr) continue;
    const double ceiling = std::ceil(fault->high * 125);
    if (fault->value == 0) {
      suggestions.push_back(name + " == 0");
    } else if (ceiling < 100) {
      suggestions.push_back(fmt::format("{} <= {}%", name, ceiling));
    }
  }
  suggest_drought_bounds(design, measured, suggestions);
  for (const MetricDefinition* family : {&metrics::rare_offer_rate, &metrics::upgrade_seen_rate,
                                         &metrics::skill_taken_rate, &metrics::build_done_rate}) {
    suggest_lower_bound(MetricId(*family, "*").name(), design, measured, suggestions);
  }
  if (const Metric* unspent = measured.find(metrics::unspent_points_per_run)) {
    suggestions.push_back(
        fmt::format("{} <= {}", unspent->name(), std::ceil(unspent->high * 1.25) + 1));
  }
  return suggestions;
}

}  // namespace perksim
