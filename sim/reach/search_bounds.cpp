#include "sim/reach/search_bounds.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "sim/design/names.hpp"

namespace perksim {
namespace {

/// Dijkstra's algorithm in one measure. `cost_after` gives a goal's cost from that of the most
/// expensive thing that it needs. The costs of several prerequisites cannot be added, because they
/// may share a path. An unlimited cost keeps a goal closed.
template <class CostAfter>
std::vector<Points> costs_of_chains(const OptimisticModel& model, Reachability& reach,
                                    CostAfter cost_after) {
  std::vector<Points> costs(model.goal_count(), PathCost::unlimited);
  Points settled = 0;
  reach.propagate_best_first(
      [&](GoalIndex goal) { return costs[goal] = cost_after(goal, settled); },
      [&](GoalIndex goal) {
        settled = costs[goal];
        return model.can_be_offered(goal) && settled < PathCost::unlimited;
      });
  return costs;
}

std::vector<Points> rounded_min_spent(const Design& design) {
  std::vector<Points> rounded(design.entry_count());
  std::vector<Points> units(scope_count(design));
  for (const Entry& entry : design.entries) {
    if (!entry.is_skill) continue;
    if (entry.damaged) return rounded;
    for (const Points cost : entry.costs)
      for_each_scope(entry, [&](ScopeIndex scope) {
        units[scope] = std::gcd(units[scope], std::max<Points>(0, cost));
      });
  }
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    const Points unit = std::max<Points>(units[scope_of(design.entries[skill])], 1);
    rounded[skill] = (design.entries[skill].min_spent + unit - 1) / unit * unit;
  }
  return rounded;
}

std::vector<bool> entries_that_can_conflict(const OptimisticModel& model) {
  const Design& design = model.design();
  const std::vector<bool> is_excluded = excluded_entries(design);
  std::vector<bool> can_conflict;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    can_conflict.push_back(is_excluded[index] || entry.slot != none || !entry.excludes.empty() ||
                           !entry.replaces.empty() ||
                           !model.enablers().replacers_of(index).empty());
  }
  return can_conflict;
}

/// An upper bound on the holders of a tag that can enter a slot in one run. Beside those that fill
/// it in the end there are the replaced ones, which still count as owned. They are no more than the
/// holders that can be replaced, nor than the places that are freed for holders.
std::int64_t most_holders_in(const OptimisticModel& model, SlotIndex slot, const Tag& tag) {
  const Design& design = model.design();
  const Enablers& enablers = model.enablers();
  const std::int64_t capacity = design.slots[slot].capacity;
  if (enablers.room_makers(slot).empty()) return capacity;
  std::int64_t given = 0;
  std::int64_t freed = 0;
  for (const EntryIndex maker : enablers.room_makers(slot)) {
    const Entry& entry = design.entries[maker];
    given = std::min<std::int64_t>(limits::entries,
                                   given + places_given(entry, slot) * model.max_rank(maker));
    const bool takes_one = entry.slot == slot && !std::ranges::binary_search(tag.holders, maker);
    freed += std::max(0, replaced_in(design, entry, slot) - (takes_one ? 1 : 0));
  }
  const std::int64_t replaceable = std::ranges::count_if(tag.holders, [&](EntryIndex holder) {
    return design.entries[holder].slot == slot && !enablers.replacers_of(holder).empty();
  });
  const std::int64_t at_start = std::ranges::count_if(
      design.start, [&](StartingRank owned) { return design.entries[owned.entry].slot == slot; });
  return given + std::min(capacity + freed, std::max(capacity, at_start) + replaceable);
}

}  // namespace

