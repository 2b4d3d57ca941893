#pragma once

#include <cstdint>
#include <functional>

#include "sim/rules/holdings.hpp"

namespace perksim {

enum class Pace : std::uint8_t {
  prompt,   ///< each choice is settled at the level that earned it, as simulated players do
  patient,  ///< choices may stay owed until the last level, as `play` allows
  endless,  ///< any number of points and picks, and every `min_level` reached
};

/// Calls `visit` with every state that a player can reach without refunds, given all the luck there
/// is. An entry with no limit stops at rank 6.
void for_every_state(const Design& design, Pace pace,
                     const std::function<void(const Holdings&)>& visit);

}  // namespace perksim
