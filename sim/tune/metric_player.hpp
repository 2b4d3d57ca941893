#pragma once

#include <optional>
#include <string>

#include "sim/tune/trials.hpp"

namespace perksim {

/// A player who is played in place of the design's own.
struct StandIn {
  std::string policy;
  std::string replaced;
  std::string metric;  ///< which the one that is replaced cannot feel
};

/// Finds a player for targets that mean nothing for the design's own, as the rerolls of a run do
/// for one who never rerolls. Nothing if there is no need or no such player, or a policy is named.
std::optional<StandIn> player_for_metrics(const TuneRequest& request);

}  // namespace perksim
