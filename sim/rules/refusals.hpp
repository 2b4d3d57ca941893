#pragma once

#include <cstdint>
#include <optional>

#include "sim/design/tricks.hpp"
#include "sim/rules/game_state.hpp"

/// Every reason for which the perk machine or the tree machine refuses a player's action. Each has
/// a code that scripts can rely on, and a message for people.
namespace perksim::refusal {

inline constexpr Refusal last_level{"last-level", "the run has no more levels"};
inline constexpr Refusal not_waiting{"not-waiting", "no choice is waiting to be opened"};
inline constexpr Refusal no_hand{"no-hand", "no hand is open"};
inline constexpr Refusal not_in_hand{"not-in-hand", "that card is not in the hand"};
inline constexpr Refusal skip_is_off{"trick-off", "skipping needs the trick pick-three"};
inline constexpr Refusal reroll_banish_is_off{"trick-off", "the trick reroll-banish is off"};
inline constexpr Refusal no_rerolls{"no-rerolls", "no rerolls are left"};
inline constexpr Refusal nothing_new{"nothing-new", "the pool has no card outside this hand"};
inline constexpr Refusal no_banishes{"no-banishes", "no banishes are left"};
inline constexpr Refusal already_picked{"already-picked",
                                        "rerolls and banishes come before the first pick"};
inline constexpr Refusal fallback{"fallback", "a fallback cannot be banished"};

inline constexpr Refusal not_a_skill{"not-a-skill", "that is an upgrade, not a skill"};
/// Why a skill cannot be bought, for each cause in the order of Dead.
inline constexpr std::array<Refusal, 7> dead{{
    {},
    {dead_cause_names[1], "it is at its top rank"},
    {dead_cause_names[2], "its requirement is not met"},
    {dead_cause_names[3], "it and something owned exclude each other"},
    {dead_cause_names[4], "its slot is full"},
    {dead_cause_names[5], "the level is below its min_level"},
    {dead_cause_names[6], "something owned has replaced it"},
}};
inline constexpr Refusal past_level{dead_cause_names[5], "the level is above its until_level"};
inline constexpr Refusal min_spent{"min-spent", "too few points are spent to meet its min_spent"};
inline constexpr Refusal no_points{"no-points", "there are not enough points"};
inline constexpr Refusal not_bought{"not-bought", "it has no bought rank to give back"};
inline constexpr Refusal needed{"needed", "something owned depends on that rank"};
inline constexpr Refusal overfills{dead_cause_names[4],
                                   "a slot would hold more than it has room for"};
inline constexpr Refusal spent{"spent", "the points, rerolls or banishes that it paid are spent"};

// Why an action on an open hand is refused; empty if it is not. `left` counts free rerolls too.

inline std::optional<Refusal> to_skip(Tricks tricks) {
  if (!tricks.pick_three) return skip_is_off;
  return std::nullopt;
}

inline std::optional<Refusal> to_reroll(Tricks tricks, bool has_picked, std::int64_t left) {
  if (!tricks.reroll_banish) return reroll_banish_is_off;
  if (has_picked) return already_picked;
  if (left <= 0) return no_rerolls;
  return std::nullopt;
}

inline std::optional<Refusal> to_banish(Tricks tricks, bool has_picked, std::int64_t left,
                                        const Entry& upgrade) {
  if (!tricks.reroll_banish) return reroll_banish_is_off;
  if (has_picked) return already_picked;
  if (left <= 0) return no_banishes;
  if (upgrade.fallback) return fallback;
  return std::nullopt;
}

}  // namespace perksim::refusal
