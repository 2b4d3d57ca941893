#include "sim/reach/steiner/label_rules.hpp"

#include <algorithm>
#include <utility>

#include "sim/reach/steiner/pareto_front.hpp"

namespace perksim {

bool TrackedLimits::add_gates_of(const PartialPath& path) {
  constexpr std::size_t most_gates = 9;
  const std::size_t before = gates.size();
  for (const SpendingFloor& each : spending_floors(path)) {
    std::pair<Points, Points> highest;  // a floor, and its threshold
    for (const auto& [threshold, floor] : floors_by_threshold(path, each.scope)) {
      if (std::ranges::count(gates, Gate{each.scope, threshold}) == 0)
        highest = std::max(highest, {floor, threshold});
    }
    if (highest.second > 0 && gates.size() < most_gates && !is_full)
      gates.push_back({each.scope, highest.second});
  }
  return gates.size() > before;
}

bool TrackedLimits::add_deadline_of(const PartialPath& path) {
  constexpr std::size_t most_deadlines = 8;
  const PathRules& rules = path.rules();
  Level earliest = rules.query().last_level;
  for (const EntryIndex entry : path.raised()) {
    const Level deadline = rules.deadline(entry);
    if (std::ranges::count(deadlines, deadline) == 0) earliest = std::min(earliest, deadline);
  }
  if (earliest == rules.query().last_level || deadlines.size() == most_deadlines || is_full)
    return false;
  deadlines.push_back(earliest);
  return true;
}

bool TrackedLimits::add_slot(SlotIndex slot) {
  constexpr std::size_t most_slots = 3;
  if (is_full || slots.size() == most_slots || std::ranges::count(slots, slot) > 0) return false;
  slots.push_back(slot);
  return true;
}

void TrackedLimits::halve() {
  gates.resize(gates.size() / 2);
  deadlines.resize(deadlines.size() / 2);
  slots.resize(slots.size() / 2);
  is_full = true;
}

bool LabelRules::Gate::holds_back(EntryIndex entry) const {
  const auto found = held.find(entry);
  return found != held.end() && found->second >= rule.min_spent;
}

LabelRules::LabelRules(const PartialPath& path, const RemainingGraph& graph,
                       const TrackedLimits& tracked, const std::vector<PathCost>& prices,
                       PathCost paid_ahead)
    : path_(path),
      rules_(path.rules()),
      graph_(graph),
      prices_(prices),
      paid_ahead_(paid_ahead),
      quick_bound_(quick_lower_bound(path)),
      funds_(path),
      floors_(spending_floors(path)),
      has_picks_(std::ranges::any_of(prices, [](PathCost price) { return price.picks > 0; })) {
  for (const SlotIndex slot : tracked.slots) add_slot(slot);
  for (const TrackedLimits::Gate& gate : tracked.gates) add_gate(gate);
  for (const Level level : tracked.deadlines) add_deadline(level);
  first_gate_ = branches_.size() + (has_picks_ ? 2 : 1);
  first_deadline_ = first_gate_ + 2 * gates_.size();
  first_slot_ = first_deadline_ + 2 * deadlines_.size();
  if (!gates_.empty()) {
    for (const auto& each : path.precedences()) followers_.emplace(each.earlier.entry, each.later);
  }
  for (std::uint32_t vertex = 0; vertex < graph.size() && !deadlines_.empty(); ++vertex)
    vertex_deadlines_.push_back(graph[vertex].has_step() ? rules_.deadline(graph[vertex].step.entry)
                                                         : no_limit);
}

/// An enabler that a tree can hold may be paid for in its label, and so adds nothing.
void LabelRules::add_slot(SlotIndex slot) {
  // Where `start` overfills a slot, it may stay so.
  const std::int64_t excess = std::max<std::int64_t>(0, -path_.base().room().room_in(slot));
  const std::int64_t room = path_.occupancy().room().room_in(slot);
  const auto relievers = rules_.model().enablers().relievers(slot);
  TrackedSlot tracked{slot, relievers.empty() ? std::max<std::int64_t>(0, room) : room + excess};
  tracked.most_room = tracked.room;
  tracked.picks_for_more = PathCost::unlimited;
  for (const EntryIndex maker : relievers) {
    if (!path_.could_rise(maker)) continue;
    const Entry& entry = rules_.entry(maker);
    const Rank planned = path_.planned(maker);
    const std::int64_t more = places_given(entry, slot) * (path_.rank_cap(maker) - planned) +
                              (planned == 0 ? most_relief(rules_.design(), entry, slot) : 0);
    if (more == 0) continue;
    tracked.most_room = std::min(PathCost::unlimited, tracked.most_room + more);
    const std::int64_t picks =
        graph_.has_entry(maker) ? 0 : rules_.price(maker, planned, planned + 1).picks;
    tracked.picks_for_more = std::min(tracked.picks_for_more, picks);
  }
  slots_.push_back(tracked);
}

void LabelRules::add_gate(TrackedLimits::Gate rule) {
  if (rule.scope != whole_tree && std::ranges::count(branches_, rule.scope) == 0)
    branches_.push_back(rule.scope);
  Gate& gate = gates_.emplace_back(Gate{rule, held_by_min_spent(path_, rule.scope)});
  for (const EntryIndex entry : path_.raised()) {
    if (!gate.holds_back(entry)) continue;
    gate.is_in_plan = true;
    if (is_in_scope(rules_.entry(entry), rule.scope))
      gate.planned_behind += path_.waiting_price(entry).points;
  }
}

void LabelRules::add_deadline(Level level) {
  Deadline& deadline = deadlines_.emplace_back(Deadline{level});
  for (const EntryIndex entry : path_.raised()) {
    if (rules_.deadline(entry) <= level) deadline.due[entry] = path_.planned(entry);
  }
  // Precedences were found from the goal down, so one pass covers nearly all that follows from
  // them.
  for (const auto& [earlier, later] : path_.precedences()) {
    if (!deadline.due.contains(later)) continue;
    Rank& rank = deadline.due[earlier.entry];
    rank = std::max(rank, earlier.rank);
  }
  deadline.spare = std::max<Points>(0, rules_.points_by(level) - path_.base_clock().spent);
  for (const auto& [entry, rank] : deadline.due)
    deadline.spare -= rules_.price(entry, path_.base().rank(entry), rank).points;
}

/// The tracked branches come first, then all other points, and then the picks.
std::size_t LabelRules::price_position(const Entry& skill) const {
  return static_cast<std::size_t>(std::ranges::find(branches_, scope_of(skill)) -
                                  branches_.begin());
}

PathCost LabelRules::price_of(std::span<const Points> label) const {
  return {has_picks_ ? label[first_gate_ - 1] : 0, sum_of(label.first(branches_.size() + 1))};
}

std::vector<EntryIndex> LabelRules::due_entries() const {
  std::vector<EntryIndex> entries;
  for (const EntryIndex entry : path_.raised()) {
    const auto has_it = [&](const Deadline& deadline) { return deadline.due.contains(entry); };
    if (std::ranges::any_of(deadlines_, has_it)) entries.push_back(entry);
  }
  return entries;
}

/// The owner and all that must follow it are behind any gate on the way to the terminal. Each entry
/// counts for the first terminal that it follows, so that no sum of labels has it twice.
void LabelRules::add_owner(EntryIndex owner, std::span<Points> label) {
  for (std::size_t i = 0; i < deadlines_.size(); ++i) {
    if (deadlines_[i].due.contains(owner)) label[first_deadline_ + 2 * i] = 1;
  }
  for (std::vector<EntryIndex> left{owner}; !left.empty() && !gates_.empty();) {
    const EntryIndex entry = left.back();
    left.pop_back();
    if (!path_.is_waiting(entry) || std::exchange(has_terminal_[entry], true)) continue;
    for (std::size_t i = 0; i < gates_.size(); ++i) {
      if (is_in_scope(rules_.entry(entry), gates_[i].rule.scope) && !gates_[i].holds_back(entry))
        label[first_gate_ + 2 * i] += path_.waiting_price(entry).points;
    }
    const auto [first, last] = followers_.equal_range(entry);
    for (auto each = first; each != last; ++each) left.push_back(each->second);
  }
}

bool LabelRules::extend(std::uint32_t vertex, std::span<Points> label) const {
  if (!graph_[vertex].has_step()) return true;
  label[branches_.empty() ? 0 : price_position(rules_.entry(graph_[vertex].step.entry))] +=
      prices_[vertex].points;
  if (has_picks_) label[first_gate_ - 1] += prices_[vertex].picks;
  if (!gates_.empty()) extend_gates(vertex, label);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const EntryIndex entry = graph_[vertex].step.entry;
    const bool is_new = graph_[vertex].from == 0 && path_.planned(entry) == 0;
    const SlotIndex slot = slots_[i].slot;
    if (is_new && rules_.entry(entry).slot == slot &&
        !path_.occupancy().room().is_replaced(entry) &&
        replaced_in(rules_.design(), rules_.entry(entry), slot) == 0)
      ++label[first_slot_ + i];
  }
  return deadlines_.empty() || extend_deadlines(vertex, label);
}

