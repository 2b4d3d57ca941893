#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "sim/reach/search/backtracking.hpp"
#include "sim/reach/steiner/random_tree.hpp"

namespace perksim {

/// A choice by which the search divides the paths: those with a step, or those without.
struct Decision {
  PathStep step;
  bool is_added = false;

  bool operator==(const Decision&) const = default;
};

/// Paths that all have the least cost: those that follow from some decisions, and from one of the
/// relaxation's trees then.
struct TiedPaths {
  std::vector<Decision> decisions;
  Relaxation relaxation;
  std::vector<PathStep> example;
  double weight = 1;  ///< its chance against the other sets
};

/// One search for the answer to a query. Backtracking goes first, for a few steps. If that leaves
/// the matter open, a best-first branch and bound takes over from the best path so far. At each
/// node it solves the Relaxation, tries to make a path of one of its trees, and branches on what is
/// wrong with that tree. A web without conflicts therefore needs one node.
class BranchAndBound {
 public:
  /// The path must have its situation loaded, and its rules the query and the steps.
  BranchAndBound(PartialPath& path, OptionPicker& picker)
      : path_(path), picker_(picker), rules_(path.rules()) {}

  /// With `ties`, it goes on for a while to collect the other paths of the least cost.
  Path run(std::vector<TiedPaths>* ties = nullptr);

  /// Draws a path of the given cost from a set of ties. Nothing comes of it if a few tries fail.
  std::optional<std::vector<PathStep>> draw(const TiedPaths& tied, PathCost cost, Random& random);

 private:
  struct Node {
    PathCost bound;
    std::vector<Decision> decisions;
    std::uint64_t number = 0;
    Points slack = 0;  ///< how many points above the bound its next relaxation looks
  };

  bool is_worth_trying(PathCost bound) const;
  bool is_worth_expanding(PathCost bound) const;
  NextMove keep_if_in_time(std::int64_t max_steps = 2'000);
  bool settle_by_backtracking();
  void search_best_first();
  bool apply(const std::vector<Decision>& decisions);
  std::optional<Relaxation> relax_node(Node& node);
  void expand(Node node);
  bool complete(PathCost cost);
  void complete_at_any_cost();
  void dive(PathCost ceiling);
  const Guide* guide() const { return guide_ ? &*guide_ : nullptr; }
  void branch(const Node& node, const TreeFlaws& flaws);
  void push(Node node);
  void push_child(const Node& parent, Decision decision);

  PartialPath& path_;
  OptionPicker& picker_;
  const PathRules& rules_;
  Path best_;
  std::vector<PathStep> latest_steps_;  ///< of the last complete path that was in time
  std::vector<TiedPaths>* ties_ = nullptr;
  std::int64_t last_step_for_ties_ = 0;
  std::optional<Guide> guide_;
  TrackedLimits tracked_;
  bool has_unknown_order_ = false;  ///< a complete path was skipped that might have fitted
  PathCost least_unknown_ = PathCost::never();  ///< the cheapest such path that no node covers
  bool has_new_deadline_ = false;
  bool tracks_deadlines_ = false;
  bool has_dived_ = false;
  std::vector<Node> queue_;  ///< a heap
  std::set<std::vector<std::uint64_t>> seen_;
  std::uint64_t nodes_ = 0;
  std::uint64_t expansions_ = 0;
  Random* drawing_ = nullptr;  ///< the caller's, during a draw
  Random random_;              ///< has a fixed seed, so a search always takes the same course
};

}  // namespace perksim
