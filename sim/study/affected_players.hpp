#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/run/simulate.hpp"

// Says which simulated players an edit matters to. The random player never rerolls, ignores values
// and aims at no build, so it alone would call many large edits harmless. `diff`, `sweep` and
// `tune` ask here whom else to play.

namespace perksim {

/// Why an edit matters to a player.
enum class Stake : std::uint8_t {
  rerolls,   ///< it uses rerolls, banishes or skips, and their rules were edited
  value,     ///< it chooses by `value`
  tags,      ///< it chooses by tags
  taste,     ///< one of the design's `players`, to whom some entry or skipping appeals differently
  path,      ///< the build was edited, or an entry that it needs, or the points that pay for one
  indirect,  ///< it may matter in a roundabout way, as another card of the pool does to a build
  reach,     ///< `diff` made it up, to aim at an edit that other players seldom get to
};

struct AffectedPlayer {
  std::string policy;  ///< as --policy names it; both designs have it
  Stake stake;         ///< the first that applies
};

/// An edit that cannot alter the choices of the player whom the setups name.
struct UnfeltEdit {
  std::string path;  ///< a rule such as `starting_rerolls`, or `value` for that of any entry
  Stake stake;       ///< `rerolls` or `value`; in a diff, any
  std::vector<std::string> felt_by;  ///< policies; empty if no simulated player can feel it
};

struct AffectedPlayers {
  std::vector<AffectedPlayer> others;  ///< besides the player of `after`
  std::vector<UnfeltEdit> unfelt;
};

/// Compares two setups' designs and tricks. To learn who rerolls, it plays a few hundred runs.
AffectedPlayers affected_players(const Setup& before, const Setup& after);

/// What a player would have to do to feel the edit: "reroll", "choose by value".
std::string action_to_feel(const UnfeltEdit& edit);

}  // namespace perksim
