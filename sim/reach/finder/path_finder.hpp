#pragma once

// The path search. It finds an order of picks and purchases that leads to an entry or a build,
// under every rule: any-ofs and loops, ranks, exclusions, slots, `min_spent`, windows of levels,
// and the levels that offer a card. It has three layers:
//
// - search/ has its state (partial_path.hpp), its account of exclusions and slots (occupancy.hpp),
//   that of prices and time (path_rules.hpp), and that of what changes the rules (shortages.hpp).
//   A new rule of the game goes into one of these. It can complete a path depth first
//   (backtracking.hpp), and put it in order (step_order.hpp).
// - steiner/ sees the rest of a path as a Steiner tree (relaxation.hpp), which gives a lower bound
//   and a good guess. It may leave out any rule that only makes paths harder.
// - This folder puts the two together (branch_and_bound.hpp), for callers to use.

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/reach/finder/branch_and_bound.hpp"
#include "sim/reach/search_bounds.hpp"

namespace perksim {

/// Enough for eight goals in a web of a few thousand skills, many times over: a few seconds.
inline constexpr std::int64_t default_search_steps = 300'000'000;

/// A cheapest path, and what it takes to draw others of the same cost.
struct CheapestPaths {
  Path path;
  std::vector<TiedPaths> ties;  ///< empty if there was nothing to choose
};

/// Answers path queries about one design. An answer depends only on the question and the situation,
/// and never on earlier ones.
class PathFinder {
 public:
  /// Paths begin at the start of a run, until `start_from` says otherwise.
  explicit PathFinder(const SearchBounds& bounds);
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;

  const SearchBounds& bounds() const { return rules_.bounds(); }
  void start_from(const Situation& situation);

  /// If the steps run out, the answer is the best path found by then, and is not proved.
  Path find(const PathQuery& query, std::int64_t max_steps = default_search_steps);
  CheapestPaths find_with_ties(const PathQuery& query, std::int64_t max_steps);
  /// One of the cheapest paths that were found for this query and situation. Wherever ways tie,
  /// each has the same chance.
  std::vector<PathStep> draw(const PathQuery& query, const CheapestPaths& paths, Random& random);

  /// Tries briefly for a path that costs no more than `cost`, taking options in a random order.
  std::optional<std::vector<PathStep>> try_for(const PathQuery& query, PathCost cost,
                                               Random& random);

  /// Shows `visit` what lies between the situation and a goal. The path that it gets has planned
  /// what the goal cannot do without, or nothing if that does not fit.
  void look_ahead(const PathQuery& query,
                  const std::function<void(const RemainingGraph&, const PartialPath&)>& visit);

  /// The steps that all calls have taken so far.
  std::int64_t steps() const { return rules_.steps(); }

 private:
  std::vector<PathStep> draw_from(const TiedPaths& tied, const PathQuery& query, PathCost cost,
                                  Random& random);

  PathRules rules_;
  PartialPath path_;
  OptionPicker picker_;
  Situation start_;
};

}  // namespace perksim
