#include "sim/rules/holdings.hpp"

#include <algorithm>
#include <limits>

namespace perksim {
namespace {

/// What keeps an entry from a player who has nothing yet.
Blocks first_blocks(const Entry& entry) {
  return (entry.requirement.is_empty() ? 0 : block::requirement) |
         (entry.min_level > 1 ? block::level : 0) | (entry.min_spent > 0 ? block::gate : 0);
}

/// Each block of an entry changes at most once, and so does each of its tags.
std::size_t most_changes(const Design& design) {
  std::size_t changes = 0;
  for (const Entry& entry : design.entries) changes += block::kinds + entry.tags.size();
  return changes;
}

}  // namespace

Holdings::Holdings(const Design& design)
    : design_(&design),
      wiring_(std::make_shared<const Wiring>(design)),
      triggers_(wiring_->triggers.data()),
      level_(wiring_->level),
      counters_(wiring_->first_trigger.size()),
      standings_(design.entry_count()),
      owned_(design.entry_count()),
      changes_(most_changes(design)) {
  std::vector<Rank> start(design.entry_count());
  for (const StartingRank& given : design.start) start[given.entry] = given.rank;
  set_ranks(start, 0);
  origin_ =
      std::make_shared<const Origin>(Origin{counters_, standings_, owned_.size(), owned_tags_});
  was_set_ = false;
}

void Holdings::restart() {
  const Origin& origin = *origin_;
  if (was_set_) {
    counters_ = origin.counters;
    standings_ = origin.standings;
    owned_.clear();
    for (EntryIndex entry = 0; entry < standings_.size(); ++entry) {
      owned_.push_if(rank(entry) > 0, entry);
    }
    was_set_ = false;
  }
  for (const EntryIndex entry : owned_) counters_[entry] = origin.counters[entry];
  for (const CounterIndex index : moved_counters_) counters_[index] = origin.counters[index];
  for (const Change& change : changes_) standings_[change.entry] = origin.standings[change.entry];
  counters_[level_] = origin.counters[level_];
  owned_.shrink_to(origin.owned_count);
  owned_tags_ = origin.owned_tags;
  moved_counters_.clear();
  changes_.clear();
}

void Holdings::set_ranks(std::span<const Rank> ranks, Level level) {
  for (CounterIndex index = 0; index < counters_.size(); ++index) {
    counters_[index] = {0, wiring_->first_trigger[index]};
  }
  counters_[level_].count = level;
  changes_.clear();
  owned_.clear();
  owned_tags_ = 0;
  // All counts stand before any trigger fires, so that a full slot knows which members are owned.
  for (EntryIndex index = 0; index < ranks.size(); ++index) {
    const Entry& entry = design_->entries[index];
    standings_[index] = {wiring_->tag_bits[index],
                         first_blocks(entry) | (blocks(index) & block::banished)};
    counters_[index].count = ranks[index];
    owned_.push_if(ranks[index] > 0, index);
    if (ranks[index] > 0) owned_tags_ |= standings_[index].tags;
  }
  for (CounterIndex index = 0; index < counters_.size(); ++index) fire_triggers(index);
  for (const EntryIndex index : owned_) {
    const Entry& entry = design_->entries[index];
    if (!entry.is_skill || !origin_) continue;
    spend(entry.branch, entry.cost_between(starting_rank(index), ranks[index]));
  }
  moved_counters_.clear();
  changes_.clear();
  was_set_ = true;
}

void Holdings::spend(BranchIndex branch, Points points) {
  add_to(wiring_->tree_spent, points);
  if (branch != none) add_to(wiring_->tree_spent + branch + 1, points);
}

std::vector<Rank> Holdings::ranks() const {
  std::vector<Rank> all(standings_.size());
  for (const EntryIndex entry : owned_) all[entry] = rank(entry);
  return all;
}

int Holdings::owned_with_tag(TagIndex tag) const {
  const CounterIndex counter = wiring_->tag_counters[tag];
  if (counter != none) return static_cast<int>(counters_[counter].count);
  return static_cast<int>(std::ranges::count_if(
      design_->tags[tag].holders, [&](EntryIndex holder) { return rank(holder) > 0; }));
}

bool Holdings::holds(const Requirement& requirement) const {
  switch (requirement.kind) {
    case Requirement::Kind::broken: return false;
    case Requirement::Kind::external: return true;
    case Requirement::Kind::tag: return owned_with_tag(requirement.target) >= requirement.count;
    case Requirement::Kind::name:
      return std::ranges::any_of(design_->names[requirement.target].holders,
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
  return {card, rank(card.upgrade), dead_cause(card.upgrade), has_owned_tag(card.upgrade)};
}

void Holdings::add_to(CounterIndex index, std::int64_t amount) {
  moved_counters_.push_back(index);
  raise(index, counters_[index].count + amount);
}

[[gnu::noinline]] void Holdings::fire_triggers(CounterIndex index) {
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
}

void Holdings::fire(const Trigger& trigger, CounterIndex cause) {
  using Effect = Trigger::Effect;
  const std::uint32_t target = trigger.target;
  switch (trigger.effect) {
    case Effect::count: return add_to(target, 1);
    case Effect::note_level: return add_to(target, std::max(level(), 1));
    case Effect::flip: return flip(trigger);
    case Effect::exclude_holders: return exclude(design_->names[target].holders, cause);
    case Effect::exclude_objectors: return exclude(wiring_->objectors[target], cause);
    case Effect::light_tag: return light_tag(target);
    case Effect::fill_slot:
      for (const EntryIndex member : wiring_->slot_members[target]) {
        if (rank(member) == 0) add_block(member, block::slot);
      }
  }
}

void Holdings::exclude(std::span<const EntryIndex> entries, EntryIndex owner) {
  for (const EntryIndex entry : entries) {
    if (entry != owner) add_block(entry, block::excluded);
  }
}

void Holdings::light_tag(TagIndex tag) {
  owned_tags_ |= Wiring::other_tags;
  for (const EntryIndex holder : design_->tags[tag].holders) {
    standings_[holder].tags |= Wiring::other_tags;
    set_blocks(holder, blocks(holder));  // on record, so that `restart` puts the bit out again
  }
}

}  // namespace perksim
