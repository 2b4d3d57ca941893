#include "sim/reach/plan_order.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>

namespace perksim {

PlanOrder::PlanOrder(const PlanGraph& graph, const PlanSnapshot& snapshot)
    : graph_(graph),
      snapshot_(snapshot),
      met_(graph, snapshot.ranks),
      is_taken_(graph.members.size()) {}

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

/// Takes the members in `ready` and all that they unlock, the lowest `min_spent` and `min_level`
/// first. Those that are short of their `min_spent` stay in `ready`. Returns whether it took any.
bool PlanOrder::take_ready(const PartialPlan& partial, std::vector<MemberIndex>& ready) {
  using Priority = std::tuple<Points, Level, EntryIndex>;
  std::priority_queue<Priority, std::vector<Priority>, std::greater<>> queue;
  std::vector<MemberIndex> unlocked;
  unlocked.swap(ready);
  const std::size_t taken_before = taken_.size();
  while (true) {
    for (const MemberIndex member : unlocked) {
      if (partial.rank(member) == snapshot_.ranks[member]) continue;
      const Entry& entry = graph_.entry(member);
      queue.emplace(entry.min_spent, entry.min_level, graph_.members[member].entry);
    }
    unlocked.clear();
    if (queue.empty()) return taken_.size() > taken_before;

    const MemberIndex member = graph_.member_of[std::get<2>(queue.top())];
    queue.pop();
    if (shortfall(member) > 0) {
      ready.push_back(member);
      continue;
    }
    taken_.push_back(member);
    is_taken_[member] = true;
    pay(partial, member, spent_);
    met_.set_rank(member, partial.rank(member), &unlocked);
  }
}

void PlanOrder::pay(const PartialPlan& partial, MemberIndex member,
                    std::vector<Points>& spent) const {
  const Entry& entry = graph_.entry(member);
  const Points price =
      plan_cost(graph_, member, snapshot_.ranks[member], partial.rank(member)).points;
  for_each_scope(entry, [&](ScopeIndex scope) {
    spent[scope] = std::min(PlanCost::unlimited, spent[scope] + price);
  });
}

Points PlanOrder::filler_points_lower_bound(const PartialPlan& partial) const {
  std::vector<MemberIndex> members = partial.raised();
  std::ranges::stable_sort(members, {},
                           [&](MemberIndex member) { return graph_.entry(member).min_spent; });
  std::vector<Points> spent = snapshot_.spent;
  std::vector<Points> shortfalls(spent.size());
  for (const MemberIndex member : members) {
    const Entry& entry = graph_.entry(member);
    const ScopeIndex scope = scope_of(entry);
    shortfalls[scope] = std::max(shortfalls[scope], min_spent_shortfall(entry, spent));
    pay(partial, member, spent);
  }
  return std::max(shortfalls[whole_tree],
                  std::accumulate(shortfalls.begin() + 1, shortfalls.end(), Points{0}));
}

}  // namespace perksim
