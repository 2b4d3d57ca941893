#include "sim/reach/plan_order.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>

namespace perksim {

PlanOrder::PlanOrder(const PlanGraph& graph, const PlanSnapshot& snapshot)
    : graph_(graph), snapshot_(snapshot), met_(graph), is_taken_(graph.members.size()) {
  met_.reset(snapshot.ranks);
}

void PlanOrder::arrange(const PartialPlan& partial) {
  for (const MemberIndex member : taken_) {
    met_.set_rank(member, snapshot_.ranks[member]);
    is_taken_[member] = false;
  }
  taken_.clear();
  spent_ = snapshot_.spent;

  std::vector<MemberIndex> ready;
  for (const MemberIndex member : partial.raised()) {
    if (met_.is_met(graph_.members[member].requirement)) ready.push_back(member);
  }
  while (take_ready(partial, ready)) continue;

  blocked_.clear();
  for (const MemberIndex member : partial.raised()) {
    if (!is_taken_[member]) blocked_.push_back(member);
  }
}

/// Takes the members whose requirement holds and all that they open, those with the lowest gates
/// and levels first, and leaves in `ready` the ones that their gate stopped. False if it took none.
bool PlanOrder::take_ready(const PartialPlan& partial, std::vector<MemberIndex>& ready) {
  using Priority = std::tuple<Points, Level, EntryIndex>;
  std::priority_queue<Priority, std::vector<Priority>, std::greater<>> queue;
  std::vector<MemberIndex> opened;
  opened.swap(ready);
  const std::size_t taken_before = taken_.size();
  while (true) {
    for (const MemberIndex member : opened) {
      if (partial.rank(member) == snapshot_.ranks[member]) continue;
      const Entry& entry = graph_.entry(member);
      queue.emplace(entry.min_spent, entry.min_level, graph_.members[member].entry);
    }
    opened.clear();
    if (queue.empty()) return taken_.size() > taken_before;

    const MemberIndex member = graph_.member_of[std::get<2>(queue.top())];
    queue.pop();
    if (min_spent_shortfall(member) > 0) {
      ready.push_back(member);
      continue;
    }
    taken_.push_back(member);
    is_taken_[member] = true;
    pay(partial, member, spent_);
    met_.set_rank(member, partial.rank(member), &opened);
  }
}

void PlanOrder::pay(const PartialPlan& partial, MemberIndex member,
                    std::vector<Points>& spent) const {
  const Entry& entry = graph_.entry(member);
  const Points price =
      plan_cost(graph_, member, snapshot_.ranks[member], partial.rank(member)).points;
  for (const ScopeIndex scope : {ScopeIndex{0}, scope_of(entry)}) {
    spent[scope] = std::min(PlanCost::unlimited, spent[scope] + price);
    if (scope_of(entry) == 0) return;
  }
}

Points PlanOrder::min_spent_shortfall(MemberIndex member) const {
  const Entry& entry = graph_.entry(member);
  return entry.min_spent - spent_[scope_of(entry)];
}

Points PlanOrder::filler_points_lower_bound(const PartialPlan& partial) const {
  std::vector<MemberIndex> members = partial.raised();
  std::ranges::stable_sort(members, {},
                           [&](MemberIndex member) { return graph_.entry(member).min_spent; });
  std::vector<Points> spent = snapshot_.spent;
  std::vector<Points> owed(spent.size());
  for (const MemberIndex member : members) {
    const Entry& entry = graph_.entry(member);
    const ScopeIndex scope = scope_of(entry);
    owed[scope] = std::max(owed[scope], entry.min_spent - spent[scope]);
    pay(partial, member, spent);
  }
  return std::max(owed[0], std::accumulate(owed.begin() + 1, owed.end(), Points{0}));
}

}  // namespace perksim
