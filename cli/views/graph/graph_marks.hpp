#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>

#include "cli/views/common/measured_scenario.hpp"
#include "cli/views/graph/design_graph.hpp"
#include "sim/base/finding.hpp"

// What is painted onto a design's graph. Each colour comes with words that say the same.

namespace perksim::cli {

/// Errors in red, warnings in amber, and what they close off in grey.
void mark_findings(DesignGraph& graph, const Design& design, std::span<const Finding> findings);
/// How often each entry is taken and each build done.
void mark_rates(DesignGraph& graph, const MeasuredScenario& played);

struct FocusPath {
  std::set<std::size_t> nodes;  ///< the goal too
  std::string cost;             ///< a sentence
};

/// The cheapest way to an entry or a build, step by step.
FocusPath mark_cheapest_path(DesignGraph& graph, const Design& design, std::size_t goal);

}  // namespace perksim::cli
