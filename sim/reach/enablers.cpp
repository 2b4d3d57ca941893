#include "sim/reach/enablers.hpp"

#include <algorithm>

#include "sim/design/names.hpp"

namespace perksim {

Enablers::Enablers(const Design& design)
    : design_(design),
      is_enabler_(design.entries.size()),
      room_makers_(design.slots.size()),
      relievers_(design.slots.size()),
      source_raisers_(design.sources.size()),
      raised_(design.sources.size()) {
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    for (const RuleChange& change : entry.changes) {
      if (change.addition > 0) add_change(index, change);
    }
    if (entry.is_skill && entry.has_cost_below_zero()) add(payers_, index);
    for (const EntryIndex replaced : entry.replaces) {
      add(replacers_[replaced], index);
      has_chains_ = has_chains_ || !design.entries[replaced].replaces.empty();
      if (const SlotIndex slot = design.entries[replaced].slot; slot != none)
        add(room_makers_[slot], index);
    }
  }
  for (SlotIndex slot{0}; slot < design.slots.size(); ++slot) {
    for (const EntryIndex maker : room_makers_[slot]) {
      const Entry& entry = design.entries[maker];
      if (places_given(entry, slot) > 0 || most_relief(design, entry, slot) > 0)
        relievers_[slot].push_back(maker);
    }
  }
  for (const Source& source : design.sources) {
    for_each_leaf(source.requirement, [&](const Requirement& leaf) {
      make_order_matter_ = true;
      if (leaf.kind != Requirement::Kind::name && leaf.kind != Requirement::Kind::tag) return;
      for (const EntryIndex holder : holders_of(design, leaf)) is_enabler_[holder] = true;
    });
  }
}

void Enablers::add(std::vector<EntryIndex>& list, EntryIndex entry) {
  if (list.empty() || list.back() != entry) list.push_back(entry);
  is_enabler_[entry] = true;
  make_order_matter_ = true;
}

void Enablers::add_odds_raiser(EntryIndex entry, SourceIndex source, RarityIndex rarity) {
  add(odds_raisers_[{source, rarity}], entry);
  raised_[source] |= only(rarity);
}

void Enablers::add_change(EntryIndex entry, const RuleChange& change) {
  using Rule = RuleChange::Rule;
  switch (change.rule) {
    case Rule::points: return add(payers_, entry);
    case Rule::slot_capacity: return add(room_makers_[change.slot], entry);
    case Rule::rarity_odds: return add_odds_raiser(entry, level_up_source, change.rarity);
    case Rule::source_rarity_odds:
      for (const SourceIndex source : change.sources) add_odds_raiser(entry, source, change.rarity);
      return;
    case Rule::source_weight:
    case Rule::source_chance:
      for (const SourceIndex source : change.sources) {
        if (starts_at_zero(design_.sources[source])) add(source_raisers_[source], entry);
      }
      return;
    case Rule::upgrade_weight:
      for (const EntryIndex upgrade : change.upgrades) {
        if (design_.entries[upgrade].weight == 0) add(weight_raisers_[upgrade], entry);
      }
      return;
    // A hand always holds a card, and with perfect luck that is the one needed.
    case Rule::offer_size:
    case Rule::source_offer_size:
    case Rule::rerolls:
    case Rule::banishes: return;
  }
}

std::int64_t places_given(const Entry& entry, SlotIndex slot) {
  std::int64_t places = 0;
  for (const RuleChange& change : entry.changes) {
    if (change.rule == RuleChange::Rule::slot_capacity && change.slot == slot)
      places += places_given(change);
  }
  return places;
}

int replaced_in(const Design& design, const Entry& entry, SlotIndex slot) {
  return static_cast<int>(std::ranges::count_if(
      entry.replaces, [&](EntryIndex replaced) { return design.entries[replaced].slot == slot; }));
}

int most_relief(const Design& design, const Entry& entry, SlotIndex slot) {
  return std::max(0, replaced_in(design, entry, slot) - (entry.slot == slot ? 1 : 0));
}

}  // namespace perksim
