#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/formats/diagram/diagram.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {

/// A whole design as a diagram, before anything in it is marked or left out.
struct DesignGraph {
  struct EdgeInfo {
    Place place;           ///< where the design states this edge
    bool supplies = true;  ///< its start helps to unlock its end; false for an exclusion
  };

  /// The entries come first and the builds next, as lint numbers them. The other nodes are
  /// connectors: any-ofs, tags, provided names and what is unknown or external.
  Diagram diagram;
  std::size_t first_connector = 0;
  std::vector<EdgeInfo> edge_info;               ///< one for each edge
  std::vector<std::vector<std::size_t>> inputs;  ///< by node, the edges that end there

  bool is_connector(std::size_t node) const { return node >= first_connector; }
};

/// Makes a node for each entry and build, and edges for their requirements and exclusions.
DesignGraph build_design_graph(const Design& design);

}  // namespace perksim::cli
