#include "sim/players/build_advice.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "sim/base/random.hpp"
#include "sim/players/build_urgency.hpp"

namespace perksim {
namespace {

/// Finds the ranks that help toward the goal. It runs Dijkstra's algorithm down from the goal,
/// through the nodes that are unmet but still possible. The distance is the detour: how many more
/// picks an option is estimated to cost than the cheapest ones of its group.
class HelpfulRankSearch {
 public:
  HelpfulRankSearch(const PlanGraph& graph, const PlanSnapshot& snapshot)
      : graph_(graph),
        snapshot_(snapshot),
        estimates_(estimate_costs(graph, snapshot)),
        met_(graph, snapshot.ranks),
        is_visited_(graph.nodes.size()),
        has_fillers_(graph.fillers.size()),
        members_(graph.members.size()) {}

  bool is_goal_possible() const { return estimates_[graph_.goal].is_possible(); }

  std::vector<BuildAdvice::MemberAdvice> mark() {
    queue_.emplace(0, graph_.goal);
    while (!queue_.empty()) {
      const auto [detour, index] = queue_.top();
      queue_.pop();
      if (is_visited_[index] || met_.is_met(index)) continue;
      is_visited_[index] = true;
      if (graph_.nodes[index].member == none) {
        visit_group(index, detour);
      } else {
        visit_rank(graph_.nodes[index], detour);
      }
    }
    return std::move(members_);
  }

 private:
  using Visit = std::pair<std::int64_t, PlanNodeIndex>;

  void visit_group(PlanNodeIndex index, std::int64_t detour) {
    parts_.clear();
    for (const PlanNodeIndex part : graph_.nodes[index].parts) {
      if (met_.is_met(part) || !estimates_[part].is_possible()) continue;
      parts_.emplace_back(estimates_[part].picks, part);
    }
    if (parts_.empty()) return;
    std::ranges::sort(parts_);
    const std::size_t needed = std::min<std::size_t>(met_.missing_parts(index), parts_.size());
    for (const auto& [picks, part] : parts_) {
      const std::int64_t extra = std::max<std::int64_t>(0, picks - parts_[needed - 1].first);
      queue_.emplace(std::min(PlanCost::unlimited, detour + extra), part);
    }
  }

  void visit_rank(const PlanGraph::Node& node, std::int64_t detour) {
    help(node.member, node.count, detour);
    queue_.emplace(detour, graph_.members[node.member].requirement);

    const Entry& entry = graph_.entry(node.member);
    const ScopeIndex scope = scope_of(entry);
    if (min_spent_shortfall(entry, snapshot_.spent) <= 0 || has_fillers_[scope]) return;
    has_fillers_[scope] = true;
    for (const MemberIndex filler : graph_.fillers[scope]) {
      if (snapshot_.can_rise(filler))
        help(filler, snapshot_.rank_caps[filler], PlanCost::unlimited);
    }
  }