SearchBounds::SearchBounds(const OptimisticModel& model, const RequirementGraph& graph,
                           std::vector<std::int64_t> pick_prices)
    : model_(model),
      graph_(graph),
      pick_prices_(std::move(pick_prices)),
      min_spent_(rounded_min_spent(model.design())),
      can_conflict_(entries_that_can_conflict(model)),
      sorted_parts_(graph.size()) {
  const Design& design = model.design();
  find_lower_bounds();
  sort_entries();
  for (const Name& name : design.names) name_holders_.push_back(cheapest_first(name.holders));
  for (const Tag& tag : design.tags) {
    tag_holders_.push_back(cheapest_first(tag.holders));
    tags_.push_back(bounds_of(tag));
  }
  for (GoalIndex goal = 0; goal < model.goal_count(); ++goal)
    sort_parts(graph.requirement_node(goal));
  list_fillers();
}

std::span<const std::uint32_t> SearchBounds::options(NodeIndex part) const {
  const RequirementGraph::Node& node = graph_[part];
  switch (node.part->kind) {
    case Requirement::Kind::group:
      return std::span(sorted_parts_).subspan(node.first_part, node.part->parts.size());
    case Requirement::Kind::name: return name_holders_[node.part->target];
    case Requirement::Kind::tag: return tag_holders_[node.part->target];
    default: return {};
  }
}

PathCost SearchBounds::first_rank_cost(GoalIndex goal) const {
  if (model_.is_build(goal)) return {};
  const EntryIndex entry{goal};
  if (model_.starting_rank(entry) >= model_.max_rank(entry)) return {};
  if (!model_.design().entries[entry].is_skill) return {pick_price(entry), 0};
  return {0, model_.price(entry, model_.starting_rank(entry) + 1)};
}

void SearchBounds::find_lower_bounds() {
  const auto points_after = [&](GoalIndex goal, Points needs) {
    return std::max(needs, model_.min_spent(goal)) + first_rank_cost(goal).points;
  };
  Reachability reach = optimistic_reachability(graph_);
  points_in_time_ = points_ = costs_of_chains(model_, reach, points_after);
  is_reachable_.resize(graph_.size());
  for (NodeIndex node = 0; node < graph_.size(); ++node)
    is_reachable_[node] = reach.is_reached(node);

  const Design& design = model_.design();
  if (std::ranges::any_of(design.entries,
                          [](const Entry& entry) { return entry.until_level != no_limit; })) {
    // The points that reach a `min_spent` need not come from one chain.
    reach = ignoring_min_spent(graph_);
    points_in_time_ = costs_of_chains(model_, reach, [&](GoalIndex goal, Points needs) {
      const Points points = points_after(goal, needs);
      const Level until = model_.until_level(goal);
      const bool is_late =
          until != no_limit && points > design.points_per_level * until + model_.payouts_by(until);
      return is_late ? PathCost::unlimited : points;
    });
    for (GoalIndex goal = 0; goal < points_.size(); ++goal)
      points_in_time_[goal] = std::max(points_in_time_[goal], points_[goal]);
  }
  reach = ignoring_min_spent(graph_);
  picks_ = costs_of_chains(model_, reach, [&](GoalIndex goal, Points needs) {
    return needs + first_rank_cost(goal).picks;
  });
}

void SearchBounds::sort_entries() {
  Reachability reach = ignoring_min_spent(graph_);
  const auto depths =
      costs_of_chains(model_, reach, [](GoalIndex /*goal*/, Points needs) { return needs + 1; });
  const Design& design = model_.design();
  std::vector<EntryIndex> entries(design.entry_count());
  std::iota(entries.begin(), entries.end(), EntryIndex{0});
  std::ranges::sort(entries, {}, [&](EntryIndex entry) {
    return std::tuple(picks_[entry] + points_in_time_[entry], points_[entry], depths[entry],
                      std::string_view(design.entries[entry].id), entry);
  });
  positions_.resize(entries.size());
  for (std::uint32_t position = 0; position < entries.size(); ++position)
    positions_[entries[position]] = position;
}

