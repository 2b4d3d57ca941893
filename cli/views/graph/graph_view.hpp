#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/formats/diagram/diagram.hpp"
#include "cli/views/common/measured_scenario.hpp"
#include "sim/base/finding.hpp"

// The view of `graph`, which the HTML page of `run` uses too. It builds the graph of the whole
// design (design_graph.hpp), marks faults, rates and a path on it (graph_marks.hpp), and then keeps
// the nodes that are worth drawing.

namespace perksim::cli {

struct GraphViewOptions {
  std::span<const Finding> findings;
  const MeasuredScenario* played = nullptr;  ///< for how often each entry is taken
  std::optional<std::string> focus;          ///< the id of an entry or a build
  bool all = false;                          ///< also the upgrades that are tied to nothing
};

/// Draws what requires and excludes what. Throws an Error for a focus that does not exist.
Diagram design_diagram(const Design& design, const GraphViewOptions& options);

}  // namespace perksim::cli