void LabelRules::extend_gates(std::uint32_t vertex, std::span<Points> label) const {
  const EntryIndex index = graph_[vertex].step.entry;
  const Entry& entry = rules_.entry(index);
  for (std::size_t i = 0; i < gates_.size(); ++i) {
    const TrackedLimits::Gate& rule = gates_[i].rule;
    Points& in_scope = label[first_gate_ + 2 * i];
    if (is_in_scope(entry, rule.scope)) in_scope += prices_[vertex].points;
    const bool is_gate = scope_of(entry) == rule.scope && rules_.min_spent(index) >= rule.min_spent;
    if (is_gate || gates_[i].holds_back(index)) label[first_gate_ + 2 * i + 1] = in_scope;
  }
}

bool LabelRules::extend_deadlines(std::uint32_t vertex, std::span<Points> label) const {
  const PathStep step = graph_[vertex].step;
  for (std::size_t i = 0; i < deadlines_.size(); ++i) {
    const Deadline& deadline = deadlines_[i];
    Points& is_due = label[first_deadline_ + 2 * i];
    Points& on_the_way = label[first_deadline_ + 2 * i + 1];
    if (is_due == 0 && vertex_deadlines_[vertex] > deadline.level) continue;
    is_due = std::max<Points>(is_due, 1);
    const auto counted = deadline.due.find(step.entry);
    const Rank from =
        std::max(graph_[vertex].from, counted == deadline.due.end() ? 0 : counted->second);
    on_the_way += rules_.price(step.entry, from, step.rank).points;
    if (on_the_way > deadline.spare || rules_.model().min_level(step.entry) > deadline.level)
      return false;
  }
  return true;
}

