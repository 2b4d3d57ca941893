#include "sim/reach/plan_order.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>

namespace perksim {

PlanOrder::PlanOrder(const PlanGraph& graph, const PlanPosition& position)
    : graph_(graph), position_(position), tally_(graph), is_taken_(graph.members.size()) {
  tally_.reset(position.ranks);
}

void PlanOrder::arrange(const PlanDraft& draft) {
  for (const MemberIndex member : taken_) {
    tally_.set_rank(member, position_.ranks[member]);
    is_taken_[member] = false;
  }
  taken_.clear();
  spent_ = position_.spent;

  std::vector<MemberIndex> ready;
  for (const MemberIndex member : draft.raised()) {
    if (tally_.holds(graph_.members[member].requirement)) ready.push_back(member);
  }
  while (take_ready(draft, ready)) continue;

  stuck_.clear();
  for (const MemberIndex member : draft.raised()) {
    if (!is_taken_[member]) stuck_.push_back(member);
  }
}

/// Takes the members whose requirement holds and all that they open, those with the lowest gates
/// and levels first, and leaves in `ready` the ones that their gate stopped. False if it took none.
bool PlanOrder::take_ready(const PlanDraft& draft, std::vector<MemberIndex>& ready) {
  using Turn = std::tuple<Points, Level, EntryIndex>;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue;
  std::vector<MemberIndex> opened;
  opened.swap(ready);
  const std::size_t taken_before = taken_.size();
  while (true) {
    for (const MemberIndex member : opened) {
      if (draft.rank(member) == position_.ranks[member]) continue;
      const Entry& entry = graph_.entry(member);
      queue.emplace(entry.min_spent, entry.min_level, graph_.members[member].entry);
    }
    opened.clear();
    if (queue.empty()) return taken_.size() > taken_before;

    const MemberIndex member = graph_.member_of[std::get<2>(queue.top())];
    queue.pop();
    if (gate_shortfall(member) > 0) {
      ready.push_back(member);
      continue;
    }
    taken_.push_back(member);
    is_taken_[member] = true;
    pay(draft, member, spent_);
    tally_.set_rank(member, draft.rank(member), &opened);
  }
}

void PlanOrder::pay(const PlanDraft& draft, MemberIndex member, std::vector<Points>& spent) const {
  const Entry& entry = graph_.entry(member);
  const Points price =
      plan_cost(graph_, member, position_.ranks[member], draft.rank(member)).points;
  for (const PurseIndex purse : {PurseIndex{0}, purse_of(entry)}) {
    spent[purse] = std::min(PlanCost::most, spent[purse] + price);
    if (purse_of(entry) == 0) return;
  }
}

Points PlanOrder::gate_shortfall(MemberIndex member) const {
  const Entry& entry = graph_.entry(member);
  return entry.min_spent - spent_[purse_of(entry)];
}

Points PlanOrder::points_owed_to_gates(const PlanDraft& draft) const {
  std::vector<MemberIndex> members = draft.raised();
  std::ranges::stable_sort(members, {},
                           [&](MemberIndex member) { return graph_.entry(member).min_spent; });
  std::vector<Points> spent = position_.spent;
  std::vector<Points> owed(spent.size());
  for (const MemberIndex member : members) {
    const Entry& entry = graph_.entry(member);
    const PurseIndex purse = purse_of(entry);
    owed[purse] = std::max(owed[purse], entry.min_spent - spent[purse]);
    pay(draft, member, spent);
  }
  return std::max(owed[0], std::accumulate(owed.begin() + 1, owed.end(), Points{0}));
}

}  // namespace perksim
