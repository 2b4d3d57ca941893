#pragma once

#include <cstdint>

#include "sim/reach/finder/path_finder.hpp"
#include "sim/reach/step_budget.hpp"

namespace perksim {

/// Answers a long series of queries from the start of a run, within one StepBudget. It gives the
/// path search a warm start: it keeps the last path that it found, and first tries to extend that.
/// Asking about each entry of a tree, from the root down, then costs a few steps an entry however
/// deep the tree is. So the queries of one series must differ only in what they ask for.
class WarmPathFinder {
 public:
  explicit WarmPathFinder(const SearchBounds& bounds);
  WarmPathFinder(const WarmPathFinder&) = delete;
  WarmPathFinder& operator=(const WarmPathFinder&) = delete;

  /// Whether there is any path. The answer may have no steps, and its cost is only an upper bound.
  Path find_any(PathQuery query);
  /// A search with no warm start, for any aim and pace.
  Path find_afresh(const PathQuery& query);

 private:
  bool extend_kept_path(std::int64_t max_steps);
  void keep(std::span<const PathStep> steps);
  void drop_latest(std::int64_t steps);
  Path find_afresh(const PathQuery& query, std::int64_t max_steps);
  std::int64_t allowance_for(const PathQuery& query) const;
  bool is_for_a_build(const PathQuery& query) const {
    return rules_.model().is_build(query.goal) && query.extra_part == none;
  }

  StepBudget budget_;
  std::int64_t steps_for_builds_ = 2 * default_search_steps;
  PathFinder cold_;
  PathRules rules_;
  PartialPath kept_;
  OptionPicker picker_;
  std::vector<PartialPath::Mark> marks_;  ///< before each step of the kept path
};

}  // namespace perksim
