#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/play/actions.hpp"
#include "cli/formats/page.hpp"
#include "sim/base/json_value.hpp"
#include "sim/rules/game.hpp"

// The view of `play`: a game in progress, as pages for a person and as JSON for a script.

namespace perksim::cli {

/// The level, and what the player has to spend.
Text level_title(const Design& design, Tricks tricks, const Game& game);
/// That title, and the open hand as cards.
Page hand_page(const Design& design, Tricks tricks, const Game& game);
/// The points and the skills; of a large tree, only those that are open or owned.
Page tree_page(const Design& design, const Game& game);
Page owned_page(const Design& design, const Game& game);

/// The state after an action, and why the action was refused if it was.
JsonValue game_json(const Design& design, Tricks tricks, const Game& game,
                    const std::optional<ActionError>& error);

}  // namespace perksim::cli
