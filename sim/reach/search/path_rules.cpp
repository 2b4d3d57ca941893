#include "sim/reach/search/path_rules.hpp"

#include <algorithm>

#include "sim/reach/search/offer_conditions.hpp"

namespace perksim {
namespace {

Level level_at_most(std::int64_t level) {
  return static_cast<Level>(std::min<std::int64_t>(level, no_limit));
}

}  // namespace

PathCost PathRules::price(EntryIndex index, Rank from, Rank to) const {
  if (to <= from) return {};
  if (entry(index).is_skill) return {0, model().price(index, to) - model().price(index, from)};
  return {query_.aim == Aim::fewest_points ? 0 : bounds_.pick_price(index) * (to - from), 0};
}

bool PathRules::meets(const Inventory& owned, NodeIndex part) const {
  ++steps_;
  const RequirementGraph::Node& node = graph()[part];
  if (node.threshold == 0 || is_waived(part)) return true;
  if (node.first_part == none) {
    if (owned.meets(*node.part)) return true;
    if (query_.only_leaves_in != nullptr && !query_.only_leaves_in->is_reached(part)) return true;
    return model().assumes_leaves_fixed() && (node.part->kind == Requirement::Kind::broken ||
                                              model().is_impossible(*node.part, node.owner));
  }
  Points missing = node.threshold;
  Points left = std::ssize(node.part->parts);
  for (NodeIndex next = node.first_part; missing > 0 && left >= missing; ++next, --left) {
    if (meets(owned, next)) --missing;
  }
  return missing <= 0;
}

Level PathRules::deadline(EntryIndex index) const {
  if (!is_timed()) return no_limit;
  const Level last = std::min(model().until_level(index), query_.last_level);
  if (entry(index).is_skill || query_.pace == Pace::patient) return last;
  if (last > design().levels && model().next_offer(index, design().levels + 1) != no_limit)
    return last;
  return std::min(last, model().last_offer(index));
}

Rank PathRules::top_rank_in_time(EntryIndex index) const {
  if (!is_timed() || entry(index).is_skill || query_.last_level > design().levels) return no_limit;
  return level_at_most(std::int64_t{model().starting_rank(index)} + model().max_offers(index));
}

std::optional<Obstacle> PathRules::hindrance(const Inventory& owned, EntryIndex index) const {
  if (!minds_order()) return std::nullopt;
  steps_ += 2;
  if (owned.room().is_replaced(index)) {
    const auto replacers = model().enablers().replacers_of(index);
    const auto is_owned = [&](EntryIndex replacer) { return owned.rank(replacer) > 0; };
    return Obstacle{Obstacle::Kind::replaced, index, *std::ranges::find_if(replacers, is_owned)};
  }
  if (owned.rank(index) == 0 && !model().rules_damaged() && !owned.room().has_room_for(index))
    return Obstacle{Obstacle::Kind::slot, index};
  if (can_be_dealt_to(model(), owned, index)) return std::nullopt;
  const std::vector<PathStep> openers = openers_of(model(), owned, index);
  return Obstacle{Obstacle::Kind::not_dealt, index, openers.empty() ? none : openers.front().entry};
}

bool PathRules::advance_with(const Inventory& owned, RunClock& clock, PathStep step) const {
  const bool is_in_time = advance(clock, step.entry, owned.rank(step.entry), step.rank,
                                  minds_order() ? &owned : nullptr);
  return is_in_time && !hindrance(owned, step.entry);
}

Level PathRules::next_level(const RunClock& clock) const {
  const PickSchedule& picks = model().picks();
  const bool has_picked = clock.choice > picks.first_turn(clock.level);
  const bool is_used_up = has_picked && clock.choice > picks.turns_by(clock.level);
  return is_used_up ? level_at_most(std::int64_t{clock.level} + 1) : clock.level;
}

bool PathRules::advance(RunClock& clock, EntryIndex index, Rank from, Rank to,
                        const Inventory* owned) const {
  if (!is_timed() || to <= from) return true;
  clock.level = std::max(clock.level, model().min_level(index));
  if (entry(index).is_skill) {
    advance_by_purchase(clock, index, from, to, owned);
  } else if (!advance_by_picks(clock, index, to - from, owned)) {
    return false;
  }
  return clock.level <= std::min(model().until_level(index), query_.last_level);
}

/// Choices are settled in the order of their levels, so each pick uses up those before its own.
bool PathRules::advance_by_picks(RunClock& clock, EntryIndex upgrade, Rank picks,
                                 const Inventory* owned) const {
  const PickSchedule& schedule = model().picks();
  if (query_.pace == Pace::prompt)
    clock.choice = std::max(clock.choice, schedule.first_turn(clock.level));
  const bool minds_owned = owned != nullptr && model().has_conditional_offers(upgrade);
  const auto is_open = [&](const PickSchedule::Offer& offer) {
    return !minds_owned || is_open_to(model(), *owned, offer, entry(upgrade));
  };
  while (picks > 0) {
    const Turn turn = model().next_turn(upgrade, clock.choice, is_open);
    if (turn == no_turn) return false;
    const Level level = schedule.level_of(turn);
    steps_ += 1 + std::max(0, std::min(level, design().levels) - schedule.level_of(clock.choice));
    const Rank in_a_row = level > design().levels ? picks : 1;
    picks -= in_a_row;
    clock.choice = turn + in_a_row;
  }
  clock.level = std::max(clock.level, schedule.level_of(clock.choice - 1));
  return true;
}

/// A rank pays out only once it is paid for, so the level is that of the deepest point on the way.
void PathRules::advance_by_purchase(RunClock& clock, EntryIndex skill, Rank from, Rank to,
                                    const Inventory* owned) const {
  // A prompt player buys nothing more in a level once it has picked.
  if (query_.pace == Pace::prompt && clock.choice > model().picks().first_turn(clock.level))
    clock.level = level_at_most(std::int64_t{clock.level} + 1);
  const Points points = price(skill, from, to).points;
  if (points == 0) return;
  Points deepest = points;
  if (owned != nullptr && model().enablers().is_enabler(skill)) {
    const auto depth_at = [&](Rank rank) {
      return price(skill, from, rank).points - model().paid_by(skill, rank - 1) +
             model().paid_by(skill, from);
    };
    deepest = depth_at(to);
    const Rank last_to_try = entry(skill).costs.size() == 1 ? from + 1 : to;
    for (Rank rank = from; rank < last_to_try; ++steps_)
      deepest = std::max(deepest, depth_at(++rank));
  }
  const Points paid_out =
      owned != nullptr ? owned->paid_out() : model().payouts_by(query_.last_level);
  const Points owed = clock.spent + deepest - paid_out;
  clock.spent += points;
  if (owed <= 0) return;
  const Points each = design().points_per_level;
  clock.level =
      std::max(clock.level, each == 0 ? no_limit : level_at_most((owed + each - 1) / each));
}

}  // namespace perksim
