#include "sim/reach/search/inventory.hpp"

#include <algorithm>

#include "sim/design/names.hpp"

namespace perksim {

Inventory::Inventory(const OptimisticModel& model)
    : model_(model),
      ranks_(model.design().entries.size()),
      names_(model.design().names.size()),
      tagged_(model.design().tags.size()),
      spent_(scope_count(model.design())),
      room_(model) {}

bool Inventory::meets(const Requirement& leaf) const {
  if (leaf.kind == Requirement::Kind::tag) return tagged_[leaf.target] >= leaf.count;
  if (leaf.kind != Requirement::Kind::name) return false;
  const NameCounts& name = names_[leaf.target];
  return leaf.count == Requirement::top_rank ? name.at_top_rank > 0 : name.best_rank >= leaf.count;
}

void Inventory::raise(EntryIndex entry, Rank rank) {
  gains_.push_back({entry, ranks_[entry], rank});
  count(gains_.back(), 1);
  ranks_[entry] = rank;
  const Rank counted = model_.design().entries[entry].damaged ? no_limit : rank;
  for_each_name(model_.design(), entry, [&](NameIndex name) {
    best_ranks_before_.push_back(names_[name].best_rank);
    names_[name].best_rank = std::max(names_[name].best_rank, counted);
  });
}

void Inventory::undo_to(std::size_t gains) {
  for (; gains_.size() > gains; gains_.pop_back()) {
    const Gain& gain = gains_.back();
    const std::size_t kept =
        best_ranks_before_.size() - model_.design().entries[gain.entry].provides.size() - 1;
    std::size_t saved = kept;
    for_each_name(model_.design(), gain.entry,
                  [&](NameIndex name) { names_[name].best_rank = best_ranks_before_[saved++]; });
    best_ranks_before_.resize(kept);
    count(gain, -1);
    ranks_[gain.entry] = gain.from;
  }
}

void Inventory::count(const Gain& gain, int sign) {
  const Entry& entry = model_.design().entries[gain.entry];
  const bool is_new = gain.from == 0;
  if (is_new) {
    for (const TagIndex tag : entry.tags) tagged_[tag] += sign;
  }
  const Points price = model_.price(gain.entry, gain.to) - model_.price(gain.entry, gain.from);
  for_each_scope(entry, [&](ScopeIndex scope) { spent_[scope] += sign * price; });
  if (model_.enablers().make_order_matter()) {
    paid_out_ +=
        sign * (model_.paid_by(gain.entry, gain.to) - model_.paid_by(gain.entry, gain.from));
    room_.change(gain.entry, sign > 0 ? gain.from : gain.to, sign > 0 ? gain.to : gain.from);
  }
  const bool is_at_top = entry.max_rank != no_limit && gain.to >= entry.max_rank;
  if (entry.damaged ? !is_new : !is_at_top) return;
  for_each_name(model_.design(), gain.entry,
                [&](NameIndex name) { names_[name].at_top_rank += sign; });
}

}  // namespace perksim
