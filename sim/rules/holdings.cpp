#include "sim/rules/holdings.hpp"

#include <algorithm>
#include <limits>

namespace perksim {
namespace {

/// More places than anything could fill, and few enough that their sums cannot overflow.
constexpr std::int64_t endless_room = 1'000'000'000'000;

/// An entry's blocks for a player who owns nothing.
Blocks initial_blocks(const Entry& entry) {
  return (entry.requirement.is_empty() ? 0 : block::requirement) |
         (entry.min_level > 1 ? block::level : 0) | (entry.min_spent > 0 ? block::gate : 0);
}

/// Each block of an entry changes at most once, and so does each of its tags. Only the block of the
/// level can change a second time.
std::size_t most_changes(const Design& design) {
  std::size_t changes = 0;
  for (const Entry& entry : design.entries) changes += block::kinds + 1 + entry.tags.size();
  return changes;
}

}  // namespace

Holdings::Holdings(const Design& design)
    : design_(&design),
      table_(std::make_shared<const TriggerTable>(design)),
      triggers_(table_->triggers.data()),
      level_counter_(table_->level),
      counters_(table_->first_trigger.size()),
      entry_states_(design.entry_count()),
      owned_(design.entry_count()),
      most_lasting_changes_(most_changes(design)),
      changes_(most_lasting_changes_) {
  std::vector<Rank> start(design.entry_count());
  for (const StartingRank& given : design.start) start[given.entry] = given.rank;
  set_ranks(start, 0);
  start_ = std::make_shared<const StartState>(
      StartState{counters_, entry_states_, owned_.size(), owned_tags_, rule_gains_});
  needs_full_restart_ = false;
}

void Holdings::restart() {
  const StartState& start = *start_;
  if (needs_full_restart_) {
    counters_ = start.counters;
    entry_states_ = start.entry_states;
    owned_.clear();
    for (EntryIndex entry{0}; entry < entry_states_.size(); ++entry) {
      owned_.push_if(rank(entry) > 0, entry);
    }
    rule_gains_ = start.rule_gains;
    needs_full_restart_ = false;
  }
  for (const EntryIndex entry : owned_) counters_[entry] = start.counters[entry];
  for (const CounterIndex index : changed_counters_) counters_[index] = start.counters[index];
  for (const Change& change : changes_)
    entry_states_[change.entry] = start.entry_states[change.entry];
  level_ = 0;
  counters_[level_counter_] = start.counters[level_counter_];
  counters_[table_->tree_spent] = start.counters[table_->tree_spent];
  owned_.shrink_to(start.owned_count);
  owned_tags_ = start.owned_tags;
  rule_gains_.resize(start.rule_gains.size());
  ++epoch_;
  changed_counters_.clear();
  changes_.clear();
  after_change();
}

void Holdings::set_ranks(std::span<const Rank> ranks, Level level) {
  std::vector<SourceIndex> with_places;
  for (SourceIndex source{0}; source < design_->sources.size(); ++source) {
    if (has_place(source)) with_places.push_back(source);
  }
  rule_gains_.clear();
  ++epoch_;
  for (CounterIndex index = 0; index < counters_.size(); ++index) {
    counters_[index] = {0, table_->first_trigger[index]};
  }
  counters_[level_counter_].count = level_ = level;
  changes_.clear();
  owned_.clear();
  owned_tags_ = 0;
  // All counts are set before any trigger fires, so that a full slot knows which members are owned.
  for (EntryIndex index{0}; index < ranks.size(); ++index) {
    const Entry& entry = design_->entries[index];
    entry_states_[index] = {table_->tag_bits[index],
                            initial_blocks(entry) | (blocks(index) & block::banished)};
    counters_[index].count = ranks[index];
    owned_.push_if(ranks[index] > 0, index);
    if (ranks[index] > 0) owned_tags_ |= entry_states_[index].tags;
  }
  for (const EntryIndex index : owned_) {
    for (const EntryIndex old : design_->entries[index].replaces) add_block(old, block::replaced);
  }
  for (CounterIndex index = 0; index < counters_.size(); ++index) {
    fire_triggers(index, counters_[index].count);
  }
  for (const SourceIndex source : with_places) add_place_of(source);
  for (SlotIndex slot{0}; slot < table_->slots.size(); ++slot) {
    if (table_->slots[slot].is_flexible) review_slot_blocks(slot, table_->slots[slot].all);
  }
  for (const EntryIndex index : owned_) {
    const Entry& entry = design_->entries[index];
    if (!entry.is_skill || !start_) continue;
    spend(entry.branch, entry.cost_between(starting_rank(index), ranks[index]));
  }
  changed_counters_.clear();
  changes_.clear();
  needs_full_restart_ = true;
  after_change();
}

void Holdings::spend(BranchIndex branch, Points points) {
  raise(table_->tree_spent, spent(none) + points);
  if (branch != none) add_to(table_->tree_spent + branch + 1, points);
  after_change();
}

void Holdings::take_place(SourceIndex source) {
  if (design_->sources[source].slot == none || has_place(source)) return;
  add_place_of(source);
  after_change();
}

std::vector<Rank> Holdings::ranks() const {
  std::vector<Rank> all(entry_states_.size());
  for (const EntryIndex entry : owned_) all[entry] = rank(entry);
  return all;
}

int Holdings::owned_with_tag(TagIndex tag) const {
  const CounterIndex counter = table_->tag_counters[tag];
  if (counter != none) return static_cast<int>(counters_[counter].count);
  return static_cast<int>(std::ranges::count_if(
      design_->tags[tag].holders, [&](EntryIndex holder) { return rank(holder) > 0; }));
}

bool Holdings::holds(const Requirement& requirement) const {
  switch (requirement.kind) {
    case Requirement::Kind::broken: return false;
    case Requirement::Kind::external: return true;
    case Requirement::Kind::tag: return owned_with_tag(requirement.tag()) >= requirement.count;
    case Requirement::Kind::name:
      return std::ranges::any_of(design_->names[requirement.name()].holders,
                                 [&](EntryIndex holder) {
                                   return rank(holder) >= design_->rank_asked(requirement, holder);
                                 });
    case Requirement::Kind::group: break;
  }
  return std::ranges::count_if(requirement.parts, [&](const Requirement& part) {
           return holds(part);
         }) >= requirement.count;
}

ShownCard Holdings::show(Card card) const {
  return {card, rank(card.upgrade), dead_cause(card.upgrade), has_owned_tag(card.upgrade),
          is_past(card.upgrade)};
}

void Holdings::add_to(CounterIndex index, std::int64_t amount) {
  changed_counters_.push_back(index);
  raise(index, counters_[index].count + amount);
}

[[gnu::noinline]] void Holdings::fire_triggers(CounterIndex index, std::int64_t rise) {
  Counter& counter = counters_[index];
  while (triggers_[counter.next_trigger].at <= counter.count) {
    const Trigger& trigger = triggers_[counter.next_trigger++];
    // Testing for the usual effect first spares a jump that is hard to predict.
    if (trigger.effect == Trigger::Effect::flip) [[likely]] {
      flip(trigger);
    } else {
      fire(trigger, index);
    }
  }
  const std::int64_t latest = std::numeric_limits<std::int32_t>::max();
  counter.due = static_cast<std::int32_t>(std::min(triggers_[counter.next_trigger].at, latest));
  if (triggers_[counter.next_trigger].each_rank_acts) [[unlikely]] {
    counter.due = 0;
    if (rise > 0) apply_ranks(EntryIndex{index}, static_cast<Rank>(rise));
  }
}

[[gnu::noinline]] void Holdings::apply_ranks(EntryIndex index, Rank gained) {
  using Rule = RuleChange::Rule;
  const Entry& entry = design_->entries[index];
  bool changes_offers = false;
  for (const RuleChange& change : entry.changes) {
    const auto added = [&] { return static_cast<std::int64_t>(change.addition) * gained; };
    switch (change.rule) {
      case Rule::slot_capacity: use_places(change.slot, -std::min(added(), endless_room)); break;
      case Rule::rerolls:
      case Rule::banishes:
      case Rule::points: add_to(payout_counter(change.rule), added()); break;
      default: changes_offers = true;
    }
  }
  if (changes_offers) rule_gains_.push_back({index, gained});
  // A rank of `start` has no price, and so none below 0.
  if (!entry.is_skill || !start_) return;
  const Rank from = std::max(rank(index) - gained, starting_rank(index));
  add_to(payout_counter(Rule::points), entry.paid_by_costs(from, rank(index)));
}

/// The places that are freed and taken in the entry's own slot are netted, so that an evolution
/// does not open a full slot only to close it again.
void Holdings::occupy(EntryIndex index) {
  const Entry& entry = design_->entries[index];
  std::int64_t own_places = (blocks(index) & block::replaced) == 0 ? 1 : 0;
  for (const EntryIndex old : entry.replaces) {
    const bool had_place = rank(old) > 0 && (blocks(old) & block::replaced) == 0;
    add_block(old, block::replaced);
    const SlotIndex slot = design_->entries[old].slot;
    if (!had_place || slot == none) continue;
    if (slot == entry.slot) {
      --own_places;
    } else {
      use_places(slot, -1);
    }
  }
  if (entry.slot == none || !table_->slots[entry.slot].is_flexible) return;
  use_places(entry.slot, own_places);
  review_slot_blocks(entry.slot, {&index, 1});
}

void Holdings::add_place_of(SourceIndex source) {
  add_to(place_counter(source), 1);
  use_places(design_->sources[source].slot, 1);
}

void Holdings::use_places(SlotIndex slot, std::int64_t places) {
  const bool was_full = room_in(slot) <= 0;
  add_to(table_->places_used + slot, places);
  if (was_full != (room_in(slot) <= 0)) return review_slot_blocks(slot, table_->slots[slot].all);
  if (was_full) review_slot_blocks(slot, table_->slots[slot].replacing);
}

[[gnu::flatten]] void Holdings::review_slot_blocks(SlotIndex slot,
                                                   std::span<const EntryIndex> members) {
  changes_.make_room_for(members.size() + most_lasting_changes_);
  const bool is_full = room_in(slot) <= 0;
  const bool has_givers = !table_->slots[slot].replacing.empty();
  const auto has_place_to_give = [&](EntryIndex old) {
    return rank(old) > 0 && (blocks(old) & block::replaced) == 0;
  };
  for (const EntryIndex member : members) {
    bool is_blocked = is_full && rank(member) == 0;
    if (is_blocked && has_givers) {
      for (const EntryIndex old : table_->place_givers[member])
        is_blocked &= !has_place_to_give(old);
    }
    if (is_blocked != ((blocks(member) & block::slot) != 0)) {
      set_blocks(member, blocks(member) ^ block::slot);
    }
  }
}

void Holdings::fire(const Trigger& trigger, CounterIndex cause) {
  using Effect = Trigger::Effect;
  const std::uint32_t target = trigger.target;
  switch (trigger.effect) {
    case Effect::count: return add_to(target, 1);
    case Effect::record_level: return add_to(target, std::max(level(), 1));
    case Effect::flip: return flip(trigger);
    case Effect::exclude_holders: return exclude(design_->names[target].holders, EntryIndex{cause});
    case Effect::exclude_excluders: return exclude(table_->excluders[target], EntryIndex{cause});
    case Effect::mark_tag_owned: return mark_tag_owned(TagIndex{target});
    case Effect::occupy: return occupy(EntryIndex{target});
    case Effect::fill_slot:
      for (const EntryIndex member : table_->slots[target].all) {
        if (rank(member) == 0) add_block(member, block::slot);
      }
  }
}

void Holdings::exclude(std::span<const EntryIndex> entries, EntryIndex owner) {
  for (const EntryIndex entry : entries) {
    if (entry != owner) add_block(entry, block::excluded);
  }
}

void Holdings::mark_tag_owned(TagIndex tag) {
  owned_tags_ |= TriggerTable::other_tags;
  for (const EntryIndex holder : design_->tags[tag].holders) {
    entry_states_[holder].tags |= TriggerTable::other_tags;
    set_blocks(holder, blocks(holder));  // recorded, so that `restart` clears the bit
  }
}

}  // namespace perksim
