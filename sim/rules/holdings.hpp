#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/design/design.hpp"
#include "sim/rules/blocks.hpp"
#include "sim/rules/situation.hpp"
#include "sim/rules/trigger_table.hpp"

namespace perksim {

/// What a player owns, and what follows from it for every entry. A new one holds the design's
/// `start` at level 0. Copies share the wiring, and the design must outlive them.
class Holdings {
  struct Standing {
    std::uint64_t tags = 0;
    Blocks blocks = 0;
  };

 public:
  /// What a hand's cards are asked, small enough to stay in registers. It lasts until the next
  /// gain.
  class View {
   public:
    View(const Standing* standings, std::uint64_t owned_tags)
        : standings_(standings), owned_tags_(owned_tags) {}

    Blocks blocks(EntryIndex entry) const { return standings_[entry].blocks; }
    /// As bits, of which only "none or some" means anything.
    std::uint64_t owned_tags_of(EntryIndex entry) const {
      return standings_[entry].tags & owned_tags_;
    }
    bool has_owned_tag(EntryIndex entry) const { return owned_tags_of(entry) != 0; }

   private:
    const Standing* standings_;
    std::uint64_t owned_tags_;
  };

  struct Change {
    EntryIndex entry;
    std::uint16_t before;  ///< Blocks
    std::uint16_t after;   ///< Blocks
  };

  explicit Holdings(const Design& design);

  /// Back to the start, at the cost of what has changed since.
  void restart();
  /// Any state, at the cost of the whole design. A skill's ranks above `start` count as paid for,
  /// and what is banished stays so. The changes on record are dropped.
  void set_ranks(std::span<const Rank> ranks, Level level);

  void reach_level(Level level) { raise(level_, level); }
  /// Adds a rank to a live entry. For a skill, `spend` its price too.
  void gain(EntryIndex entry) {
    const std::int64_t new_rank = counters_[entry].count + 1;
    owned_.push_if(new_rank == 1, entry);
    owned_tags_ |= standings_[entry].tags;
    raise(entry, new_rank);
  }
  /// Counts points toward every `min_spent` that they serve.
  void spend(BranchIndex branch, Points points);
  void banish(EntryIndex upgrade) { add_block(upgrade, block::banished); }

  const Design& design() const { return *design_; }
  Level level() const { return static_cast<Level>(counters_[level_].count); }
  Rank rank(EntryIndex entry) const { return static_cast<Rank>(counters_[entry].count); }
  std::vector<Rank> ranks() const;
  Rank starting_rank(EntryIndex entry) const {
    return static_cast<Rank>(origin_->counters[entry].count);
  }
  /// In the order of gaining.
  std::span<const EntryIndex> owned() const { return owned_.items(); }
  /// In a branch, or with `none` in the whole tree.
  Points spent(BranchIndex branch) const {
    return counters_[wiring_->tree_spent + (branch == none ? 0 : branch + 1)].count;
  }

  View view() const { return {standings_.data(), owned_tags_}; }
  Blocks blocks(EntryIndex entry) const { return view().blocks(entry); }
  bool is_live(EntryIndex entry) const { return (blocks(entry) & block::dead) == 0; }
  Dead dead_cause(EntryIndex entry) const {
    return is_live(entry) ? Dead::no : static_cast<Dead>(std::countr_zero(blocks(entry)) + 1);
  }
  bool has_owned_tag(EntryIndex entry) const { return view().has_owned_tag(entry); }
  bool owns_any_tag() const { return owned_tags_ != 0; }
  /// How many different owned entries have the tag.
  int owned_with_tag(TagIndex tag) const;
  bool holds(const Requirement& requirement) const;
  ShownCard show(Card card) const;

  /// The level at which a build was done, level 0 counting as 1; 0 if it is not.
  Level done_at(BuildIndex build) const {
    return static_cast<Level>(counters_[wiring_->build_counters[build]].count);
  }
  bool has_part(BuildIndex build, std::size_t part) const {
    return counters_[wiring_->build_counters[build] + 1 + part].count > 0;
  }

  /// Every change of blocks since the start, for those who keep lists of what is open. Short of
  /// `set_ranks`, a block is set or lifted at most once, so an entry opens once and closes once.
  std::span<const Change> changes() const { return changes_.items(); }

 private:
  struct Counter {
    std::int64_t count = 0;
    std::uint32_t next_trigger = 0;
    std::int32_t due = 0;  ///< at most that trigger's `at`: spares a look into another array
  };
  struct Origin {
    std::vector<Counter> counters;
    std::vector<Standing> standings;
    std::size_t owned_count = 0;
    std::uint64_t owned_tags = 0;
  };

  void raise(CounterIndex index, std::int64_t count) {
    Counter& counter = counters_[index];
    counter.count = count;
    if (counter.due <= count) fire_triggers(index);
  }
  void add_to(CounterIndex index, std::int64_t amount);
  void fire_triggers(CounterIndex index);
  void fire(const Trigger& trigger, CounterIndex cause);
  void exclude(std::span<const EntryIndex> entries, EntryIndex owner);
  void light_tag(TagIndex tag);
  void add_block(EntryIndex entry, Blocks added) {
    if ((blocks(entry) & added) == 0) set_blocks(entry, blocks(entry) | added);
  }
  void flip(const Trigger& trigger) {
    set_blocks(trigger.target, blocks(trigger.target) ^ trigger.flipped);
  }
  void set_blocks(EntryIndex entry, Blocks after) {
    changes_.push(
        {entry, static_cast<std::uint16_t>(blocks(entry)), static_cast<std::uint16_t>(after)});
    standings_[entry].blocks = after;
  }

  const Design* design_;
  std::shared_ptr<const Wiring> wiring_;
  const Trigger* triggers_;
  CounterIndex level_;
  std::shared_ptr<const Origin> origin_;

  std::vector<Counter> counters_;
  std::vector<Standing> standings_;
  std::uint64_t owned_tags_ = 0;
  BoundedList<EntryIndex> owned_;
  BoundedList<Change> changes_;
  std::vector<CounterIndex> moved_counters_;  ///< besides ranks and the level
  bool was_set_ = false;                      ///< the records above do not lead back to the start
};

}  // namespace perksim
