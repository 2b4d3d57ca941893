#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

// Long-run averages of a Markov chain with rewards. It knows nothing of games; steady_state.cpp
// uses it for the chain of the pity counters.

namespace perksim {

/// A state of the chain, with the rewards that each step from it earns.
struct ChainState {
  std::map<std::size_t, double> moves;  ///< the next state and its chance
  std::vector<double> rewards;
};

/// The mean of each reward for a step, in the long run from state 0. The chain may be periodic, and
/// may have several closed classes. It is quickest where moves go a little way up or
/// back to a low state. Empty if `steps` runs out.
std::optional<std::vector<double>> steady_state_rewards(std::vector<ChainState> states,
                                                        std::int64_t& steps);

}  // namespace perksim
