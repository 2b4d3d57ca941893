#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/rules/game_state.hpp"
#include "sim/run/simulate.hpp"

namespace perksim {

/// One thing that happened in a run. A list of them is the log that `replay` prints.
struct Event {
  enum class Kind : std::uint8_t {
    level,
    buy,
    offer,
    nothing_to_offer,
    reroll,
    banish,
    pick,
    skip
  };

  Kind kind = Kind::level;
  Level level = 0;
  SourceIndex source = level_up_source;
  ShownCard card;               ///< what was picked, banished or bought, as it was just before
  std::vector<ShownCard> hand;  ///< after an offer, a reroll or a banish
  bool guaranteed = false;      ///< the guarantee forced this offer's first card
  int misses = 0;               ///< the pity counter afterwards
  int drought = 0;              ///< the rare streak so far; a pick or a skip adds its own choice
  bool is_cut_short = false;    ///< the player's search for a path has run out of steps by now
  Points points = 0;            ///< in hand afterwards
  int owed = 0;                 ///< for a level, the choices that it earned
  bool leaves_level_empty = false;    ///< this dropped choice was the last of a level with no hand
  bool is_free = false;               ///< this reroll was one of the choice's `free_rerolls`
  bool takes_place = false;           ///< with this pick its source takes a place in its slot
  bool ends_choice = false;           ///< only then are the next two filled in
  std::vector<int> guarantee_counts;  ///< afterwards, where the guarantee is by rarity
  std::vector<EntryIndex> left_pool;  ///< the upgrades that `once` took out
};

/// Plays one run, counted from 1, exactly as `simulate` does, and returns what happened.
std::vector<Event> trace_run(const Setup& setup, std::uint64_t seed, std::uint64_t run);

/// Gets a run's number, from 1, and its events, which it may take.
using OnTrace = std::function<void(std::uint64_t run, std::vector<Event>& events)>;
/// The same for many runs, one after another. It is much faster than a `trace_run` for each.
void trace_runs(const Setup& setup, RunRange range, const OnTrace& on_run);

}  // namespace perksim
