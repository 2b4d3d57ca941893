#include "sim/reach/feasibility_bounds.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace perksim {
namespace {

Resources first_rank_cost(const OptimisticModel& model, GoalIndex goal) {
  if (model.is_build(goal)) return {};
  const EntryIndex entry{goal};
  if (model.starting_rank(entry) >= model.max_rank(entry)) return {};
  if (!model.design().entries[entry].is_skill) return {0, 1};
  return {model.price(entry, model.starting_rank(entry) + 1), 0};
}

/// Fills in one measure of `lower_bounds` with Dijkstra's algorithm. A goal costs its own first
/// rank plus the most expensive thing that it needs. The costs of several prerequisites cannot be
/// added, because they may share a path.
Reachability find_lower_bounds(const OptimisticModel& model, const RequirementGraph& graph,
                               Points Resources::*measure, std::vector<Resources>& lower_bounds) {
  Reachability reach = optimistic_reachability(graph);
  Points settled_cost = 0;
  const auto cost = [&](GoalIndex goal) {
    const Resources min_spent{model.min_spent(goal), 0};
    return lower_bounds[goal].*measure =
               std::max(settled_cost, min_spent.*measure) + first_rank_cost(model, goal).*measure;
  };
  reach.propagate_best_first(cost, [&](GoalIndex goal) {
    settled_cost = lower_bounds[goal].*measure;
    return model.can_be_offered(goal);
  });
  return reach;
}

std::vector<EntryIndex> cheapest_first(const FeasibilityBounds& bounds,
                                       std::vector<EntryIndex> entries) {
  std::erase_if(entries, [&](EntryIndex entry) { return !bounds.reachable.is_reached(entry); });
  std::ranges::sort(entries, {}, [&](EntryIndex entry) { return bounds.reachable.order(entry); });
  return entries;
}

FeasibilityBounds::TagBounds tag_bounds_of(const FeasibilityBounds& bounds, const Tag& tag) {
  const Design& design = bounds.model.design();
  FeasibilityBounds::TagBounds result{cheapest_first(bounds, tag.holders), {unlimited_points, 1}};
  std::map<SlotIndex, int> in_slot;
  for (const EntryIndex holder : tag.holders) {
    const SlotIndex slot = design.entries[holder].slot;
    const bool is_started = bounds.model.starting_rank(holder) > 0;
    const bool is_limited = slot != none && !is_started && !bounds.model.rules_damaged();
    if (is_limited && ++in_slot[slot] > design.slots[slot].capacity) {
      result.overflowing = holder;
    } else {
      ++result.max_owned;
    }
    if (is_started) continue;
    const Resources first = first_rank_cost(bounds.model, holder);
    result.min_cost_each = {std::min(result.min_cost_each.points, first.points),
                            std::min(result.min_cost_each.picks, first.picks)};
  }
  return result;
}

std::vector<std::vector<FeasibilityBounds::Filler>> fillers_by_scope(
    const FeasibilityBounds& bounds) {
  const Design& design = bounds.model.design();
  std::vector<std::vector<FeasibilityBounds::Filler>> fillers(scope_count(design));
  std::vector<EntryIndex> skills(design.skill_count());
  std::iota(skills.begin(), skills.end(), design.upgrade_count);
  for (const EntryIndex skill : cheapest_first(bounds, skills)) {
    const Entry& entry = design.entries[skill];
    const FeasibilityBounds::Filler filler{skill, bounds.model.price(skill, entry.max_rank)};
    if (filler.points_from_here == 0) continue;
    for_each_scope(entry, [&](ScopeIndex scope) { fillers[scope].push_back(filler); });
  }
  for (auto& list : fillers) {
    for (std::size_t i = list.size(); i-- > 1;)
      list[i - 1].points_from_here += list[i].points_from_here;
  }
  return fillers;
}

}  // namespace

FeasibilityBounds::FeasibilityBounds(const OptimisticModel& design_model,
                                     const RequirementGraph& requirements)
    : model(design_model),
      graph(requirements),
      reachable(graph),
      lower_bounds(model.goal_count()),
      sorted_parts(graph.size()) {
  find_lower_bounds(model, graph, &Resources::picks, lower_bounds);
  reachable = find_lower_bounds(model, graph, &Resources::points, lower_bounds);

  std::iota(sorted_parts.begin(), sorted_parts.end(), NodeIndex{0});
  for (NodeIndex node = 0; node < graph.size(); ++node) {
    if (graph[node].first_part == none || !graph[node].part->is_any_of()) continue;
    const auto first = sorted_parts.begin() + graph[node].first_part;
    std::stable_sort(
        first, first + std::ssize(graph[node].part->parts),
        [&](NodeIndex a, NodeIndex b) { return reachable.order(a) < reachable.order(b); });
  }
  for (const Name& name : model.design().names)
    holders.push_back(cheapest_first(*this, name.holders));
  for (const Tag& tag : model.design().tags) tags.push_back(tag_bounds_of(*this, tag));
  fillers = fillers_by_scope(*this);
}

}  // namespace perksim
