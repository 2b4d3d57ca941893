#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace perksim {

/// A state of a Markov chain that pays something for each step from it.
struct ChainState {
  std::map<std::size_t, double> moves;  ///< the next state and its chance
  std::vector<double> rewards;
};

/// The mean of each reward for a step, in the long run from state 0. The chain may be periodic, and
/// may have several parts that it never leaves. It is quickest where moves go a little way up or
/// back to a low state. Empty if `steps` runs out.
std::optional<std::vector<double>> long_run_rewards(std::vector<ChainState> states,
                                                    std::int64_t& steps);

}  // namespace perksim
