#pragma once

#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// The entries that a build needs or may use: those that it requires, directly or not, and those
/// that open their sources, change their weights, or give them room or points.
struct BuildNeeds {
  std::vector<bool> has_entry;
  bool has_skill = false;
};

BuildNeeds needs_of(const Design& design, const Build& build);

}  // namespace perksim
