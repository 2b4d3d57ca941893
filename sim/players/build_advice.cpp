#include "sim/players/build_advice.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "sim/base/random.hpp"
#include "sim/players/build_urgency.hpp"

namespace perksim {
namespace {

/// Walks down from the goal through all that does not hold yet and still could, least detour first.
class HelpMarker {
 public:
  HelpMarker(const PlanGraph& graph, const PlanPosition& position)
      : graph_(graph),
        position_(position),
        estimates_(estimate_costs(graph, position)),
        tally_(graph),
        is_visited_(graph.nodes.size()),
        is_filled_(graph.fillers.size()),
        uses_(graph.members.size()) {
    tally_.reset(position.ranks);
  }

  bool is_goal_possible() const { return estimates_[graph_.goal].is_possible(); }

  std::vector<BuildAdvice::Use> mark() {
    queue_.emplace(0, graph_.goal);
    while (!queue_.empty()) {
      const auto [detour, index] = queue_.top();
      queue_.pop();
      if (is_visited_[index] || tally_.holds(index)) continue;
      is_visited_[index] = true;
      if (graph_.nodes[index].member == none) {
        visit_group(index, detour);
      } else {
        visit_rank(graph_.nodes[index], detour);
      }
    }
    return std::move(uses_);
  }

 private:
  using Visit = std::pair<std::int64_t, NodeIndex>;

  void visit_group(NodeIndex index, std::int64_t detour) {
    parts_.clear();
    for (const NodeIndex part : graph_.nodes[index].parts) {
      if (tally_.holds(part) || !estimates_[part].is_possible()) continue;
      parts_.emplace_back(estimates_[part].picks, part);
    }
    if (parts_.empty()) return;
    std::ranges::sort(parts_);
    const std::size_t needed = std::min<std::size_t>(tally_.lacking(index), parts_.size());
    for (const auto& [picks, part] : parts_) {
      const std::int64_t extra = std::max<std::int64_t>(0, picks - parts_[needed - 1].first);
      queue_.emplace(std::min(PlanCost::most, detour + extra), part);
    }
  }

  void visit_rank(const PlanGraph::Node& node, std::int64_t detour) {
    help(node.member, node.count, detour);
    queue_.emplace(detour, graph_.members[node.member].requirement);

    const Entry& entry = graph_.entry(node.member);
    const PurseIndex purse = purse_of(entry);
    if (entry.min_spent <= position_.spent[purse] || is_filled_[purse]) return;
    is_filled_[purse] = true;
    for (const MemberIndex filler : graph_.fillers[purse]) {
      if (position_.can_rise(filler)) help(filler, position_.ceilings[filler], PlanCost::most);
    }
  }

  void help(MemberIndex member, Rank rank, std::int64_t detour) {
    BuildAdvice::Use& use = uses_[member];
    use.detour = use.helpful == 0 ? detour : std::min(use.detour, detour);
    use.helpful = std::max(use.helpful, rank);
  }

