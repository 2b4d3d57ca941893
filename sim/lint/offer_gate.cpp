#include "sim/lint/offer_gate.hpp"

#include <algorithm>
#include <utility>

#include "sim/design/card_places.hpp"
#include "sim/design/names.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/lint/slot_bounds.hpp"

namespace perksim {
namespace {

bool may_take(const RecipePlace& place, std::size_t filters, const Entry& upgrade, bool is_owned) {
  for (std::size_t filter = 0; filter < filters; ++filter) {
    const bool is_rolled = place.odds.empty() || place.odds[filter] > 0;
    if (is_rolled && passes(place.filters[filter], upgrade, is_owned)) return true;
  }
  return false;
}

}  // namespace

bool has_gated_offers(const OptimisticModel& model) {
  const Design& design = model.design();
  if (design.upgrade_count == 0 || model.is_anything_damaged()) return false;
  const auto is_gated = [](const Source& source) {
    return source.extra || is_conditional(source) || !source.choices.empty();
  };
  return uses_recipe(design) || uses_changes(design) ||
         std::ranges::any_of(design.sources, is_gated);
}

OfferGate::OfferGate(const OptimisticModel& model, const RuleBounds& bounds)
    : model_(&model),
      bounds_(&bounds),
      rules_(model.design()),
      ranks_(model.design().entries.size()),
      name_ranks_(model.design().names.size()),
      name_is_maxed_(model.design().names.size()),
      tag_counts_(model.design().tags.size()),
      room_(room_at_start(model)),
      sources_(model.design().sources.size()),
      is_barred_(model.design().sources.size()),
      is_switched_off_(model.design().upgrade_count),
      is_waiting_(model.design().upgrade_count) {
  for (const StartingRank& owned : design().start) {
    for (const RuleChange& change : design().entries[owned.entry].changes)
      rules_->add(change, owned.rank);
    raise(owned.entry, owned.rank);
  }
  review_sources();
}

void OfferGate::set_barred(SourceIndex source, bool is_barred) {
  is_barred_[source] = is_barred;
  sources_are_stale_ = true;
  review_sources();
}

void OfferGate::catch_up(const Reachability& reach) {
  if (!is_active()) return;
  for (EntryIndex entry{0}; entry < design().entry_count(); ++entry) {
    if (reach.is_reached(entry)) own(entry);
  }
  review_sources();
  for (EntryIndex upgrade{0}; upgrade < design().upgrade_count; ++upgrade) {
    // Its only edge comes from its requirement.
    if (!reach.is_reached(upgrade) && reach.count(upgrade) > 0 && !is_dealt(upgrade)) wait(upgrade);
  }
}

void OfferGate::assume_reached(Reachability& reach, GoalIndex goal) {
  reach.assume_reached(goal);
  if (is_active()) own(goal);
}

void OfferGate::propagate(Reachability& reach, const Reachability::GoalFilter& accept) {
  if (!is_active()) return reach.propagate(accept);
  const auto admit = [&](GoalIndex goal) {
    if (!is_dealt(goal)) {
      wait(EntryIndex{goal});
      return false;
    }
    if (!accept(goal)) return false;
    own(goal);
    return true;
  };
  while (true) {
    reach.propagate(admit);
    review_sources();
    if (to_retry_.empty()) return;
    for (const EntryIndex upgrade : std::exchange(to_retry_, {})) {
      if (!is_waiting_[upgrade] || !is_dealt(upgrade)) continue;
      is_waiting_[upgrade] = false;
      if (!reach.is_reached(upgrade) && admit(upgrade)) reach.assume_reached(upgrade);
    }
  }
}

void OfferGate::wait(EntryIndex upgrade) {
  if (!is_waiting_[upgrade]) waiting_.push_back(upgrade);
  is_waiting_[upgrade] = true;
}

void OfferGate::own(GoalIndex goal) {
  if (model_->is_build(goal)) return;
  const EntryIndex index{goal};
  const Entry& entry = design().entries[index];
  const Rank from = ranks_[index];
  const Rank top = bounds_->top_rank(index);
  if (from >= top) return;
  for (const RuleChange& change : entry.changes) {
    if (!change.raises()) continue;
    rules_->add(change, top - from);
    sources_are_stale_ |= change.upgrades.empty();
    for (const EntryIndex upgrade : change.upgrades) {
      if (is_waiting_[upgrade]) to_retry_.push_back(upgrade);
    }
  }
  add_room_made(*model_, index, from, top, room_);
  sources_are_stale_ |= model_->enablers().is_enabler(index);
  raise(index, top);
}

void OfferGate::raise(EntryIndex entry, Rank rank) {
  const Entry& raised = design().entries[entry];
  if (std::exchange(ranks_[entry], rank) == 0 && rank > 0) {
    for (const TagIndex tag : raised.tags) ++tag_counts_[tag];
  }
  for_each_name(design(), entry, [&](NameIndex name) {
    name_ranks_[name] = std::max(name_ranks_[name], rank);
    if (rank == raised.max_rank && rank != no_limit) name_is_maxed_[name] = true;
  });
}

bool OfferGate::holds(const Requirement& part) const {
  using Kind = Requirement::Kind;
  if (part.kind == Kind::group) {
    const auto met =
        std::ranges::count_if(part.parts, [&](const Requirement& each) { return holds(each); });
    return met >= std::min<std::ptrdiff_t>(part.count, std::ssize(part.parts));
  }
  if (part.kind == Kind::external || part.kind == Kind::broken || model_->is_impossible(part, none))
    return true;
  if (part.kind == Kind::tag) return tag_counts_[part.tag()] >= part.count;
  return part.count == Requirement::top_rank ? name_is_maxed_[part.name()]
                                             : name_ranks_[part.name()] >= part.count;
}

OfferGate::SourceState OfferGate::state_of(SourceIndex source) const {
  const Source& stated = design().sources[source];
  const SourceRun& run = bounds_->of(source);
  SourceState state;
  state.occurs = !is_barred_[source] && run.last > 0 && rules_->frequency(source) > 0 &&
                 (stated.slot == none || has_room(stated.slot)) &&
                 (sources_[source].occurs || holds(stated.requirement));
  state.places =
      std::min<std::size_t>(recipe_of(design(), source).size(), rules_->offer_size(source));
  for (RarityIndex rarity{0}; rarity < design().rarities.size(); ++rarity) {
    if (rules_->odds(source, rarity, run.top_odds[rarity]) > 0) state.at_best |= only(rarity);
    if (!odds_apply(design(), design().tricks) || rules_->odds(source, rarity, 0) > 0)
      state.throughout |= only(rarity);
  }
  return state;
}

/// A source's state changes only a few times, so each waiting upgrade is tried only so often.
void OfferGate::review_sources() {
  if (!std::exchange(sources_are_stale_, false)) return;
  bool has_changed = false;
  for (SourceIndex source{0}; source < sources_.size(); ++source) {
    const SourceState state = state_of(source);
    has_changed |= std::exchange(sources_[source], state) != state;
  }
  if (!has_changed) return;
  std::erase_if(waiting_, [&](EntryIndex upgrade) { return !is_waiting_[upgrade]; });
  to_retry_ = waiting_;
}

bool OfferGate::deals(SourceIndex source) const {
  return occurs(source) && most_choices_of(design().sources[source]) > 0;
}

bool OfferGate::has_odds(SourceIndex source, const Entry& upgrade) const {
  const SourceState& state = sources_[source];
  const SourceRun& run = bounds_->of(source);
  if (run.first > upgrade.until_level) return false;
  return upgrade.fallback || std::ranges::any_of(upgrade.rarities, [&](RarityIndex rarity) {
           return contains(state.throughout, rarity) ||
                  (contains(state.at_best, rarity) &&
                   run.first_odds[rarity] <= upgrade.until_level);
         });
}

bool OfferGate::has_place(SourceIndex source, const Entry& upgrade, bool is_owned) const {
  const Recipe& recipe = recipe_of(design(), source);
  if (recipe.empty() || upgrade.fallback) return true;
  if (design().tricks.rarity_weights && may_be_guaranteed(design(), source, upgrade)) return true;
  for (std::size_t place = 0; place < sources_[source].places; ++place) {
    if (may_take(recipe[place], bounds_->filters_in_reach(source, place), upgrade, is_owned))
      return true;
  }
  return false;
}

bool OfferGate::is_dealt(GoalIndex goal) const {
  return !is_active() || goal >= design().upgrade_count ||
         is_dealt(EntryIndex{goal}, model_->starting_rank(goal) > 0);
}

/// Without pick-three, a hand with several picks may hold a new card twice.
bool OfferGate::is_dealt_again(EntryIndex upgrade) const {
  return !is_active() || upgrade >= design().upgrade_count || is_dealt(upgrade, true) ||
         !design().tricks.pick_three;
}

bool OfferGate::is_dealt(EntryIndex upgrade, bool is_owned) const {
  const Entry& entry = design().entries[upgrade];
  if (is_switched_off_[upgrade] || (!entry.fallback && rules_->weight(upgrade) == 0)) return false;
  const auto holds_it = [&](SourceIndex source) {
    return deals(source) && has_odds(source, entry) && has_place(source, entry, is_owned);
  };
  if (!entry.sources.empty()) return std::ranges::any_of(entry.sources, holds_it);
  for (SourceIndex source{0}; source < sources_.size(); ++source) {
    if (holds_it(source)) return true;
  }
  return false;
}

}  // namespace perksim
