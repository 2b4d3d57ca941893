#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/reach/path.hpp"
#include "sim/reach/steiner/outside_costs.hpp"

namespace perksim {

/// A directed Steiner tree problem: to connect the root, vertex 0, to every terminal as cheaply as
/// possible. A subtree is summed up by a label of `width` numbers, each the lower the better. The
/// labels of subtrees that meet are added.
struct SteinerProblem {
  struct Terminal {
    std::uint32_t vertex;
    std::vector<Points> label;  ///< of the subtree that is only this terminal
    TerminalSet in_guide = 0;   ///< what it is to `is_useful`, if anything
  };

  std::size_t width = 1;
  /// By vertex, those from which an edge leads to it.
  std::vector<std::vector<std::uint32_t>> supports;
  /// Where there are too many, the last are left out.
  std::vector<Terminal> terminals;
  /// Whether a tree of use could hold a subtree. It gets the vertex that the subtree hangs from,
  /// its label, and the `in_guide` of its terminals together.
  std::function<bool(std::uint32_t, std::span<const Points>, TerminalSet)> is_useful;
  /// Adds a vertex to the label of what hangs from it, and lowers no number. Returns false if no
  /// tree of use can hold that subtree.
  std::function<bool(std::uint32_t, std::span<Points>)> extend;
  /// A number for a vertex and the label of what hangs from it, which is only passed on to its
  /// fork.
  std::function<Level(std::uint32_t, std::span<const Points>)> urgency_of;
  /// The cost of a whole tree, or `PathCost::never()`.
  std::function<PathCost(std::span<const Points>)> cost_of;
};

/// All the cheapest trees at once, as a graph without loops. To read one off, start at the root
/// fork, choose any of its ways, and go on in the same manner at each fork that the way leads to.
struct SteinerTrees {
  /// It leads to no fork at a terminal, to one along an edge, and to two where a tree branches.
  struct Way {
    std::uint32_t first = none;
    std::uint32_t second = none;
  };
  struct Fork {
    std::uint32_t vertex = 0;
    Level urgency = 0;
    std::vector<Way> ways;
  };

  /// A lower bound if terminals were left out. `never()` if there is no tree, and then no fork.
  PathCost cost = PathCost::never();
  std::vector<Fork> forks;
  std::uint32_t root = none;  ///< the fork to start at; `none` if the steps ran out
  std::int64_t steps = 0;
};

/// Dreyfus and Wagner's dynamic programme over the subsets of the terminals, in the form of
/// Erickson, Monma and Veinott: for each subset, merge pairs of smaller ones at each vertex, and
/// then run Dijkstra's algorithm toward the root. It keeps each label that no other beats in all
/// its numbers. For k terminals among n vertices it takes about 3^k n steps. Parts of the graph
/// that meet only at the root are solved apart, so k counts within each of them.
SteinerTrees cheapest_steiner_trees(const SteinerProblem& problem, std::int64_t max_steps);

}  // namespace perksim