  const PlanGraph& graph_;
  const PlanPosition& position_;
  std::vector<PlanCost> estimates_;
  NodeTally tally_;
  std::vector<bool> is_visited_;
  std::vector<bool> is_filled_;  ///< by purse
  std::vector<BuildAdvice::Use> uses_;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue_;
  std::vector<Visit> parts_;  ///< with their picks
};

}  // namespace

BuildAdvice::BuildAdvice(const BuildTarget& target, PlanPosition position)
    : target_(target), graph_(target.graph), position_(std::move(position)) {
  mark_helpful(position_);
  bool needs_plan = false;  // cards that get in nobody's way need none
  for (MemberIndex member = 0; member < graph_.member_count(); ++member) {
    const bool competes =
        graph_.entry(member).is_skill || target_.is_contested(graph_.members[member].entry);
    needs_plan = needs_plan || (competes && is_helpful(member));
  }
  if (needs_plan && !is_lost_) {
    is_lost_ = !plan().exists() && plan().is_proved;
    if (plan().exists()) {
      needs_luck_ = plan().cost.picks > 0;
      if (needs_luck_) drop_doomed_options();
      mark_planned();
    }
  }
  for (MemberIndex member = 0; member < graph_.member_count(); ++member) {
    needs_points_ = needs_points_ || (graph_.entry(member).is_skill && is_helpful(member));
  }
}

const Plan& BuildAdvice::plan() {
  if (!plan_) plan_ = plan_from(position_);
  return *plan_;
}

/// Where cards come into it, a run plans many times and luck matters more than the last point.
Plan BuildAdvice::plan_from(const PlanPosition& position) const {
  constexpr std::int64_t effort_among_cards = 10'000;
  return cheapest_plan(graph_, position,
                       graph_.has_upgrades ? effort_among_cards : default_plan_effort);
}

void BuildAdvice::mark_helpful(const PlanPosition& position) {
  HelpMarker marker(graph_, position);
  is_lost_ = !marker.is_goal_possible();
  uses_ = marker.mark();
}

/// An option can look open and yet clash with another part of the build, or cost too many points.
/// What only leads to it is then no help either.
void BuildAdvice::drop_doomed_options() {
  int checks_left = 8;
  PlanPosition narrowed = position_;
  for (MemberIndex member = 0; member < graph_.member_count() && checks_left > 0; ++member) {
    const EntryIndex entry = graph_.members[member].entry;
    const bool is_planned = std::ranges::count(plan().steps, entry, &PlanStep::entry) > 0;
    if (!is_helpful(member) || is_planned || position_.ranks[member] > 0) continue;
    const bool may_be_doomed = graph_.entry(member).is_skill ? uses_[member].detour < PlanCost::most
                                                             : target_.is_contested(entry);
    if (!may_be_doomed) continue;
    --checks_left;
    if (!plan_from(position_.after_taking(graph_, entry)).exists()) narrowed.ceilings[member] = 0;
  }
  if (narrowed != position_) mark_helpful(narrowed);
}

void BuildAdvice::mark_planned() {
  for (const PlanStep& step : plan().steps) {
    const MemberIndex member = graph_.member_of[step.entry];
    uses_[member] = {std::max(uses_[member].helpful, step.rank), step.rank};
    if (!graph_.entry(member).is_skill) planned_picks_ += step.rank - position_.ranks[member];
  }
  std::uint32_t place = 0;
  for (const MemberIndex member : by_urgency(graph_, position_, plan()))
    uses_[member].step = place++;
}

Harm BuildAdvice::harm(EntryIndex entry) {
  if (is_lost_) return Harm::no;
  // Strangers to the build that only take a place in one slot are all alike.
  const bool only_fills_slot =
      graph_.member_of[entry] == none && target_.rivalries[entry] == BuildTarget::Rivalry::slot;
  const Design& design = *graph_.design;
  const std::size_t key =
      only_fills_slot ? design.entries.size() + design.entries[entry].slot : entry;
  const auto [known, is_new] = harms_.try_emplace(key);
  if (is_new) known->second = judge(entry);
  return known->second;
}

Harm BuildAdvice::judge(EntryIndex entry) {
  const PlanPosition after = position_.after_taking(graph_, entry);
  const SlotIndex slot = graph_.design->entries[entry].slot;
  bool shuts_out_help = false;
  int places_wanted = 0;
  for (MemberIndex member = 0; member < graph_.member_count(); ++member) {
    if (!is_helpful(member) || after.ranks[member] > 0) continue;
    shuts_out_help = shuts_out_help || !after.can_rise(member);
    if (slot != none && graph_.entry(member).slot == slot) ++places_wanted;
  }
  const bool crowds_slot = slot != none && after.room[slot] < places_wanted;
  const bool spends_needed_points = needs_points_ && after.points < position_.points;
  if (!shuts_out_help && !crowds_slot && !spends_needed_points) return Harm::no;
  // With no plan to compare, all that is known is whether anything is left.
  if (!plan().exists()) {
    return estimate_costs(graph_, after)[graph_.goal].is_possible() ? Harm::narrows : Harm::ruins;
  }

  const Plan rest = plan_from(after);
  if (!rest.exists()) return Harm::ruins;
  if (needs_luck_ ? rest.cost.picks > plan().cost.picks : rest.cost > plan().cost) {
    return Harm::delays;
  }
  return shuts_out_help && needs_luck_ ? Harm::narrows : Harm::no;
}

BuildAdviser::BuildAdviser(const BuildTarget& target) : target_(target) {
  constexpr std::size_t memory = std::size_t{24} << 20;  // bytes, as are the next two, roughly
  constexpr std::size_t per_position = 700;
  constexpr std::size_t per_item = 48;
  const PlanGraph& graph = target.graph;
  const std::size_t items =
      graph.members.size() + graph.fillers.size() + graph.design->slots.size();
  capacity_ = memory / (per_position + per_item * items);
}

BuildAdvice& BuildAdviser::advise(const PlanPosition& position) {
  if (const auto known = known_.find(position); known != known_.end()) return known->second;
  if (known_.size() >= capacity_) known_.clear();
  return known_.try_emplace(position, target_, position).first->second;
}

std::size_t BuildAdviser::PositionHash::operator()(const PlanPosition& position) const {
  auto hash = static_cast<std::uint64_t>(position.points);
  const auto add = [&](const auto& numbers) {
    constexpr std::uint64_t odd_multiplier = 0x100000001B3;
    for (const auto number : numbers) hash = hash * odd_multiplier + number;
  };
  add(position.ranks);
  add(position.ceilings);
  add(position.room);
  return mix(hash);
}

}  // namespace perksim
