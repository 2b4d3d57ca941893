#include "sim/reach/plan_draft.hpp"

#include <algorithm>

namespace perksim {

PlanDraft::PlanDraft(const PlanGraph& graph, const PlanPosition& position)
    : graph_(graph),
      position_(position),
      estimates_(estimate_costs(graph, position)),
      ranks_(position.ranks),
      ceilings_(position.ceilings),
      room_(position.room),
      holders_(graph.design->names.size()),
      objectors_(graph.design->names.size()),
      tally_(graph) {
  tally_.reset(ranks_);
}

bool PlanDraft::add(PlanOption option) {
  pending_.clear();
  return raise(option) && add_pending_needs();
}

bool PlanDraft::add_needs_of_goal() {
  pending_.assign(1, graph_.goal);
  return add_pending_needs();
}

bool PlanDraft::add_likeliest_way() {
  NodeTally owned(graph_);
  owned.reset(position_.ranks);
  std::vector<bool> is_seen(graph_.nodes.size());
  for (std::vector<NodeIndex> wanted{graph_.goal}; !wanted.empty();) {
    const NodeIndex index = wanted.back();
    wanted.pop_back();
    if (owned.holds(index) || is_seen[index]) continue;
    is_seen[index] = true;
    const PlanGraph::Node& node = graph_.nodes[index];
    if (node.member == none) {
      const std::vector<NodeIndex> parts = open_parts(index, owned);
      wanted.insert(wanted.end(), parts.begin(), parts.begin() + owned.lacking(index));
      continue;
    }
    if (!tally_.holds(index) && !raise({node.member, node.count})) return false;
    wanted.push_back(graph_.members[node.member].requirement);
  }
  return true;
}

std::vector<NodeIndex> PlanDraft::open_parts(NodeIndex group, const NodeTally& tally) const {
  std::vector<NodeIndex> parts;
  for (const NodeIndex part : graph_.nodes[group].parts) {
    if (!tally.holds(part) && estimates_[part].is_possible()) parts.push_back(part);
  }
  std::ranges::stable_sort(parts, {}, [&](NodeIndex part) { return estimates_[part]; });
  return parts;
}

bool PlanDraft::add_pending_needs() {
  while (!pending_.empty()) {
    const NodeIndex index = pending_.back();
    pending_.pop_back();
    const PlanGraph::Node& node = graph_.nodes[index];
    ++work_;
    if (tally_.holds(index)) continue;
    if (!estimates_[index].is_possible()) return false;
    if (node.member != none) {
      if (!raise({node.member, node.count})) return false;
      continue;
    }
    const std::size_t others = pending_.size();
    for (const NodeIndex part : node.parts) {
      if (!tally_.holds(part) && estimates_[part].is_possible()) pending_.push_back(part);
    }
    work_ += std::ssize(node.parts);
    const bool leaves_a_choice = static_cast<int>(pending_.size() - others) > tally_.lacking(index);
    if (leaves_a_choice) pending_.resize(others);
  }
  return true;
}

bool PlanDraft::raise(PlanOption option) {
  const MemberIndex member = option.member;
  const EntryIndex entry = graph_.members[member].entry;
  const Rank before = ranks_[member];
  if (!allows(option) || (before == 0 && !has_place_for(entry))) return false;

  trail_.push_back({member, before, ceilings_[member], cost_});
  if (before == 0) count_owner(entry, 1);
  if (before == position_.ranks[member]) {
    raised_.push_back(member);
    pending_.push_back(graph_.members[member].requirement);
  }
  ranks_[member] = option.rank;
  tally_.set_rank(member, option.rank);
  cost_ = cost_ + plan_cost(graph_, member, before, option.rank);
  return cost_.points <= position_.points;
}

void PlanDraft::forbid(PlanOption option) {
  const MemberIndex member = option.member;
  trail_.push_back({member, ranks_[member], ceilings_[member], cost_});
  ceilings_[member] = std::min(ceilings_[member], option.rank - 1);
}

void PlanDraft::undo_to(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Undo& undo = trail_.back();
    if (undo.rank < ranks_[undo.member]) {
      if (undo.rank == 0) count_owner(graph_.members[undo.member].entry, -1);
      if (undo.rank == position_.ranks[undo.member]) raised_.pop_back();
      ranks_[undo.member] = undo.rank;
      tally_.set_rank(undo.member, undo.rank);
    }
    ceilings_[undo.member] = undo.ceiling;
    cost_ = undo.cost;
  }
}

bool PlanDraft::has_place_for(EntryIndex entry) const {
  const Entry& newcomer = graph_.design->entries[entry];
  const auto is_excluded = [&](NameIndex name) { return objectors_[name] > 0; };
  const auto is_held = [&](const Exclusion& exclusion) { return holders_[exclusion.name] > 0; };
  return (newcomer.slot == none || room_[newcomer.slot] > 0) && !is_excluded(entry) &&
         std::ranges::none_of(newcomer.provides, is_excluded) &&
         std::ranges::none_of(newcomer.excludes, is_held);
}

void PlanDraft::count_owner(EntryIndex entry, int change) {
  const Entry& owner = graph_.design->entries[entry];
  if (owner.slot != none) room_[owner.slot] -= change;
  holders_[entry] += change;
  for (const NameIndex name : owner.provides) holders_[name] += change;
  for (const Exclusion& exclusion : owner.excludes) objectors_[exclusion.name] += change;
}

}  // namespace perksim
