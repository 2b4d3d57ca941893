#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/base/invariant.hpp"
#include "sim/design/design.hpp"
#include "sim/rules/blocks.hpp"
#include "sim/rules/game_state.hpp"
#include "sim/rules/holdings_invariants.hpp"
#include "sim/rules/trigger_table.hpp"

namespace perksim {

/// What a player owns, and what follows from that for every entry: whether it is blocked, and
/// whether it shares a tag with something owned. A TriggerTable keeps this up to date, so gaining a
/// rank costs only as much as it changes.
///
/// New holdings have the design's `start` at level 0. Copies share the trigger table, and the
/// design must outlive them.
class Holdings {
  struct EntryState {
    std::uint64_t tags = 0;
    Blocks blocks = 0;
  };

 public:
  /// A read-only view of block flags and tags, small enough for the draw loop to keep in registers.
  /// It is valid until the next gain.
  class View {
   public:
    View(const EntryState* entry_states, std::uint64_t owned_tags)
        : entry_states_(entry_states), owned_tags_(owned_tags) {}

    Blocks blocks(EntryIndex entry) const { return entry_states_[entry].blocks; }
    /// The entry's tags that are owned, as bits. Only whether the result is 0 has a meaning.
    std::uint64_t owned_tags_of(EntryIndex entry) const {
      return entry_states_[entry].tags & owned_tags_;
    }
    bool has_owned_tag(EntryIndex entry) const { return owned_tags_of(entry) != 0; }

   private:
    const EntryState* entry_states_;
    std::uint64_t owned_tags_;
  };

  /// One entry's blocks before and after a change.
  struct Change {
    EntryIndex entry;
    std::uint16_t before;  ///< Blocks
    std::uint16_t after;   ///< Blocks
  };

  /// Ranks gained of an entry that changes the rules of offers.
  struct RuleGain {
    EntryIndex entry;
    Rank ranks;
  };

  explicit Holdings(const Design& design);

  /// Goes back to the start, in time proportional to what has changed since.
  void restart();
  /// Jumps to any state, in time proportional to the whole design. A skill's ranks above `start`
  /// count as paid for, and what is banished and the places of sources stay. It clears `changes()`.
  void set_ranks(std::span<const Rank> ranks, Level level);

  void reach_level(Level level) {
    level_ = level;
    raise(level_counter_, level);
    after_change();
  }
  /// Adds a rank to a live entry. For a skill, `spend` its price too.
  void gain(EntryIndex entry) {
    const std::int64_t new_rank = counters_[entry].count + 1;
    owned_.push_if(new_rank == 1, entry);
    owned_tags_ |= entry_states_[entry].tags;
    raise(entry, new_rank);
    after_change();
  }
  /// Counts points toward every `min_spent` that they serve.
  void spend(BranchIndex branch, Points points);
  void banish(EntryIndex upgrade) {
    add_block(upgrade, block::banished);
    after_change();
  }

  /// Gives a source a place in its slot, if it has a slot and no place yet, even if that is full.
  void take_place(SourceIndex source);

  const Design& design() const { return *design_; }
  Level level() const { return level_; }
  Rank rank(EntryIndex entry) const { return static_cast<Rank>(counters_[entry].count); }
  std::vector<Rank> ranks() const;
  Rank starting_rank(EntryIndex entry) const {
    return static_cast<Rank>(start_->counters[entry].count);
  }
  /// The owned entries, in the order in which they were gained.
  std::span<const EntryIndex> owned() const { return owned_.items(); }
  /// The points spent in a branch, or with `none` in the whole tree.
  Points spent(BranchIndex branch) const {
    return counters_[table_->tree_spent + (branch == none ? 0 : branch + 1)].count;
  }

  /// The free places of a slot; below 0 if it is overfilled.
  std::int64_t room_in(SlotIndex slot) const {
    return design_->slots[slot].capacity - counters_[table_->places_used + slot].count;
  }
  bool has_place(SourceIndex source) const { return counters_[place_counter(source)].count > 0; }
  /// Whether a source covers its levels now: its requirement holds, and its slot lets it in.
  bool is_open(SourceIndex source) const {
    const SlotIndex slot = design_->sources[source].slot;
    return counters_[table_->sources + 2 * source].count > 0 &&
           (slot == none || has_place(source) || room_in(slot) > 0);
  }
  /// The rerolls, banishes or points that the owned ranks have paid.
  std::int64_t paid_out(RuleChange::Rule payout) const {
    return counters_[payout_counter(payout)].count;
  }
  /// Empty until something is owned that changes a hand's size, odds, a chance or a weight.
  std::span<const RuleGain> rule_gains() const { return rule_gains_; }
  /// Goes up whenever `rule_gains()` starts afresh, in `restart` and `set_ranks`.
  std::uint64_t epoch() const { return epoch_; }

