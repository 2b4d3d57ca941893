#include "sim/reach/basket.hpp"

#include <algorithm>

namespace perksim {

Basket::Basket(const Facts& facts)
    : facts_(&facts),
      ranks_(facts.design().entries.size()),
      is_begun_(facts.design().entries.size()),
      names_(facts.design().names.size()),
      tagged_(facts.design().tags.size()),
      in_slot_(facts.design().slots.size()),
      branches_(facts.design().branches.size()) {
  for (const StartingRank& owned : facts.design().start) {
    if (owned.rank == 0) continue;
    take_place(owned.entry, 1);
    grant({owned.entry, 0, owned.rank});
  }
}

bool Basket::meets(const Requirement& leaf) const {
  if (leaf.kind == Requirement::Kind::tag) return tagged_[leaf.target] >= leaf.count;
  if (leaf.kind != Requirement::Kind::name) return true;  // external, or taken as mended
  const NameUse& name = names_[leaf.target];
  return leaf.count == Requirement::top_rank ? name.at_top_rank > 0 : name.best_rank >= leaf.count;
}

std::optional<Obstacle> Basket::obstacle_to(EntryIndex entry) const {
  if (ranks_[entry] > 0) return std::nullopt;
  const Design& design = facts_->design();
  const Entry& newcomer = design.entries[entry];
  EntryIndex rival = none;
  for_each_name(design, entry, [&](NameIndex name) {
    if (names_[name].excluders > 0) rival = names_[name].first_excluder;
  });
  for (const Exclusion& exclusion : newcomer.excludes) {
    if (names_[exclusion.name].holders > 0) rival = names_[exclusion.name].first_holder;
  }
  if (rival != none) return Obstacle{Obstacle::Kind::exclusion, entry, rival};
  if (newcomer.slot == none || facts_->rules_damaged()) return std::nullopt;
  if (in_slot_[newcomer.slot] < design.slots[newcomer.slot].capacity) return std::nullopt;
  return Obstacle{Obstacle::Kind::slot, entry};
}

Spend Basket::spent() const {
  return {std::max(bought_.points + shortfall_, tree_floor_), bought_.picks};
}

Points Basket::finished_in(BranchIndex branch) const {
  if (branch == none) return bought_.points - waiting_.points;
  return branches_[branch].bought - branches_[branch].waiting;
}

void Basket::take_place(EntryIndex entry, int sign) {
  const Design& design = facts_->design();
  for_each_name(design, entry, [&](NameIndex name) {
    if (names_[name].holders == 0) names_[name].first_holder = entry;
    names_[name].holders += sign;
  });
  for (const Exclusion& exclusion : design.entries[entry].excludes) {
    NameUse& name = names_[exclusion.name];
    if (name.excluders == 0) name.first_excluder = entry;
    name.excluders += sign;
  }
  if (design.entries[entry].slot != none) in_slot_[design.entries[entry].slot] += sign;
}

void Basket::pay(const Purchase& purchase, int bought, int waiting) {
  const Entry& entry = facts_->design().entries[purchase.entry];
  const Points picks = entry.is_skill ? 0 : purchase.to - purchase.from;
  const Points points =
      facts_->price(purchase.entry, purchase.to) - facts_->price(purchase.entry, purchase.from);
  bought_ = {bought_.points + bought * points, bought_.picks + bought * picks};
  waiting_ = {waiting_.points + waiting * points, waiting_.picks + waiting * picks};
  if (entry.branch == none) return;
  Branch& branch = branches_[entry.branch];
  shortfall_ -= std::max<Points>(0, branch.floor - branch.bought);
  branch.bought += bought * points;
  branch.waiting += waiting * points;
  shortfall_ += std::max<Points>(0, branch.floor - branch.bought);
}

void Basket::set_floor(BranchIndex branch, Points floor) {
  if (branch == none) {
    tree_floor_ = floor;
    return;
  }
  Branch& changed = branches_[branch];
  shortfall_ += std::max(floor, changed.bought) - std::max(changed.floor, changed.bought);
  changed.floor = floor;
}

void Basket::count_owned(const Purchase& purchase, int sign) {
  const Entry& entry = facts_->design().entries[purchase.entry];
  const bool is_new = purchase.from == 0;
  if (is_new) {
    for (const TagIndex tag : entry.tags) tagged_[tag] += sign;
  }
  const bool is_at_top = entry.max_rank != no_limit && purchase.to >= entry.max_rank;
  if (entry.damaged ? !is_new : !is_at_top) return;
  for_each_name(facts_->design(), purchase.entry,
                [&](NameIndex name) { names_[name].at_top_rank += sign; });
}

void Basket::grant(const Purchase& purchase) {
  const Design& design = facts_->design();
  ranks_[purchase.entry] = purchase.to;
  count_owned(purchase, 1);
  const Rank counted = design.entries[purchase.entry].damaged ? no_limit : purchase.to;
  for_each_name(design, purchase.entry, [&](NameIndex name) {
    best_ranks_before_.push_back(names_[name].best_rank);
    names_[name].best_rank = std::max(names_[name].best_rank, counted);
  });
}

void Basket::begin(EntryIndex entry, Rank rank) {
  begun_.push_back({entry, ranks_[entry], rank});
  is_begun_[entry] = true;
  if (ranks_[entry] == 0) take_place(entry, 1);
  pay(begun_.back(), 1, 1);
}

void Basket::undo_begin() {
  const Purchase purchase = begun_.back();
  begun_.pop_back();
  pay(purchase, -1, -1);
  if (purchase.from == 0) take_place(purchase.entry, -1);
  is_begun_[purchase.entry] = false;
}

void Basket::finish() {
  Purchase purchase = begun_.back();
  begun_.pop_back();
  const BranchIndex branch = facts_->design().entries[purchase.entry].branch;
  purchase.floor_before = branch == none ? tree_floor_ : branches_[branch].floor;
  const Points min_spent = facts_->min_spent(purchase.entry);
  if (min_spent > 0 && purchase.from == facts_->start(purchase.entry)) {
    // This skill and those that wait for it come after its gate, so they cannot help to pay it.
    const Points after_gate = branch == none ? waiting_.points : branches_[branch].waiting;
    set_floor(branch, std::max(purchase.floor_before, min_spent + after_gate));
  }
  pay(purchase, 0, -1);
  grant(purchase);
  is_begun_[purchase.entry] = false;
  finished_.push_back(purchase);
}

void Basket::undo_finish() {
  const Purchase purchase = finished_.back();
  finished_.pop_back();
  const Entry& entry = facts_->design().entries[purchase.entry];
  std::size_t saved = best_ranks_before_.size() - entry.provides.size() - 1;
  const std::size_t kept = saved;
  for_each_name(facts_->design(), purchase.entry,
                [&](NameIndex name) { names_[name].best_rank = best_ranks_before_[saved++]; });
  best_ranks_before_.resize(kept);
  count_owned(purchase, -1);
  ranks_[purchase.entry] = purchase.from;
  pay(purchase, 0, 1);
  set_floor(entry.branch, purchase.floor_before);
  is_begun_[purchase.entry] = true;
  begun_.push_back(purchase);
}

}  // namespace perksim
