#include "sim/reach/search/path_rules.hpp"

#include <algorithm>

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

bool PathRules::advance(RunClock& clock, EntryIndex index, Rank from, Rank to) const {
  if (!is_timed() || to <= from) return true;
  clock.level = std::max(clock.level, model().min_level(index));
  // A prompt player does nothing more in a level once it has picked.
  if (query_.pace == Pace::prompt) clock.level = std::max(clock.level, clock.choice);
  if (!entry(index).is_skill) {
    if (!advance_by_picks(clock, index, to - from)) return false;
  } else if (const Points points = price(index, from, to).points; points > 0) {
    const Points each = design().points_per_level;
    clock.spent += points;
    clock.level = std::max(clock.level,
                           each == 0 ? no_limit : level_at_most((clock.spent + each - 1) / each));
  }
  return clock.level <= std::min(model().until_level(index), query_.last_level);
}

/// Choices are settled in the order of their levels, so each pick uses up those before its own.
bool PathRules::advance_by_picks(RunClock& clock, EntryIndex upgrade, Rank picks) const {
  if (query_.pace == Pace::prompt) clock.choice = std::max(clock.choice, clock.level);
  while (picks > 0) {
    const Level offer = model().next_offer(upgrade, std::min(clock.choice, no_limit - 1));
    if (offer == no_limit) return false;
    steps_ += 1 + std::max(0, std::min(offer, design().levels) - clock.choice);
    const Rank in_a_row = offer > design().levels ? picks : 1;
    picks -= in_a_row;
    clock.choice = level_at_most(std::int64_t{offer} + in_a_row);
  }
  clock.level = std::max(clock.level, clock.choice - 1);
  return true;
}

}  // namespace perksim