std::vector<std::uint32_t> SearchBounds::cheapest_first(std::span<const EntryIndex> entries) const {
  std::vector<std::uint32_t> sorted(entries.begin(), entries.end());
  std::ranges::sort(sorted, {}, [&](std::uint32_t entry) { return positions_[entry]; });
  return sorted;
}

/// Sorts the parts of every group at or below a node. Returns the position of the most expensive
/// entry that the node's cheapest options need.
std::uint32_t SearchBounds::sort_parts(NodeIndex node) {
  const RequirementGraph::Node& found = graph_[node];
  if (found.first_part == none) {
    const auto holders = options(node);
    const std::size_t needed =
        found.part->kind == Requirement::Kind::tag ? std::max(found.part->count, 1) : 1;
    return needed <= holders.size() ? positions_[holders[needed - 1]] : 0;
  }
  std::vector<std::pair<std::uint32_t, NodeIndex>> parts;
  for (NodeIndex i = 0; i < found.part->parts.size(); ++i)
    parts.emplace_back(sort_parts(found.first_part + i), found.first_part + i);
  std::ranges::sort(parts);
  const std::uint32_t position = found.threshold > 0 ? parts[found.threshold - 1].first : 0;
  if (!found.part->is_any_of() && parts.size() > 1)
    std::ranges::stable_sort(parts, {},
                             [&](const auto& part) { return is_link_of_a_web(part.second); });
  for (std::size_t i = 0; i < parts.size(); ++i)
    sorted_parts_[found.first_part + i] = parts[i].second;
  return position;
}

/// Whether a part is an any-of with an option that lies farther out than its owner.
bool SearchBounds::is_link_of_a_web(NodeIndex part) const {
  const RequirementGraph::Node& node = graph_[part];
  if (!node.part->is_any_of() || model_.is_build(node.owner)) return false;
  return std::ranges::any_of(node.part->parts, [&](const Requirement& option) {
    return option.kind == Requirement::Kind::name && option.target < positions_.size() &&
           model_.design().entries[option.target].is_skill &&
           positions_[option.target] > positions_[node.owner];
  });
}

SearchBounds::TagBounds SearchBounds::bounds_of(const Tag& tag) const {
  const Design& design = model_.design();
  TagBounds result{{unlimited_points, unlimited_points}};
  std::map<SlotIndex, std::int64_t> places_left;
  const auto takes_a_place = [&](SlotIndex slot) {
    const auto [places, is_new] = places_left.try_emplace(slot);
    if (is_new) places->second = most_holders_in(model_, slot, tag);
    return places->second-- > 0;
  };
  for (const EntryIndex holder : tag.holders) {
    const SlotIndex slot = design.entries[holder].slot;
    const bool is_started = model_.starting_rank(holder) > 0;
    const bool is_limited = slot != none && !is_started && !model_.rules_damaged();
    if (is_limited && !takes_a_place(slot)) {
      result.overflowing = holder;
    } else {
      ++result.max_owned;
    }
    if (is_started) continue;
    const PathCost first = first_rank_cost(holder);
    result.min_cost_each = {std::min(result.min_cost_each.picks, first.picks),
                            std::min(result.min_cost_each.points, first.points)};
  }
  return result;
}

void SearchBounds::list_fillers() {
  const Design& design = model_.design();
  fillers_.resize(scope_count(design));
  if (graph_.min_spent_nodes().empty()) return;
  std::vector<EntryIndex> skills(design.skill_count());
  std::iota(skills.begin(), skills.end(), design.upgrade_count);
  std::ranges::sort(skills, {}, [&](EntryIndex skill) {
    return std::pair(model_.min_spent(skill), positions_[skill]);
  });
  for (const EntryIndex skill : skills) {
    const Entry& entry = design.entries[skill];
    if (model_.price(skill, entry.max_rank) == 0) continue;
    for_each_scope(entry, [&](ScopeIndex scope) { fillers_[scope].push_back(skill); });
  }
}

}  // namespace perksim