  void help(MemberIndex member, Rank rank, std::int64_t detour) {
    BuildAdvice::MemberAdvice& advice = members_[member];
    advice.detour = advice.helpful == 0 ? detour : std::min(advice.detour, detour);
    advice.helpful = std::max(advice.helpful, rank);
  }

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  std::vector<PlanCost> estimates_;
  MetNodes met_;
  std::vector<bool> is_visited_;
  std::vector<bool> has_fillers_;  ///< by spending scope: its fillers are marked
  std::vector<BuildAdvice::MemberAdvice> members_;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue_;
  std::vector<Visit> parts_;  ///< scratch space for a group's parts and their estimated picks
};

}  // namespace

BuildAdvice::BuildAdvice(const BuildTarget& target, PlanSnapshot snapshot)
    : target_(target), graph_(target.graph), snapshot_(std::move(snapshot)) {
  mark_helpful(snapshot_);
  bool needs_plan = false;  // no plan is needed for cards that conflict with nothing
  for (MemberIndex member{0}; member < graph_.member_count(); ++member) {
    const bool competes =
        graph_.entry(member).is_skill || target_.may_conflict(graph_.members[member].entry);
    needs_plan = needs_plan || (competes && is_helpful(member));
  }
  if (needs_plan && !is_impossible_) {
    is_impossible_ = !plan().exists() && plan().is_proved;
    if (plan().exists()) {
      needs_cards_ = plan().cost.picks > 0;
      if (needs_cards_) drop_infeasible_options();
      mark_planned();
    }
  }
  for (MemberIndex member{0}; member < graph_.member_count(); ++member) {
    needs_points_ = needs_points_ || (graph_.entry(member).is_skill && is_helpful(member));
  }
}

const Plan& BuildAdvice::plan() {
  if (!plan_) plan_ = plan_from(snapshot_);
  return *plan_;
}

/// If the build involves cards, the search gets fewer steps: a run then plans many times, and luck
/// matters more than saving the last point.
Plan BuildAdvice::plan_from(const PlanSnapshot& snapshot) const {
  constexpr std::int64_t steps_with_cards = 10'000;
  return cheapest_plan(graph_, snapshot,
                       graph_.has_upgrades ? steps_with_cards : default_max_search_steps);
}

void BuildAdvice::mark_helpful(const PlanSnapshot& snapshot) {
  HelpfulRankSearch search(graph_, snapshot);
  is_impossible_ = !search.is_goal_possible();
  members_ = search.mark();
}

/// An option can look possible by itself and yet conflict with another part of the build, or cost
/// too many points. This plans with a few such options, and stops counting as helpful those that
/// fail and whatever leads only to them.
void BuildAdvice::drop_infeasible_options() {
  int checks_left = 8;
  PlanSnapshot narrowed = snapshot_;
  for (MemberIndex member{0}; member < graph_.member_count() && checks_left > 0; ++member) {
    const EntryIndex entry = graph_.members[member].entry;
    const bool is_planned = std::ranges::count(plan().steps, entry, &PlanStep::entry) > 0;
    if (!is_helpful(member) || is_planned || snapshot_.ranks[member] > 0) continue;
    const bool may_be_infeasible = graph_.entry(member).is_skill
                                       ? members_[member].detour < PlanCost::unlimited
                                       : target_.may_conflict(entry);
    if (!may_be_infeasible) continue;
    --checks_left;
    if (!plan_from(snapshot_.after_taking(graph_, entry)).exists()) narrowed.rank_caps[member] = 0;
  }
  if (narrowed != snapshot_) mark_helpful(narrowed);
}

void BuildAdvice::mark_planned() {
  for (const PlanStep& step : plan().steps) {
    const MemberIndex member = graph_.member_of[step.entry];
    members_[member] = {std::max(members_[member].helpful, step.rank), step.rank};
    if (!graph_.entry(member).is_skill) planned_picks_ += step.rank - snapshot_.ranks[member];
  }
  std::uint32_t priority = 0;
  for (const MemberIndex member : by_urgency(graph_, snapshot_, plan()))
    members_[member].priority = priority++;
}

Impact BuildAdvice::impact(EntryIndex entry) {
  if (is_impossible_) return Impact::harmless;
  // Entries outside the build that only take up room in the same slot all have the same impact.
  const bool only_fills_slot =
      graph_.member_of[entry] == none && target_.conflicts[entry] == BuildTarget::Conflict::slot;
  const Design& design = *graph_.design;
  const std::size_t key =
      only_fills_slot ? design.entries.size() + design.entries[entry].slot : std::size_t{entry};
  const auto [known, is_new] = impacts_.try_emplace(key);
  if (is_new) known->second = compute_impact(entry);
  return known->second;
}

Impact BuildAdvice::compute_impact(EntryIndex entry) {
  const PlanSnapshot after = snapshot_.after_taking(graph_, entry);
  const SlotIndex slot = graph_.design->entries[entry].slot;
  bool excludes_helpful = false;
  int room_needed = 0;
  for (MemberIndex member{0}; member < graph_.member_count(); ++member) {
    if (!is_helpful(member) || after.ranks[member] > 0) continue;
    excludes_helpful = excludes_helpful || !after.can_rise(member);
    if (slot != none && graph_.entry(member).slot == slot) ++room_needed;
  }
  const bool crowds_slot = slot != none && after.room[slot] < room_needed;
  const bool spends_needed_points = needs_points_ && after.points < snapshot_.points;
  if (!excludes_helpful && !crowds_slot && !spends_needed_points) return Impact::harmless;
  // The search found no plan to compare with, so only the estimate can tell if a way is left.
  if (!plan().exists()) {
    return estimate_costs(graph_, after)[graph_.goal].is_possible() ? Impact::removes_option
                                                                    : Impact::makes_impossible;
  }

  const Plan rest = plan_from(after);
  if (!rest.exists()) return Impact::makes_impossible;
  if (needs_cards_ ? rest.cost.picks > plan().cost.picks : rest.cost > plan().cost) {
    return Impact::raises_cost;
  }
  return excludes_helpful && needs_cards_ ? Impact::removes_option : Impact::harmless;
}

AdviceCache::AdviceCache(const BuildTarget& target) : target_(target) {
  constexpr std::size_t memory = std::size_t{24} << 20;  // these three are rough sizes in bytes
  constexpr std::size_t per_snapshot = 700;
  constexpr std::size_t per_item = 48;
  const PlanGraph& graph = target.graph;
  const std::size_t items =
      graph.members.size() + graph.fillers.size() + graph.design->slots.size();
  capacity_ = memory / (per_snapshot + per_item * items);
}

BuildAdvice& AdviceCache::advice_for(const PlanSnapshot& snapshot) {
  if (const auto known = cache_.find(snapshot); known != cache_.end()) return known->second;
  if (cache_.size() >= capacity_) cache_.clear();
  return cache_.try_emplace(snapshot, target_, snapshot).first->second;
}

std::size_t AdviceCache::SnapshotHash::operator()(const PlanSnapshot& snapshot) const {
  auto hash = static_cast<std::uint64_t>(snapshot.points);
  const auto add = [&](const auto& numbers) {
    constexpr std::uint64_t odd_multiplier = 0x100000001B3;
    for (const auto number : numbers) hash = hash * odd_multiplier + number;
  };
  add(snapshot.ranks);
  add(snapshot.rank_caps);
  add(snapshot.room);
  return mix(hash);
}

}  // namespace perksim
