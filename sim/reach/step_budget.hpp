#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/reach/requirement_graph.hpp"

namespace perksim {

/// Limits the total work of a series of searches that could take exponential or quadratic time.
/// The budget grows linearly with the requirement graph. It counts steps and not time, so that a
/// search gives up at the same point on every machine.
class StepBudget {
 public:
  /// `scale` multiplies the steps that do not depend on the size of the graph, and `growth` those
  /// that do, for a search whose steps are small.
  explicit StepBudget(const RequirementGraph& graph, std::int64_t scale = 1,
                      std::int64_t growth = 1)
      : min_per_query_(64 * scale),
        max_per_query_(200'000 * scale + 8 * growth * graph.size()),
        left_(2'000'000 * scale + 32 * growth * graph.size()) {}

  /// The steps that the next search may take. It gets a few even if the budget is used up, so that
  /// hard searches do not starve the easy ones after them.
  std::int64_t allowance() const { return std::clamp(left_, min_per_query_, max_per_query_); }
  void spend(std::int64_t steps) { left_ -= steps; }

 private:
  std::int64_t min_per_query_;
  std::int64_t max_per_query_;
  std::int64_t left_;
};

}  // namespace perksim