Points LabelRules::floor_of(ScopeIndex scope, std::span<const Points> label) const {
  const auto planned = std::ranges::find(floors_, scope, &SpendingFloor::scope);
  Points floor = planned == floors_.end() ? 0 : planned->points;
  for (std::size_t i = 0; i < gates_.size(); ++i) {
    const Gate& gate = gates_[i];
    const Points behind = label[first_gate_ + 2 * i + 1];
    if (gate.rule.scope == scope && (gate.is_in_plan || behind > 0))
      floor = std::max(floor, gate.rule.min_spent + gate.planned_behind + behind);
  }
  return floor;
}

Level LabelRules::deadline_of(std::uint32_t vertex, std::span<const Points> label) const {
  Level earliest = no_limit;
  for (std::size_t i = 0; i < deadlines_.size(); ++i) {
    const Level level = deadlines_[i].level;
    if (label[first_deadline_ + 2 * i] > 0 || vertex_deadlines_[vertex] <= level)
      earliest = std::min(earliest, level);
  }
  return earliest;
}

bool LabelRules::is_in_time(std::span<const Points> label, Points before) const {
  for (std::size_t i = 0; i < deadlines_.size(); ++i) {
    const Points points = label[first_deadline_ + 2 * i] > 0 ? before : 0;
    if (points + label[first_deadline_ + 2 * i + 1] > deadlines_[i].spare) return false;
  }
  return true;
}

PathCost LabelRules::cost_of(std::span<const Points> label) const {
  if (!is_in_time(label, 0)) return PathCost::never();
  std::int64_t picks_for_room = 0;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (label[first_slot_ + i] > slots_[i].most_room) return PathCost::never();
    if (label[first_slot_ + i] > slots_[i].room)
      picks_for_room = std::max(picks_for_room, slots_[i].picks_for_more);
  }
  PathCost more = price_of(label) + PathCost{picks_for_room, 0};
  Points with_fillers = more.points;
  for (std::size_t i = 0; i < branches_.size(); ++i) {
    const Points spent = path_.planned_in(branches_[i]) + label[i];
    with_fillers += std::max<Points>(0, floor_of(branches_[i], label) - spent);
  }
  more = more + paid_ahead_;
  more.points = std::max(
      {more.points, with_fillers, floor_of(whole_tree, label) - path_.planned_in(whole_tree)});
  PathCost cost = path_.totals().cost + more;
  cost = {std::max(cost.picks, quick_bound_.picks), std::max(cost.points, quick_bound_.points)};
  cost = funds_.tighten(cost);
  const bool fits = cost.picks <= path_.limit().picks && cost.points <= path_.limit().points;
  return fits ? cost : PathCost::never();
}

}  // namespace perksim
