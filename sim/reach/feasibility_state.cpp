#include "sim/reach/feasibility_state.hpp"

#include <algorithm>

#include "sim/design/names.hpp"

namespace perksim {

FeasibilityState::FeasibilityState(const OptimisticModel& model)
    : model_(&model),
      ranks_(model.design().entries.size()),
      is_pending_(model.design().entries.size()),
      names_(model.design().names.size()),
      tagged_(model.design().tags.size()),
      in_slot_(model.design().slots.size()),
      branches_(model.design().branches.size()) {
  for (const StartingRank& owned : model.design().start) {
    if (owned.rank == 0) continue;
    occupy(owned.entry, 1);
    grant({owned.entry, 0, owned.rank});
  }
}

bool FeasibilityState::is_met(const Requirement& leaf) const {
  if (leaf.kind == Requirement::Kind::tag) return tagged_[leaf.target] >= leaf.count;
  if (leaf.kind != Requirement::Kind::name) return true;  // external, or assumed fixed
  const NameCounts& name = names_[leaf.target];
  return leaf.count == Requirement::top_rank ? name.at_top_rank > 0 : name.best_rank >= leaf.count;
}

std::optional<Obstacle> FeasibilityState::obstacle_to(EntryIndex entry) const {
  if (ranks_[entry] > 0) return std::nullopt;
  const Design& design = model_->design();
  const Entry& candidate = design.entries[entry];
  EntryIndex conflicting = none;
  for_each_name(design, entry, [&](NameIndex name) {
    if (names_[name].excluders > 0) conflicting = names_[name].first_excluder;
  });
  for (const Exclusion& exclusion : candidate.excludes) {
    if (names_[exclusion.name].holders > 0) conflicting = names_[exclusion.name].first_holder;
  }
  if (conflicting != none) return Obstacle{Obstacle::Kind::exclusion, entry, conflicting};
  if (candidate.slot == none || model_->rules_damaged()) return std::nullopt;
  if (in_slot_[candidate.slot] < design.slots[candidate.slot].capacity) return std::nullopt;
  return Obstacle{Obstacle::Kind::slot, entry};
}

Resources FeasibilityState::total_cost() const {
  return {std::max(bought_.points + shortfall_, tree_floor_), bought_.picks};
}

Points FeasibilityState::points_finished_in(BranchIndex branch) const {
  if (branch == none) return bought_.points - pending_cost_.points;
  return branches_[branch].bought - branches_[branch].pending;
}

void FeasibilityState::occupy(EntryIndex entry, int sign) {
  const Design& design = model_->design();
  for_each_name(design, entry, [&](NameIndex name) {
    if (names_[name].holders == 0) names_[name].first_holder = entry;
    names_[name].holders += sign;
  });
  for (const Exclusion& exclusion : design.entries[entry].excludes) {
    NameCounts& name = names_[exclusion.name];
    if (name.excluders == 0) name.first_excluder = entry;
    name.excluders += sign;
  }
  if (design.entries[entry].slot != none) in_slot_[design.entries[entry].slot] += sign;
}

void FeasibilityState::add_cost(const Purchase& purchase, int bought, int pending) {
  const Entry& entry = model_->design().entries[purchase.entry];
  const Points picks = entry.is_skill ? 0 : purchase.to - purchase.from;
  const Points points =
      model_->price(purchase.entry, purchase.to) - model_->price(purchase.entry, purchase.from);
  bought_ = {bought_.points + bought * points, bought_.picks + bought * picks};
  pending_cost_ = {pending_cost_.points + pending * points, pending_cost_.picks + pending * picks};
  if (entry.branch == none) return;
  Branch& branch = branches_[entry.branch];
  shortfall_ -= std::max<Points>(0, branch.floor - branch.bought);
  branch.bought += bought * points;
  branch.pending += pending * points;
  shortfall_ += std::max<Points>(0, branch.floor - branch.bought);
}

void FeasibilityState::set_floor(BranchIndex branch, Points floor) {
  if (branch == none) {
    tree_floor_ = floor;
    return;
  }
  Branch& changed = branches_[branch];
  shortfall_ += std::max(floor, changed.bought) - std::max(changed.floor, changed.bought);
  changed.floor = floor;
}

void FeasibilityState::count_owned(const Purchase& purchase, int sign) {
  const Entry& entry = model_->design().entries[purchase.entry];
  const bool is_new = purchase.from == 0;
  if (is_new) {
    for (const TagIndex tag : entry.tags) tagged_[tag] += sign;
  }
  const bool is_at_top = entry.max_rank != no_limit && purchase.to >= entry.max_rank;
  if (entry.damaged ? !is_new : !is_at_top) return;
  for_each_name(model_->design(), purchase.entry,
                [&](NameIndex name) { names_[name].at_top_rank += sign; });
}

void FeasibilityState::grant(const Purchase& purchase) {
  const Design& design = model_->design();
  ranks_[purchase.entry] = purchase.to;
  count_owned(purchase, 1);
  const Rank counted = design.entries[purchase.entry].damaged ? no_limit : purchase.to;
  for_each_name(design, purchase.entry, [&](NameIndex name) {
    best_ranks_before_.push_back(names_[name].best_rank);
    names_[name].best_rank = std::max(names_[name].best_rank, counted);
  });
}

void FeasibilityState::begin(EntryIndex entry, Rank rank) {
  pending_.push_back({entry, ranks_[entry], rank});
  is_pending_[entry] = true;
  if (ranks_[entry] == 0) occupy(entry, 1);
  add_cost(pending_.back(), 1, 1);
}

void FeasibilityState::undo_begin() {
  const Purchase purchase = pending_.back();
  pending_.pop_back();
  add_cost(purchase, -1, -1);
  if (purchase.from == 0) occupy(purchase.entry, -1);
  is_pending_[purchase.entry] = false;
}

void FeasibilityState::finish() {
  Purchase purchase = pending_.back();
  pending_.pop_back();
  const BranchIndex branch = model_->design().entries[purchase.entry].branch;
  purchase.floor_before = branch == none ? tree_floor_ : branches_[branch].floor;
  const Points min_spent = model_->min_spent(purchase.entry);
  if (min_spent > 0 && purchase.from == model_->starting_rank(purchase.entry)) {
    // This skill and the pending ones are bought after its `min_spent` is reached, so their points
    // do not count toward it.
    const Points bought_later = branch == none ? pending_cost_.points : branches_[branch].pending;
    set_floor(branch, std::max(purchase.floor_before, min_spent + bought_later));
  }
  add_cost(purchase, 0, -1);
  grant(purchase);
  is_pending_[purchase.entry] = false;
  finished_.push_back(purchase);
}

void FeasibilityState::undo_finish() {
  const Purchase purchase = finished_.back();
  finished_.pop_back();
  const Entry& entry = model_->design().entries[purchase.entry];
  std::size_t saved = best_ranks_before_.size() - entry.provides.size() - 1;
  const std::size_t kept = saved;
  for_each_name(model_->design(), purchase.entry,
                [&](NameIndex name) { names_[name].best_rank = best_ranks_before_[saved++]; });
  best_ranks_before_.resize(kept);
  count_owned(purchase, -1);
  ranks_[purchase.entry] = purchase.from;
  add_cost(purchase, 0, 1);
  set_floor(entry.branch, purchase.floor_before);
  is_pending_[purchase.entry] = true;
  pending_.push_back(purchase);
}

}  // namespace perksim
