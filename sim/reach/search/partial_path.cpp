#include "sim/reach/search/partial_path.hpp"

#include <algorithm>

#include "sim/design/names.hpp"
#include "sim/reach/search/shortages.hpp"

namespace perksim {

PartialPath::PartialPath(const PathRules& rules)
    : rules_(rules),
      base_(rules.model()),
      taken_(rules.model()),
      occupancy_(rules.model()),
      entries_(rules.design().entry_count()),
      nodes_(rules.graph().size()),
      name_watchers_(rules.design().names.size(), none),
      tag_watchers_(rules.design().tags.size(), none),
      planned_in_(scope_count(rules.design())),
      planned_with_tag_(rules.design().tags.size()) {
  const OptimisticModel& model = rules.model();
  for (EntryIndex entry{0}; entry < entries_.size(); ++entry)
    entries_[entry].cap = model.can_be_offered(entry) ? model.max_rank(entry) : 0;
}

void PartialPath::load(const Situation& situation, bool is_start) {
  undo_to({});
  base_.undo_to(0);
  fill_places(-1);
  places_taken_ = situation.places_taken;
  fill_places(1);
  for (const PathStep& owned : situation.owned) {
    trail_.push_back({Change::planned, owned.entry});
    set_planned(owned.entry, owned.rank);
    base_.raise(owned.entry, owned.rank);
    taken_.raise(owned.entry, owned.rank);
  }
  for (const PathStep& owned : situation.owned) {
    for (const EntryIndex replaced : rules_.entry(owned.entry).replaces)
      forbid({replaced, planned(replaced) + 1});
  }
  for (const EntryIndex upgrade : situation.banished) forbid({upgrade, planned(upgrade) + 1});
  totals_.clock = {situation.level, rules_.model().picks().first_turn(situation.level),
                   base_.spent(whole_tree) + situation.points_gone};
  is_start_ = is_start;
  start_ = mark();
}

void PartialPath::fill_places(int sign) {
  for (const SlotIndex slot : places_taken_) {
    occupancy_.fill(slot, sign);
    base_.fill(slot, sign);
    taken_.fill(slot, sign);
  }
}

void PartialPath::begin_query() {
  const PathQuery& query = rules_.query();
  const OptimisticModel& model = rules_.model();
  Level last = rules_.is_timed() ? query.last_level : no_limit;
  if (rules_.is_timed() && query.extra_part == none)
    last = std::min(last, model.until_level(query.goal));
  const bool counts_picks = last != no_limit && !rules_.bounds().has_pick_prices();
  const Turn turns = model.picks().turns_by(last) - base_clock().choice + 1;
  points_of_levels_ = rules_.level_points_by(last) - base_clock().spent;
  limit_ = {counts_picks ? std::max<Turn>(0, turns) : PathCost::unlimited,
            std::max<Points>(0, rules_.points_by(last) - base_clock().spent)};
  raised_.first = raised_.items.size();
  gated_.first = gated_.items.size();
  precedences_.first = precedences_.items.size();
  needs_.first = needs_.items.size();
  obstacle_.reset();
  hindrance_.reset();
}

bool PartialPath::add_goal() {
  const PathQuery& query = rules_.query();
  const bool is_build = rules_.model().is_build(query.goal);
  required_.clear();
  if (!is_build && !plan({EntryIndex{query.goal}, query.rank})) return false;
  const NodeIndex whole = is_build ? rules_.graph().requirement_node(query.goal) : NodeIndex{none};
  for (const NodeIndex part : {whole, query.extra_part}) {
    if (part == none) continue;
    watch(part);
    required_.emplace_back(part, none);
  }
  return propagate();
}

bool PartialPath::add(PathStep step) {
  required_.clear();
  return plan(step) && propagate();
}

bool PartialPath::forbid(PathStep step) {
  Rank& cap = entries_[step.entry].cap;
  trail_.push_back({Change::cap, step.entry, cap});
  cap = std::min(cap, step.rank - 1);
  return planned(step.entry) < step.rank;
}

bool PartialPath::allows(PathStep step, Points points_after) const {
  const EntryIndex entry = step.entry;
  if (step.rank <= planned(entry)) return true;
  rules_.count_steps(2);
  if (conflict_of(entry)) return false;
  const std::vector<EntryIndex>* only_skills = rules_.query().only_skills;
  if (only_skills != nullptr && rules_.entry(entry).is_skill &&
      !std::ranges::binary_search(*only_skills, entry))
    return false;
  // Such a query looks for a conflict in a goal that is known to be out of reach.
  if (rules_.query().only_leaves_in != nullptr && entry == rules_.query().goal) return true;
  if (step.rank > rank_cap(entry) || timing_obstacle(step)) return false;
  const PathCost price = rules_.price(entry, planned(entry), step.rank);
  if (!fits(totals_.cost + price)) return false;
  if (!is_start_) return true;
  const PathCost least = rules_.bounds().lower_bound(entry, rules_.is_timed());
  if (rules_.is_timed() && least.points >= PathCost::unlimited) return false;
  return rules_.bounds().is_reachable(entry) && fits(least + PathCost{0, points_after});
}

std::optional<Obstacle> PartialPath::conflict_of(EntryIndex entry) const {
  if (const EntryIndex rival = occupancy_.rival_of(entry); rival != none)
    return Obstacle{Obstacle::Kind::exclusion, entry, rival};
  if (planned(entry) > 0 || occupancy_.room().has_room_for(entry) ||
      rules_.model().rules_damaged() || may_get_room(*this, entry))
    return std::nullopt;
  return Obstacle{Obstacle::Kind::slot, entry};
}

bool PartialPath::is_complete() const {
  return meets_all_needs() && !(rules_.minds_order() && has_shortage(*this));
}

bool PartialPath::is_harmless(PathStep step) const {
  if (rules_.query().aim != Aim::any || rules_.is_timed()) return false;
  if (planned(step.entry) > base_.rank(step.entry)) return true;
  return !rules_.bounds().can_conflict(step.entry) && rules_.shortfall(taken_, step.entry) <= 0 &&
         rules_.meets_requirement(taken_, step.entry) &&
         !rules_.model().has_conditional_offers(step.entry);
}

/// Whether a step would come too late even if nothing else were taken before it.
std::optional<Obstacle> PartialPath::timing_obstacle(PathStep step) const {
  RunClock clock = base_clock();
  if (rules_.advance(clock, step.entry, base_.rank(step.entry), step.rank) &&
      step.rank <= rules_.top_rank_in_time(step.entry))
    return std::nullopt;
  if (rules_.model().min_level(step.entry) > rules_.query().last_level)
    return Obstacle{Obstacle::Kind::min_level, step.entry};
  const bool is_skill = rules_.entry(step.entry).is_skill;
  return Obstacle{is_skill ? Obstacle::Kind::too_few_points : Obstacle::Kind::too_few_offers,
                  step.entry, none, step.rank};
}

bool PartialPath::fail_at(const std::optional<Obstacle>& obstacle) const {
  if (!obstacle_) obstacle_ = obstacle;
  return false;
}

bool PartialPath::plan(PathStep step) {
  const EntryIndex entry = step.entry;
  const Rank before = planned(entry);
  if (step.rank <= before) return true;
  if (!allows(step)) {
    if (base_.room().is_replaced(entry)) return fail_at(rules_.hindrance(base_, entry));
    return fail_at(conflict_of(entry) ? conflict_of(entry) : timing_obstacle(step));
  }

  rules_.count_steps(4);
  const bool was_waiting = is_waiting(entry);
  trail_.push_back({Change::planned, entry, before});
  set_planned(entry, step.rank);
  totals_.cost = totals_.cost + rules_.price(entry, before, step.rank);
  if (before == base_.rank(entry)) {
    raised_.items.push_back(entry);
    trail_.push_back({Change::raised});
  }
  if (was_waiting) return true;
  ++totals_.waiting;
  if (rules_.meets_requirement(taken_, entry)) {
    ready_.push_back(entry);
    take_what_is_ready();
  } else {
    watch(rules_.graph().requirement_node(entry));
    required_.emplace_back(rules_.graph().requirement_node(entry), entry);
  }
  return true;
}

void PartialPath::set_planned(EntryIndex entry, Rank rank) {
  const Entry& changed = rules_.entry(entry);
  const Rank before = std::exchange(entries_[entry].planned, rank);
  const Points price = rules_.model().price(entry, rank) - rules_.model().price(entry, before);
  for_each_scope(changed, [&](ScopeIndex scope) { planned_in_[scope] += price; });
  occupancy_.change(entry, before, rank);
  if (before > 0 && rank > 0) return;
  for (const TagIndex tag : changed.tags) planned_with_tag_[tag] += rank > 0 ? 1 : -1;
}

/// Works breadth first, so that a conflict near the goal shows before a long chain is followed.
bool PartialPath::propagate() {
  for (std::size_t next = 0; next < required_.size();) {
    const auto [part, owner] = required_[next++];
    if (is_met(part)) continue;
    const bool is_group = rules_.graph()[part].first_part != none;
    if (!(is_group ? require_group(part, owner) : require_leaf(part, owner))) return false;
    if (rules_.is_out_of_steps()) return false;
  }
  const Need* latest = unmet_need_before(nullptr);
  totals_.latest_need =
      latest == nullptr ? none : static_cast<std::uint32_t>(latest - needs_.items.data());
  return true;
}

bool PartialPath::require_group(NodeIndex part, EntryIndex owner) {
  const RequirementGraph::Node& group = rules_.graph()[part];
  const bool knows_reach = is_start_ && rules_.query().only_leaves_in == nullptr;
  const std::size_t others = required_.size();
  for (NodeIndex i = 0; i < group.part->parts.size(); ++i) {
    const NodeIndex option = group.first_part + i;
    if (!is_met(option) && (!knows_reach || rules_.bounds().is_reachable(option)))
      required_.emplace_back(option, owner);
  }
  rules_.count_steps(std::ssize(group.part->parts));
  const auto options = static_cast<std::int32_t>(required_.size() - others);
  if (options > nodes_[part].missing) {
    required_.resize(others);
    add_need(part, owner);
  }
  return options >= nodes_[part].missing;
}

bool PartialPath::require_leaf(NodeIndex part, EntryIndex owner) {
  const Requirement& leaf = *rules_.graph()[part].part;
  const auto holders = rules_.bounds().options(part);
  const bool is_tag = leaf.kind == Requirement::Kind::tag;
  if (is_tag && is_start_) {
    const SearchBounds::TagBounds& tag = rules_.bounds().of_tag(leaf.tag());
    if (leaf.count > tag.max_owned && tag.overflowing != none) {
      return fail_at(
          Obstacle{Obstacle::Kind::tag_overflows_slot, tag.overflowing, leaf.target, leaf.count});
    }
  }
  const std::ptrdiff_t needed = is_tag ? leaf.count : 1;
  if (std::ssize(holders) > needed) {
    add_need(part, owner);
    return true;
  }
  return std::ssize(holders) == needed && std::ranges::all_of(holders, [&](std::uint32_t holder) {
           const PathStep step{EntryIndex{holder}, rules_.rank_for(leaf, EntryIndex{holder})};
           if (step.rank == 0 || !plan(step)) return false;
           if (owner != none) {
             precedences_.items.push_back({step, owner});
             trail_.push_back({Change::precedence});
           }
           return true;
         });
}

void PartialPath::add_need(NodeIndex part, EntryIndex owner) {
  needs_.items.push_back({part, owner, totals_.latest_need});
  totals_.latest_need = static_cast<std::uint32_t>(needs_.items.size() - 1);
  trail_.push_back({Change::need});
}

const PartialPath::Need* PartialPath::unmet_need_before(const Need* need) const {
  std::uint32_t index = need == nullptr ? totals_.latest_need : need->previous;
  for (; index != none && is_met(needs_.items[index].part); rules_.count_steps(1))
    index = needs_.items[index].previous;
  return index == none ? nullptr : &needs_.items[index];
}

NodeIndex& PartialPath::first_watcher(const Requirement& leaf) {
  return (leaf.kind == Requirement::Kind::tag ? tag_watchers_ : name_watchers_)[leaf.target];
}

void PartialPath::watch(NodeIndex part) {
  if (is_watched(part)) return;
  const RequirementGraph::Node& node = rules_.graph()[part];
  NodeState& state = nodes_[part];
  state = {static_cast<std::int32_t>(node.threshold), none, true};
  bool is_listed = false;
  if (node.first_part != none && !rules_.is_waived(part)) {
    for (NodeIndex i = 0; i < node.part->parts.size(); ++i) {
      watch(node.first_part + i);
      if (is_met(node.first_part + i)) --state.missing;
    }
  } else if (rules_.meets(taken_, part)) {
    state.missing = 0;
  } else if (node.part->kind != Requirement::Kind::broken) {
    state.next_watcher = std::exchange(first_watcher(*node.part), part);
    is_listed = true;
  }
  trail_.push_back({Change::watched, part, is_listed ? 1 : 0});
}

/// Looks again at the leaves that watch one name or tag, and at the groups above those now met.
void PartialPath::wake(NodeIndex first_watcher) {
  const RequirementGraph& graph = rules_.graph();
  for (NodeIndex leaf = first_watcher; leaf != none; leaf = nodes_[leaf].next_watcher) {
    rules_.count_steps(1);
    if (is_met(leaf) || !taken_.meets(*graph[leaf].part)) continue;
    for (NodeIndex node = leaf; is_watched(node); node = graph.parent(node)) {
      trail_.push_back({Change::missing, node});
      if (--nodes_[node].missing != 0) break;
      const GoalIndex owner = graph[node].owner;
      if (node == graph.requirement_node(owner) && !rules_.model().is_build(owner))
        ready_.push_back(EntryIndex{owner});
    }
  }
}

void PartialPath::take_what_is_ready() {
  for (std::size_t next = 0; next < ready_.size();) {
    const EntryIndex entry = ready_[next++];
    if (!is_waiting(entry)) continue;
    if (rules_.shortfall(taken_, entry) > 0) {
      gated_.items.push_back(entry);
      trail_.push_back({Change::gated});
      continue;
    }
    take(entry);
    rules_.count_steps(std::ssize(gated()));
    for (const EntryIndex skill : gated()) {
      if (is_waiting(skill) && rules_.shortfall(taken_, skill) <= 0) ready_.push_back(skill);
    }
  }
  ready_.clear();
}

void PartialPath::take(EntryIndex entry) {
  if (!rules_.advance_with(taken_, totals_.clock, {entry, planned(entry)})) {
    totals_.is_late = true;
    if (!hindrance_) hindrance_ = rules_.hindrance(taken_, entry);
  }
  taken_.raise(entry, planned(entry));
  --totals_.waiting;
  for_each_name(rules_.design(), entry, [&](NameIndex name) { wake(name_watchers_[name]); });
  for (const TagIndex tag : rules_.entry(entry).tags) wake(tag_watchers_[tag]);
}

void PartialPath::undo_to(const Mark& mark) {
  for (; trail_.size() > mark.trail; trail_.pop_back()) undo(trail_.back());
  taken_.undo_to(mark.gains);
  totals_ = mark.totals;
}

void PartialPath::undo(const Undo& undo) {
  switch (undo.change) {
    case Change::planned: return set_planned(EntryIndex{undo.index}, undo.before);
    case Change::cap: entries_[undo.index].cap = undo.before; return;
    case Change::missing: ++nodes_[undo.index].missing; return;
    case Change::raised: return raised_.items.pop_back();
    case Change::gated: return gated_.items.pop_back();
    case Change::precedence: return precedences_.items.pop_back();
    case Change::need: return needs_.items.pop_back();
    case Change::watched:
      if (undo.before != 0)
        first_watcher(*rules_.graph()[undo.index].part) = nodes_[undo.index].next_watcher;
      nodes_[undo.index].is_watched = false;
  }
}

}  // namespace perksim
