#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/blocks.hpp"

namespace perksim {

/// A position among the counters of a Wiring.
using CounterIndex = std::uint32_t;

/// What happens when a counter reaches a number.
struct Trigger {
  enum class Effect : std::uint8_t {
    count,              ///< add 1 to the counter `target`
    note_level,         ///< set the counter `target` to the present level
    flip,               ///< set or lift the block `flipped` of the entry `target`
    fill_slot,          ///< the slot `target` has no room left
    exclude_holders,    ///< of the name `target`
    exclude_objectors,  ///< the entries that exclude the name `target`
    light_tag,          ///< the tag `target`, which has no bit of its own, is owned
  };

  std::int64_t at = std::numeric_limits<std::int64_t>::max();
  std::uint32_t target = none;
  Effect effect = Effect::count;
  std::uint8_t flipped = 0;  ///< Blocks
};

/// A design's requirements, limits, exclusions, slots and gates as counters that set off triggers,
/// so that taking a rank costs only as much as it changes. Ranks, owned entries of a tag or a slot,
/// met parts of a group, spent points and the level are all counters. Counter i is entry i's rank.
struct Wiring {
  /// The bit that stands for all tags past the 63 most widely held.
  static constexpr std::uint64_t other_tags = std::uint64_t{1} << 63;

  explicit Wiring(const Design& design);

  std::vector<Trigger> triggers;  ///< each counter's by rising `at`, closed by one that never fires
  std::vector<std::uint32_t> first_trigger;  ///< for each counter

  CounterIndex level = none;
  CounterIndex tree_spent = none;          ///< the counter of branch b follows at b + 1
  std::vector<CounterIndex> tag_counters;  ///< `none` for a tag that nothing requires
  /// For each build, the level at which it was done; the counter of part p follows at p + 1.
  std::vector<CounterIndex> build_counters;

  std::vector<std::uint64_t> tag_bits;                ///< for each entry
  std::vector<std::vector<EntryIndex>> slot_members;  ///< for each slot
  std::vector<std::vector<EntryIndex>> objectors;     ///< for each name, who excludes it
};

}  // namespace perksim
