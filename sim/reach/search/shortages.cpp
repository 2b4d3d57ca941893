#include "sim/reach/search/shortages.hpp"

#include <algorithm>
#include <set>

#include "sim/reach/search/offer_conditions.hpp"

namespace perksim {
namespace {

Points capped_sum(Points one, Points other) { return std::min(PathCost::unlimited, one + other); }

/// How many more places an entry's first rank could free in a slot than it takes there, with
/// `newcomer` as good as planned. Replacing something unplanned frees only the place that this
/// would take, unless it replaces more in turn.
std::int64_t relief_by(const PartialPath& path, EntryIndex index, SlotIndex slot,
                       EntryIndex newcomer = none) {
  const Entry& entry = path.rules().entry(index);
  if (path.planned(index) > 0) return 0;
  const SlotRoom& room = path.occupancy().room();
  const auto freed = std::ranges::count_if(entry.replaces, [&](EntryIndex replaced) {
    const Entry& old = path.rules().entry(replaced);
    return old.slot == slot && !room.is_replaced(replaced) &&
           (path.planned(replaced) > 0 || replaced == newcomer || !old.replaces.empty());
  });
  return std::max<std::int64_t>(0,
                                freed - (entry.slot == slot && !room.is_replaced(index) ? 1 : 0));
}

/// A payer's first unplanned rank that pays more than it costs; 0 if there is none.
/// Where all ranks of a skill are alike, it is as high as it takes to gain `wanted`.
Rank profitable_rank(const PartialPath& path, EntryIndex payer, Points wanted) {
  const Entry& entry = path.rules().entry(payer);
  const Rank cap = path.rank_cap(payer);
  for (Rank rank = path.planned(payer); rank < cap; path.rules().count_steps(1)) {
    const Points gain =
        entry.points_paid_by(rank + 1) - (entry.is_skill ? entry.cost_of(rank + 1) : 0);
    const bool are_alike = entry.costs.size() == 1;
    if (gain > 0 && are_alike && entry.is_skill) {
      const auto most = rank + static_cast<Rank>(std::clamp<Points>(wanted / gain, 1, cap - rank));
      if (path.allows({payer, most})) return most;
    }
    if (gain > 0) return rank + 1;
    if (are_alike) break;
    ++rank;
  }
  return 0;
}

/// By how much a payer's ranks from `from` to `to` can leave a player better off, at most.
Points most_gain(const PathRules& rules, EntryIndex payer, Rank from, Rank to) {
  const Entry& entry = rules.entry(payer);
  if (entry.costs.size() == 1) {
    const Points each = std::max<Points>(0, entry.points_paid_by(1) - entry.cost_of(1));
    return std::min(unlimited_points, each * (to - from));
  }
  Points gain = 0;
  for (Rank rank = from + 1; rank <= std::min(to, entry.max_rank); ++rank)
    gain += std::max<Points>(0, entry.points_paid_by(rank) - entry.cost_of(rank));
  return gain;
}

Points missing_points(const PartialPath& path) {
  if (path.rules().model().enablers().payers().empty()) return 0;
  return path.totals().cost.points -
         std::max<Points>(0, path.points_of_levels() + path.taken().paid_out());
}

/// A slot that `start` overfills may stay so.
bool overfills_its_slot(const PartialPath& path, EntryIndex entry) {
  const SlotIndex slot = path.rules().entry(entry).slot;
  return slot != none && path.base().rank(entry) == 0 && !path.rules().model().rules_damaged() &&
         path.taken().room().room_in(slot) <
             std::min<std::int64_t>(0, path.base().room().room_in(slot));
}

/// The latest entry of the path that has no place, or that cannot be dealt; `none` if all is well.
EntryIndex stranded_entry(const PartialPath& path) {
  const std::span<const EntryIndex> raised = path.raised();
  path.rules().count_steps(std::ssize(raised));
  for (std::size_t i = raised.size(); i-- > 0;) {
    if (overfills_its_slot(path, raised[i]) ||
        !can_be_dealt_to(path.rules().model(), path.taken(), raised[i]))
      return raised[i];
  }
  return none;
}

void add_payers(const PartialPath& path, Points wanted, std::vector<PathStep>& steps) {
  const PathRules& rules = path.rules();
  const Points owed = path.base_clock().spent + path.totals().cost.points;
  for (const EntryIndex payer : rules.model().enablers().payers()) {
    // Once its own ranks pay for all the rest, more of them cannot help.
    const Rank from = path.base().rank(payer);
    const Points paid =
        rules.model().paid_by(payer, path.planned(payer)) - rules.model().paid_by(payer, from);
    if (rules.entry(payer).costs.size() == 1 && paid >= owed) continue;
    if (const Rank rank = profitable_rank(path, payer, wanted); rank > 0)
      steps.push_back({payer, rank});
  }
}

void add_room_makers(const PartialPath& path, SlotIndex slot, std::vector<PathStep>& steps) {
  const std::int64_t crowding = path.occupancy().room().crowding_of(slot);
  if (crowding <= 0) return;
  for (const EntryIndex maker : path.rules().model().enablers().relievers(slot)) {
    const Entry& entry = path.rules().entry(maker);
    const Rank planned = path.planned(maker);
    const std::int64_t each = places_given(entry, slot);
    const bool frees_a_place =
        planned == 0 && most_relief(path.rules().design(), entry, slot) > 0 &&
        std::ranges::any_of(entry.replaces, [&](EntryIndex replaced) {
          return path.planned(replaced) > 0 || !path.rules().entry(replaced).replaces.empty();
        });
    if (frees_a_place || (each > 0 && each * planned < crowding))
      steps.push_back({maker, planned + 1});
  }
}

}  // namespace

bool may_get_room(const PartialPath& path, EntryIndex entry) {
  const PathRules& rules = path.rules();
  const SlotIndex slot = rules.entry(entry).slot;
  const SlotRoom& room = path.occupancy().room();
  if (room.is_replaced(entry)) return true;
  // It may take the place of what it replaces, or of what that replaces in turn.
  for (const EntryIndex replaced : rules.entry(entry).replaces) {
    const Entry& old = rules.entry(replaced);
    if (old.slot == slot && !room.is_replaced(replaced) && !old.replaces.empty()) return true;
  }
  // One that only swaps places does free one if something planned replaces it in turn.
  const Enablers& enablers = rules.model().enablers();
  std::int64_t places = room.room_in(slot);
  for (const EntryIndex maker :
       enablers.has_chains() ? enablers.room_makers(slot) : enablers.relievers(slot)) {
    rules.count_steps(2);
    if (!path.could_rise(maker)) continue;
    places += relief_by(path, maker, slot, entry) +
              places_given(rules.entry(maker), slot) * (path.rank_cap(maker) - path.planned(maker));
    if (places > 0) return true;
  }
  return false;
}

Funds::Funds(const PartialPath& path) : planned_(path.totals().cost) {
  const PathRules& rules = path.rules();
  const OptimisticModel& model = rules.model();
  if (model.enablers().payers().empty() || !rules.is_timed()) return;
  certain_ = path.points_of_levels();
  for (const EntryIndex payer : model.enablers().payers()) {
    rules.count_steps(4);
    const Entry& entry = rules.entry(payer);
    const Rank from = path.planned(payer);
    certain_ = capped_sum(certain_, model.paid_by(payer, from));
    if (!path.could_rise(payer)) continue;
    const Rank to = std::max(from, std::min(path.rank_cap(payer), rules.top_rank_in_time(payer)));
    const Points paid = model.paid_by(payer, to) - model.paid_by(payer, from);
    if (entry.is_skill) {
      of_skills_ = capped_sum(of_skills_, paid);
      of_skills_after_costs_ =
          capped_sum(of_skills_after_costs_, most_gain(rules, payer, from, to));
    } else if (to > from) {
      of_cards_ = capped_sum(of_cards_, paid);
      of_best_card_ = std::max(of_best_card_, entry.points_paid_by(1));
      cheapest_pick_ = std::min(cheapest_pick_, rules.price(payer, 0, 1).picks);
    }
  }
}

/// The bound may include the price of skills that pay, so only the planned points can be set
/// against what those leave after their costs.
PathCost Funds::tighten(PathCost least) const {
  const auto beyond = [&](Points points, Points paid) {
    return points == 0 ? 0 : points - certain_ - paid;
  };
  const Points missing =
      std::max(beyond(least.points, of_skills_), beyond(planned_.points, of_skills_after_costs_));
  if (missing <= 0) return least;
  if (missing > of_cards_) return PathCost::never();
  const std::int64_t picks = std::min<Points>((missing - 1) / of_best_card_ + 1, no_limit);
  return {std::max(least.picks, planned_.picks + picks * cheapest_pick_), least.points};
}

SlotIndex overfilled_slot(const PartialPath& path) {
  const Enablers& enablers = path.rules().model().enablers();
  if (!path.rules().minds_order() || path.rules().model().rules_damaged()) return none;
  for (const EntryIndex entry : path.raised()) {
    const SlotIndex slot = path.rules().entry(entry).slot;
    if (slot != none && !enablers.relievers(slot).empty() &&
        path.occupancy().room().room_in(slot) < 0)
      return slot;
  }
  return none;
}

bool has_shortage(const PartialPath& path) {
  return missing_points(path) > 0 || stranded_entry(path) != none;
}

Shortage first_shortage(const PartialPath& path) {
  Shortage shortage;
  const PathRules& rules = path.rules();
  const EntryIndex entry = stranded_entry(path);
  if (entry == none) {
    add_payers(path, missing_points(path), shortage.remedies);
  } else if (overfills_its_slot(path, entry)) {
    const SlotIndex slot = rules.entry(entry).slot;
    for (const EntryIndex maker : rules.model().enablers().room_makers(slot)) {
      const bool helps =
          relief_by(path, maker, slot) > 0 || places_given(rules.entry(maker), slot) > 0;
      if (helps && path.could_rise(maker))
        shortage.remedies.push_back({maker, path.planned(maker) + 1});
    }
    shortage.obstacle = {Obstacle::Kind::slot, entry};
  } else {
    shortage.remedies = openers_of(rules.model(), path.taken(), entry);
    shortage.obstacle = {Obstacle::Kind::not_dealt, entry};
    if (!shortage.remedies.empty()) shortage.obstacle->other = shortage.remedies.front().entry;
  }
  return shortage;
}

std::vector<PathStep> enablers_for_an_order(const PartialPath& path) {
  const PathRules& rules = path.rules();
  std::vector<PathStep> steps;
  std::set<SlotIndex> slots;
  for (const EntryIndex entry : path.raised()) {
    const SlotIndex slot = rules.entry(entry).slot;
    if (slot != none && slots.insert(slot).second) add_room_makers(path, slot, steps);
    for (const PathStep& opener : openers_of(rules.model(), path.base(), entry))
      steps.push_back(opener);
  }
  const RunClock& start = path.base_clock();
  const Points in_hand =
      rules.design().points_per_level * start.level + path.base().paid_out() - start.spent;
  if (rules.is_timed() && path.totals().cost.points > std::max<Points>(0, in_hand))
    add_payers(path, 1, steps);
  rules.count_steps(std::ssize(path.raised()) + std::ssize(steps));
  return steps;
}

}  // namespace perksim
