#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/rules/game.hpp"

// Parses the lines that a user or a script gives to `play`, and applies them to a Game.

namespace perksim::cli {

enum class ActionKind : std::uint8_t {
  level,
  open,
  pick,
  skip,
  reroll,
  banish,
  buy,
  refund,
  reset,
  state
};

/// A word that `play` understands, with its line in the help.
struct Action {
  ActionKind verb;
  std::string_view name;
  std::string_view object;  ///< "ID" if it takes one, or empty
  std::string_view help;
};

std::span<const Action> all_actions();

/// Why an action was not carried out: the rules refused it, or the line was not understood.
struct ActionError {
  std::string reason;   ///< for a script: "no-rerolls"
  std::string message;  ///< for a person
};

struct ActionResult {
  std::optional<ActionKind> verb;  ///< empty if the line names none
  EntryIndex entry = none;         ///< what it was done to
  std::optional<ActionError> error;
};

/// Carries out one line, such as "pick ember", or changes nothing and says why.
ActionResult perform_action(const Design& design, Game& game, std::string_view line);

}  // namespace perksim::cli
