#include "sim/reach/partial_plan.hpp"

#include <algorithm>

namespace perksim {

PartialPlan::PartialPlan(const PlanGraph& graph, const PlanSnapshot& snapshot)
    : graph_(graph),
      snapshot_(snapshot),
      estimates_(estimate_costs(graph, snapshot)),
      ranks_(snapshot.ranks),
      rank_caps_(snapshot.rank_caps),
      room_(snapshot.room),
      holders_(graph.design->names.size()),
      excluders_(graph.design->names.size()),
      met_(graph, ranks_) {}

bool PartialPlan::add(PlanOption option) {
  required_.clear();
  return raise(option) && add_required();
}

bool PartialPlan::add_required_by_goal() {
  required_.assign(1, graph_.goal);
  return add_required();
}

bool PartialPlan::add_greedy_plan() {
  MetNodes owned(graph_, snapshot_.ranks);
  std::vector<bool> is_seen(graph_.nodes.size());
  for (std::vector<PlanNodeIndex> wanted{graph_.goal}; !wanted.empty();) {
    const PlanNodeIndex index = wanted.back();
    wanted.pop_back();
    if (owned.is_met(index) || is_seen[index]) continue;
    is_seen[index] = true;
    const PlanGraph::Node& node = graph_.nodes[index];
    if (node.member == none) {
      const std::vector<PlanNodeIndex> parts = unmet_parts(index, owned);
      wanted.insert(wanted.end(), parts.begin(), parts.begin() + owned.missing_parts(index));
      continue;
    }
    if (!met_.is_met(index) && !raise({node.member, node.count})) return false;
    wanted.push_back(graph_.members[node.member].requirement);
  }
  return true;
}

std::vector<PlanNodeIndex> PartialPlan::unmet_parts(PlanNodeIndex group,
                                                    const MetNodes& met) const {
  std::vector<PlanNodeIndex> parts;
  for (const PlanNodeIndex part : graph_.nodes[group].parts) {
    if (!met.is_met(part) && estimates_[part].is_possible()) parts.push_back(part);
  }
  std::ranges::stable_sort(parts, {}, [&](PlanNodeIndex part) { return estimates_[part]; });
  return parts;
}

bool PartialPlan::add_required() {
  while (!required_.empty()) {
    const PlanNodeIndex index = required_.back();
    required_.pop_back();
    const PlanGraph::Node& node = graph_.nodes[index];
    ++search_steps_;
    if (met_.is_met(index)) continue;
    if (!estimates_[index].is_possible()) return false;
    if (node.member != none) {
      if (!raise({node.member, node.count})) return false;
      continue;
    }
    const std::size_t others = required_.size();
    for (const PlanNodeIndex part : node.parts) {
      if (!met_.is_met(part) && estimates_[part].is_possible()) required_.push_back(part);
    }
    search_steps_ += std::ssize(node.parts);
    const bool leaves_a_choice =
        static_cast<int>(required_.size() - others) > met_.missing_parts(index);
    if (leaves_a_choice) required_.resize(others);
  }
  return true;
}

bool PartialPlan::raise(PlanOption option) {
  const MemberIndex member = option.member;
  const EntryIndex entry = graph_.members[member].entry;
  const Rank before = ranks_[member];
  if (!allows(option) || (before == 0 && !has_room_for(entry))) return false;

  trail_.push_back({member, before, rank_caps_[member], cost_});
  if (before == 0) count_owner(entry, 1);
  if (before == snapshot_.ranks[member]) {
    raised_.push_back(member);
    required_.push_back(graph_.members[member].requirement);
  }
  ranks_[member] = option.rank;
  met_.set_rank(member, option.rank);
  cost_ = cost_ + plan_cost(graph_, member, before, option.rank);
  return cost_.points <= snapshot_.points;
}

void PartialPlan::forbid(PlanOption option) {
  const MemberIndex member = option.member;
  trail_.push_back({member, ranks_[member], rank_caps_[member], cost_});
  rank_caps_[member] = std::min(rank_caps_[member], option.rank - 1);
}

void PartialPlan::undo_to(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Undo& undo = trail_.back();
    if (undo.rank < ranks_[undo.member]) {
      if (undo.rank == 0) count_owner(graph_.members[undo.member].entry, -1);
      if (undo.rank == snapshot_.ranks[undo.member]) raised_.pop_back();
      ranks_[undo.member] = undo.rank;
      met_.set_rank(undo.member, undo.rank);
    }
    rank_caps_[undo.member] = undo.rank_cap;
    cost_ = undo.cost;
  }
}

bool PartialPlan::has_room_for(EntryIndex entry) const {
  const Entry& candidate = graph_.design->entries[entry];
  const auto is_excluded = [&](NameIndex name) { return excluders_[name] > 0; };
  const auto is_held = [&](const Exclusion& exclusion) { return holders_[exclusion.name] > 0; };
  return (candidate.slot == none || room_[candidate.slot] > 0) && !is_excluded(name_of(entry)) &&
         std::ranges::none_of(candidate.provides, is_excluded) &&
         std::ranges::none_of(candidate.excludes, is_held);
}

void PartialPlan::count_owner(EntryIndex entry, int change) {
  const Entry& owner = graph_.design->entries[entry];
  if (owner.slot != none) room_[owner.slot] -= change;
  holders_[entry] += change;
  for (const NameIndex name : owner.provides) holders_[name] += change;
  for (const Exclusion& exclusion : owner.excludes) excluders_[exclusion.name] += change;
}

}  // namespace perksim
