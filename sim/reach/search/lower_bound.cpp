#include "sim/reach/search/lower_bound.hpp"

#include <algorithm>
#include <utility>

#include "sim/reach/search/shortages.hpp"

namespace perksim {
namespace {

bool waits_for_points(const PartialPath& path, EntryIndex entry) {
  return path.is_waiting(entry) && path.rules().shortfall(path.taken(), entry) > 0;
}

Points floor_of(const PartialPath& path, ScopeIndex scope) {
  Points highest = 0;
  for (const auto& [threshold, floor] : floors_by_threshold(path, scope))
    highest = std::max(highest, floor);
  return highest;
}

/// What the holders cost that the most expensive of the tags still lacks.
PathCost missing_holders_cost(const PartialPath& path) {
  const PathRules& rules = path.rules();
  PathCost most;
  if (rules.design().tags.empty()) return most;
  // Needs are met latest first, so the bound loses little by looking at the latest few alone.
  int looks_left = 8;
  for (const auto* need = path.unmet_need_before(nullptr); need != nullptr && looks_left-- > 0;
       need = path.unmet_need_before(need)) {
    const Requirement& leaf = *rules.graph()[need->part].part;
    if (leaf.kind != Requirement::Kind::tag) continue;
    const std::int64_t missing = leaf.count - path.planned_with_tag(leaf.tag());
    const PathCost each = rules.bounds().of_tag(leaf.tag()).min_cost_each;
    if (rules.query().aim != Aim::fewest_points)
      most.picks = std::max(most.picks, missing * each.picks);
    most.points = std::max(most.points, missing * each.points);
  }
  return most;
}

}  // namespace

std::unordered_map<EntryIndex, Points> held_by_min_spent(const PartialPath& path,
                                                         ScopeIndex scope) {
  const PathRules& rules = path.rules();
  std::unordered_map<EntryIndex, Points> held;
  for (const EntryIndex entry : path.raised()) {
    if (waits_for_points(path, entry) && scope_of(rules.entry(entry)) == scope)
      held[entry] = rules.min_spent(entry);
  }
  // Precedences were found from the goal down, so one pass up covers any tree. More passes only
  // tighten the bound where paths meet again.
  const auto precedences = path.precedences();
  bool has_changed = true;
  for (int pass = 0; pass < 4 && std::exchange(has_changed, false); ++pass) {
    for (std::size_t i = precedences.size(); i-- > 0;) {
      const PartialPath::Precedence& each = precedences[i];
      const auto earlier = held.find(each.earlier.entry);
      if (earlier == held.end() || each.earlier.rank <= path.taken().rank(earlier->first)) continue;
      const Points threshold = earlier->second;
      Points& later = held[each.later];
      has_changed = has_changed || later < threshold;
      later = std::max(later, threshold);
    }
    rules.count_steps(std::ssize(precedences));
  }
  rules.count_steps(std::ssize(path.raised()) + 8 * std::ssize(held));
  return held;
}

std::map<Points, Points> floors_by_threshold(const PartialPath& path, ScopeIndex scope) {
  std::map<Points, Points> floors;
  for (const auto& [entry, threshold] : held_by_min_spent(path, scope)) {
    const bool counts = is_in_scope(path.rules().entry(entry), scope);
    floors[threshold] += counts ? path.waiting_price(entry).points : 0;
  }
  Points held = 0;  // by a threshold or a higher one
  for (const auto& [threshold, price] : floors) held += price;
  for (auto& [threshold, floor] : floors) held -= std::exchange(floor, threshold + held);
  return floors;
}

std::vector<SpendingFloor> spending_floors(const PartialPath& path) {
  std::vector<SpendingFloor> floors;
  if (path.rules().graph().min_spent_nodes().empty() || path.rules().query().ignores_min_spent)
    return floors;
  path.rules().count_steps(std::ssize(path.raised()));
  for (const EntryIndex entry : path.raised()) {
    if (!waits_for_points(path, entry)) continue;
    const ScopeIndex scope = scope_of(path.rules().entry(entry));
    if (std::ranges::count(floors, scope, &SpendingFloor::scope) == 0)
      floors.push_back({scope, floor_of(path, scope)});
  }
  return floors;
}

PathCost quick_lower_bound(const PartialPath& path) {
  Points in_branches = 0;
  Points in_tree = 0;
  for (const SpendingFloor& floor : spending_floors(path)) {
    const Points missing = std::max<Points>(0, floor.points - path.planned_in(floor.scope));
    (floor.scope == whole_tree ? in_tree : in_branches) += missing;
  }
  PathCost more = missing_holders_cost(path);
  more.points = std::max({more.points, in_branches, in_tree});
  const PathCost bound = Funds(path).tighten(path.totals().cost + more);
  const bool fits = bound.picks <= path.limit().picks && bound.points <= path.limit().points;
  return fits ? bound : PathCost::never();
}

}  // namespace perksim
