#pragma once

#include <cstddef>
#include <vector>

#include "sim/lint/rule_bounds.hpp"

namespace perksim {

/// For each place of a source's recipe, how many of its filters a hand can come to. A list stops at
/// a filter that has a candidate in every hand of every run. A place with odds has no order, so all
/// its filters count. `is_independent` is what `independent_entries` returned.
std::vector<std::size_t> count_filters_in_reach(const OptimisticModel& model,
                                                const RuleBounds& bounds, SourceIndex source,
                                                const std::vector<bool>& is_independent);

}  // namespace perksim