  View view() const { return {entry_states_.data(), owned_tags_}; }
  Blocks blocks(EntryIndex entry) const { return view().blocks(entry); }
  /// Whether taking the entry would do something.
  bool is_live(EntryIndex entry) const { return (blocks(entry) & block::dead) == 0; }
  DeadCause dead_cause(EntryIndex entry) const {
    // A table, since a branch on it could not be predicted.
    static constexpr auto causes = [] {
      std::array<DeadCause, block::dead + 1> by_blocks{};
      for (Blocks dead = 1; dead <= block::dead; ++dead) {
        by_blocks[dead] = (dead & block::replaced) != 0
                              ? DeadCause::replaced
                              : static_cast<DeadCause>(std::countr_zero(dead) + 1);
      }
      return by_blocks;
    }();
    return causes[blocks(entry) & block::dead];
  }
  /// Whether the level is above the entry's `until_level`.
  bool is_past(EntryIndex entry) const { return level() > design_->entries[entry].until_level; }
  bool has_owned_tag(EntryIndex entry) const { return view().has_owned_tag(entry); }
  bool owns_any_tag() const { return owned_tags_ != 0; }
  /// How many different owned entries have the tag.
  int owned_with_tag(TagIndex tag) const;
  bool holds(const Requirement& requirement) const;
  ShownCard show(Card card) const;

  /// The level at which a build was done, level 0 counting as 1; 0 if it is not.
  Level done_at(BuildIndex build) const {
    return static_cast<Level>(counters_[table_->build_counters[build]].count);
  }
  bool has_part(BuildIndex build, std::size_t part) const {
    return counters_[table_->build_counters[build] + 1 + part].count > 0;
  }

  /// Every change of blocks since the start, for code that keeps its own lists of what is open.
  /// Except through `set_ranks`, the only block that is lifted after it was set in a run is that of
  /// a slot that gets room back. Otherwise an entry opens once and closes once.
  std::span<const Change> changes() const { return changes_.items(); }

 private:
  struct Counter {
    std::int64_t count = 0;
    std::uint32_t next_trigger = 0;
    std::int32_t due = 0;  ///< a lower bound on that trigger's `at`, to save a memory access
  };
  struct StartState {
    std::vector<Counter> counters;
    std::vector<EntryState> entry_states;
    std::size_t owned_count = 0;
    std::uint64_t owned_tags = 0;
    std::vector<RuleGain> rule_gains;
  };

  CounterIndex place_counter(SourceIndex source) const { return table_->sources + 2 * source + 1; }
  CounterIndex payout_counter(RuleChange::Rule payout) const {
    return table_->paid_out + static_cast<CounterIndex>(payout) -
           static_cast<CounterIndex>(RuleChange::Rule::rerolls);
  }
  void after_change() {
    if (invariant_schedule_.is_due(entry_states_.size())) check_invariants(*this);
  }
  void raise(CounterIndex index, std::int64_t count) {
    Counter& counter = counters_[index];
    counter.count = count;
    if (counter.due <= count) fire_triggers(index);
  }
  void add_to(CounterIndex index, std::int64_t amount);
  /// `rise` is by how much the counter has just gone up, and matters only for an entry's rank.
  void fire_triggers(CounterIndex index, std::int64_t rise = 1);
  void apply_ranks(EntryIndex index, Rank gained);
  void occupy(EntryIndex index);
  void add_place_of(SourceIndex source);
  void use_places(SlotIndex slot, std::int64_t places);
  void review_slot_blocks(SlotIndex slot, std::span<const EntryIndex> members);
  void fire(const Trigger& trigger, CounterIndex cause);
  void exclude(std::span<const EntryIndex> entries, EntryIndex owner);
  void mark_tag_owned(TagIndex tag);
  void add_block(EntryIndex entry, Blocks added) {
    if ((blocks(entry) & added) == 0) set_blocks(entry, blocks(entry) | added);
  }
  void flip(const Trigger& trigger) {
    const EntryIndex entry{trigger.target};
    set_blocks(entry, blocks(entry) ^ trigger.flipped);
  }
  void set_blocks(EntryIndex entry, Blocks after) {
    changes_.push(
        {entry, static_cast<std::uint16_t>(blocks(entry)), static_cast<std::uint16_t>(after)});
    entry_states_[entry].blocks = after;
  }

  const Design* design_;
  std::shared_ptr<const TriggerTable> table_;
  const Trigger* triggers_;
  CounterIndex level_counter_;
  std::shared_ptr<const StartState> start_;

  Level level_ = 0;  ///< the same as its counter, and quicker to ask
  std::vector<Counter> counters_;
  std::vector<EntryState> entry_states_;
  std::uint64_t owned_tags_ = 0;
  BoundedList<EntryIndex> owned_;
  std::size_t most_lasting_changes_;  ///< all that a run can have, flexible slots aside
  BoundedList<Change> changes_;
  std::vector<RuleGain> rule_gains_;
  std::uint64_t epoch_ = 0;
  std::vector<CounterIndex>
      changed_counters_;             ///< besides ranks, the level and the tree's spent points
  bool needs_full_restart_ = false;  ///< after `set_ranks`, which the records above cannot undo
  [[no_unique_address]] InvariantSchedule invariant_schedule_;
};

}  // namespace perksim
