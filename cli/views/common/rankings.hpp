#pragma once

#include <vector>

#include "cli/views/common/measured_scenario.hpp"

// Ranks a scenario's upgrades, skills and builds. Tables and sentences use the same ranking, so
// they agree on which comes first. Ties keep the design's order.

namespace perksim::cli {

/// An entry or a build, with the metric that it is ranked by.
template <class Item>
struct Ranked {
  const Item* item = nullptr;
  const Metric* metric = nullptr;  ///< null if it is absent

  double value() const { return metric != nullptr ? metric->value : 0; }
};

/// By their share of all cards, the most offered first.
std::vector<Ranked<Entry>> ranked_upgrades(const MeasuredScenario& scenario);
/// By the share of runs that take them, the most taken first.
std::vector<Ranked<Entry>> ranked_skills(const MeasuredScenario& scenario);
/// By the share of runs that finish them, the easiest first.
std::vector<Ranked<Build>> ranked_builds(const MeasuredScenario& scenario);

}  // namespace perksim::cli
