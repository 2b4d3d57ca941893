#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>

#include "cli/views/common/measured_scenario.hpp"
#include "cli/views/graph/design_graph.hpp"
#include "sim/base/finding.hpp"

// Marks lint's findings, simulated rates and the cheapest path on a design's graph. Each colour
// comes with words that say the same.

namespace perksim::cli {

/// Marks errors in red, warnings in amber, and what they block in grey.
void mark_findings(DesignGraph& graph, const Design& design, std::span<const Finding> findings);
/// Marks how often each entry is taken and each build done.
void mark_rates(DesignGraph& graph, const MeasuredScenario& played);

struct FocusPath {
  std::set<std::size_t> nodes;  ///< the goal too
  std::string cost;             ///< a sentence
};

/// Marks and numbers the steps of the cheapest path to an entry or a build.
FocusPath mark_cheapest_path(DesignGraph& graph, const Design& design, std::size_t goal);

}  // namespace perksim::cli
