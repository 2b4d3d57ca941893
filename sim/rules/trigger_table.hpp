#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/blocks.hpp"

namespace perksim {

/// A position among the counters of a TriggerTable.
using CounterIndex = std::uint32_t;

/// What happens when a counter reaches a number.
struct Trigger {
  enum class Effect : std::uint8_t {
    count,              ///< add 1 to the counter `target`
    record_level,       ///< set the counter `target` to the present level
    flip,               ///< set or lift the block `flipped` of the entry `target`
    fill_slot,          ///< the slot `target` has no room left
    occupy,             ///< the entry `target` replaces others, or joins a flexible slot
    exclude_holders,    ///< block the entries that hold the name `target`
    exclude_excluders,  ///< block the entries that exclude the name `target`
    mark_tag_owned,     ///< the tag `target`, which has no bit of its own, is owned
  };

  std::int64_t at = std::numeric_limits<std::int64_t>::max();
  std::uint32_t target = none;
  Effect effect = Effect::count;
  std::uint8_t flipped = 0;  ///< Blocks
  /// Set on all triggers of an entry each of whose ranks changes a rule or pays something.
  bool each_rank_acts = false;
};

/// A design's requirements, limits, exclusions, slots and gates, compiled into counters and the
/// triggers that they set off. Holdings run it, so that taking a rank costs only as much as it
/// changes. Ranks, owned entries of a tag or a slot, met parts of a group, spent points and the
/// level are all counters. Counter i is entry i's rank.
struct TriggerTable {
  /// The bit that stands for all tags but the 63 that the most entries have.
  static constexpr std::uint64_t other_tags = std::uint64_t{1} << 63;

  explicit TriggerTable(const Design& design);

  std::vector<Trigger> triggers;  ///< by counter, then by `at`; a sentinel ends each counter's
  std::vector<std::uint32_t> first_trigger;  ///< for each counter

  CounterIndex level = none;
  CounterIndex tree_spent = none;   ///< the counter of branch b follows at b + 1
  CounterIndex places_used = none;  ///< of slot s at s, less the places that changes have added
  CounterIndex paid_out = none;     ///< rerolls, then banishes, then points
  /// For source s: at 2s whether its requirement is met, and at 2s + 1 whether it holds a place.
  CounterIndex sources = none;
  std::vector<CounterIndex> tag_counters;  ///< `none` for a tag that nothing requires
  /// For each build, the level at which it was done; the counter of part p follows at p + 1.
  std::vector<CounterIndex> build_counters;

  std::vector<std::uint64_t> tag_bits;  ///< for each entry
  struct SlotMembers {
    std::vector<EntryIndex> all;
    std::vector<EntryIndex> replacing;  ///< those that replace another member
    bool is_flexible = false;  ///< it may get room back, or a source may take a place in it
  };
  std::vector<SlotMembers> slots;
  /// For each entry, those that it replaces in its own slot. Empty if nothing replaces anything.
  std::vector<std::vector<EntryIndex>> place_givers;
  std::vector<std::vector<EntryIndex>> excluders;  ///< for each name, the entries that exclude it
};

}  // namespace perksim
