#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "sim/reach/search/partial_path.hpp"

// Quick lower bounds on the cost of completing a PartialPath, from what is planned alone.

namespace perksim {

/// The waiting entries that cannot be taken before some points are spent in a scope, with the most
/// such points: their own `min_spent`, or that of something that has to come before them.
std::unordered_map<EntryIndex, Points> held_by_min_spent(const PartialPath& path, ScopeIndex scope);

/// For each of those thresholds, the least that a complete path has to spend in the scope. Skills
/// that it holds back do not count toward it, so they come on top.
std::map<Points, Points> floors_by_threshold(const PartialPath& path, ScopeIndex scope);

/// The highest such floor of each scope that has one.
struct SpendingFloor {
  ScopeIndex scope;
  Points points;
};
std::vector<SpendingFloor> spending_floors(const PartialPath& path);

/// No completion of the path has fewer picks, and none has fewer points. `PathCost::never()` if
/// that is over the path's limit.
PathCost quick_lower_bound(const PartialPath& path);

}  // namespace perksim
