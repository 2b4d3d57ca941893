#include "sim/players/build_hazards.hpp"

#include <algorithm>

#include "sim/rules/changed_rules.hpp"

namespace perksim {
namespace {

/// The slot that all the sources of a card share; `none` if there is no such slot.
SlotIndex slot_of_sources(const Design& design, const Entry& card) {
  if (card.sources.empty()) return none;
  const SlotIndex slot = design.sources[card.sources.front()].slot;
  const auto is_in_it = [&](SourceIndex source) { return design.sources[source].slot == slot; };
  return std::ranges::all_of(card.sources, is_in_it) ? slot : none;
}

/// The slot in which picking a card is sure to take a new place for its source, or `none`.
SlotIndex place_still_needed(const Holdings& holdings, const Entry& card) {
  const auto has_place = [&](SourceIndex source) { return holdings.has_place(source); };
  return std::ranges::any_of(card.sources, has_place) ? none
                                                      : slot_of_sources(holdings.design(), card);
}

bool takes_a_needed_place(const Holdings& holdings, const PlanProgress& plan, const Entry& taken) {
  const SlotIndex slot = place_still_needed(holdings, taken);
  if (slot == none) return false;
  std::vector<SourceIndex> needed;
  for (const PathStep& step : plan.steps_left()) {
    const Entry& card = holdings.design().entries[step.entry];
    if (holdings.rank(step.entry) >= step.rank || place_still_needed(holdings, card) != slot)
      continue;
    if (std::ranges::includes(card.sources, taken.sources)) return false;
    if (std::ranges::find_first_of(needed, card.sources) == needed.end())
      needed.push_back(card.sources.front());
  }
  return !needed.empty() && holdings.room_in(slot) <= std::ssize(needed);
}

bool lowers_weight_of(const RuleChange& change, EntryIndex card) {
  return change.lowers() && std::ranges::binary_search(change.upgrades, card);
}

bool takes_weight_to_zero(const Holdings& holdings, const Entry& taken, EntryIndex card) {
  if (std::ranges::none_of(
          taken.changes, [&](const RuleChange& change) { return lowers_weight_of(change, card); }))
    return false;
  const Design& design = holdings.design();
  Modifier modifier;
  const auto add_ranks = [&](const Entry& entry, Rank ranks) {
    for (const RuleChange& change : entry.changes) {
      if (std::ranges::binary_search(change.upgrades, card)) modifier.add(change, ranks);
    }
  };
  for (const EntryIndex owned : holdings.owned())
    add_ranks(design.entries[owned], holdings.rank(owned));
  add_ranks(taken, 1);
  return modifier.applied_to(design.entries[card].weight, limits::weight) == 0;
}

}  // namespace

std::vector<bool> cards_at_risk(const Design& design) {
  std::vector<bool> is_at_risk(design.upgrade_count);
  for (EntryIndex card{0}; card < design.upgrade_count; ++card)
    is_at_risk[card] = slot_of_sources(design, design.entries[card]) != none;
  for (const Entry& entry : design.entries) {
    for (const RuleChange& change : entry.changes) {
      if (change.addition >= 0 && change.factor > 0) continue;
      for (const EntryIndex card : change.upgrades) is_at_risk[card] = true;
    }
  }
  return is_at_risk;
}

bool shuts_out_a_planned_card(const Holdings& holdings, const PlanProgress& plan,
                              EntryIndex taken) {
  const Entry& entry = holdings.design().entries[taken];
  return takes_a_needed_place(holdings, plan, entry) ||
         std::ranges::any_of(plan.steps_left(), [&](PathStep step) {
           return step.entry != taken && holdings.rank(step.entry) < step.rank &&
                  takes_weight_to_zero(holdings, entry, step.entry);
         });
}

}  // namespace perksim
