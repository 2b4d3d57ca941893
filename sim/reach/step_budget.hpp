#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/reach/requirement_graph.hpp"

namespace perksim {

/// The steps that one family of searches may take. They grow in step with the design and are
/// counted, not timed, so that findings are the same on every machine.
class StepBudget {
 public:
  explicit StepBudget(const RequirementGraph& graph)
      : max_per_query_(200'000 + 8 * std::int64_t{graph.size()}),
        left_(2'000'000 + 32 * std::int64_t{graph.size()}) {}

  /// For the next question. Some are always granted, so that hard ones do not starve easy ones.
  std::int64_t allowance() const { return std::clamp<std::int64_t>(left_, 64, max_per_query_); }
  void spend(std::int64_t steps) { left_ -= steps; }

 private:
  std::int64_t max_per_query_;
  std::int64_t left_;
};

}  // namespace perksim
