#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/design/entry.hpp"

namespace perksim {

// Small types that describe a game in progress, with the names that output uses for their values.

/// Why taking an entry would do nothing: `replaced` if that applies, else the first that does.
enum class DeadCause : std::uint8_t { no, maxed, requirement, excluded, slot, level, replaced };
inline constexpr std::array<std::string_view, 7> dead_cause_names{
    "live", "maxed", "requires", "excluded", "slot", "level", "replaced"};

/// Where the perk machine stands: no choice is owed, a hand is open, a further choice is waiting to
/// be opened, or the pool has nothing left to offer.
enum class Phase : std::uint8_t { idle, choosing, waiting, full };
inline constexpr std::array<std::string_view, 4> phase_names{"idle", "choosing", "waiting", "full"};

enum class SkillState : std::uint8_t { locked, open, owned };
inline constexpr std::array<std::string_view, 3> skill_state_names{"locked", "open", "owned"};

/// A card as the player sees it.
struct ShownCard {
  Card card;
  Rank rank = 0;  ///< before taking it
  DeadCause dead = DeadCause::no;
  bool has_owned_tag = false;
  bool is_past = false;  ///< the level is above its `until_level`
};

/// The rerolls and banishes that a player has left.
struct Allowance {
  std::int64_t rerolls = 0;
  std::int64_t banishes = 0;
};

/// Why an action changed nothing.
struct Refusal {
  std::string_view reason;   ///< stable, for scripts
  std::string_view message;  ///< for people
};

}  // namespace perksim
