#pragma once

#include <vector>

#include "cli/app/play/actions.hpp"
#include "cli/formats/page.hpp"
#include "sim/rules/game.hpp"

// Tells a person at `play` what an action did, by comparing the game before and after it.

namespace perksim::cli {

/// As much of a game as it takes to say afterwards what an action did.
struct GameBefore {
  explicit GameBefore(const Game& game);

  Phase phase;
  int owed;
  SourceIndex source;
  bool source_has_place;
  std::vector<ShownCard> hand;
  std::vector<EntryIndex> out_of_pool;
};

/// The answer to an action that was carried out: what happened, then where the game stands.
Page action_page(Tricks tricks, const GameBefore& before, const ActionResult& action,
                 const Game& game);

}  // namespace perksim::cli
