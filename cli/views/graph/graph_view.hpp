#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/formats/diagram/diagram.hpp"
#include "cli/views/common/measured_scenario.hpp"
#include "sim/base/finding.hpp"

namespace perksim::cli {

struct GraphViewOptions {
  std::span<const Finding> findings;
  const MeasuredScenario* played = nullptr;  ///< for how often each entry is taken
  std::optional<std::string> focus;          ///< the id of an entry or a build
  bool all = false;                          ///< also the upgrades that are tied to nothing
};

/// The tree and the pool's requirements. Throws an Error for a focus that does not exist.
Diagram design_diagram(const Design& design, const GraphViewOptions& options);

}  // namespace perksim::cli
