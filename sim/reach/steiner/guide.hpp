#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/reach/path.hpp"
#include "sim/reach/steiner/outside_costs.hpp"

namespace perksim {

/// Lower bounds on the points of complete paths, worked out once at the root of a search. They hold
/// at all its nodes, whose relaxations can then skip nearly all of their table.
class Guide {
 public:
  /// `steps` are by vertex, and `terminals` by need of the root. `planned` is the root's points.
  Guide(OutsideCosts costs, const std::vector<PathStep>& steps, std::vector<TerminalSet> terminals,
        Points planned)
      : costs_(std::move(costs)), terminals_(std::move(terminals)), planned_(planned) {
    for (std::uint32_t vertex = 0; vertex < steps.size(); ++vertex) {
      if (steps[vertex].entry != none) vertices_.emplace(key_of(steps[vertex]), vertex);
    }
  }

  /// `none` for a step that the guide knows nothing of.
  std::uint32_t vertex_of(PathStep step) const {
    const auto found = vertices_.find(key_of(step));
    return found == vertices_.end() ? std::uint32_t{none} : found->second;
  }
  /// For a need by its position in the path's list; empty for one that has arisen since the root.
  TerminalSet terminal_of(std::size_t need) const {
    return need < terminals_.size() ? terminals_[need] : 0;
  }
  /// The fewest points of a path, beside those of a subtree that hangs from the vertex.
  Points points_beside(TerminalSet below, std::uint32_t vertex) const {
    return vertex == none ? 0 : planned_ + costs_.beside(below, vertex);
  }
  Points least_points() const { return points_beside(0, 0); }

 private:
  OutsideCosts costs_;
  std::unordered_map<std::uint64_t, std::uint32_t> vertices_;
  std::vector<TerminalSet> terminals_;
  Points planned_;
};

}  // namespace perksim
