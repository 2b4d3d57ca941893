#include "sim/odds/markov_chain.hpp"

#include <set>
#include <utility>

namespace perksim {
namespace {

/// State reduction, after Grassmann, Taksar and Heyman: a state is removed by letting every move
/// into it go straight on to where it leads, with the rewards of the way. Nothing is subtracted, so
/// tiny chances keep their precision.
class ChainReducer {
 public:
  explicit ChainReducer(std::vector<ChainState> states)
      : states_(std::move(states)), arrivals_(states_.size()), entrance_(states_.size()) {
    const std::size_t reward_count = states_[0].rewards.size();
    for (ChainState& state : states_) state.rewards.push_back(1);  // counts the steps
    states_.push_back({{{0, 1.0}}, std::vector<double>(reward_count + 1)});
    for (std::size_t from = 0; from < states_.size(); ++from) {
      for (const auto& [to, chance] : states_[from].moves) arrivals_[to].insert(from);
    }
  }

  bool reduce(std::int64_t& steps) {
    for (std::size_t state = entrance_; state-- > 0 && steps >= 0;) remove(state, steps);
    return steps >= 0;
  }

  /// Each state that is left stands for a closed class of the chain, and its rewards for one round
  /// trip.
  std::vector<double> mean_rewards() const {
    std::vector<double> means(states_[entrance_].rewards.size() - 1);
    for (const auto& [part, chance] : states_[entrance_].moves) {
      const std::vector<double>& trip = states_[part].rewards;
      for (std::size_t reward = 0; reward < means.size(); ++reward) {
        means[reward] += chance * (trip[reward] / trip.back());
      }
    }
    return means;
  }

 private:
  void remove(std::size_t index, std::int64_t& steps) {
    // A longer stay counts as endless, so that no reward can overflow.
    constexpr double endless = 1e200;
    constexpr std::int64_t steps_per_move = 32;
    ChainState& state = states_[index];
    state.moves.erase(index);
    arrivals_[index].erase(index);
    double leaving = 0;
    for (const auto& [to, chance] : state.moves) {
      leaving += chance;
      arrivals_[to].erase(index);
    }
    if (leaving * endless < state.rewards.back()) return;

    for (const std::size_t from : arrivals_[index]) {
      ChainState& earlier = states_[from];
      const double visits = earlier.moves.extract(index).mapped() / leaving;
      for (std::size_t reward = 0; reward < state.rewards.size(); ++reward) {
        earlier.rewards[reward] += visits * state.rewards[reward];
      }
      for (const auto& [to, chance] : state.moves) {
        earlier.moves[to] += visits * chance;
        arrivals_[to].insert(from);
      }
      steps -= std::ssize(state.moves) * steps_per_move;
    }
    state = {};
    arrivals_[index].clear();
  }

  std::vector<ChainState> states_;
  std::vector<std::set<std::size_t>> arrivals_;  ///< by state, those that move to it
  std::size_t entrance_;                         ///< an added state that leads to state 0
};

}  // namespace

std::optional<std::vector<double>> steady_state_rewards(std::vector<ChainState> states,
                                                        std::int64_t& steps) {
  ChainReducer reducer(std::move(states));
  if (!reducer.reduce(steps)) return std::nullopt;
  return reducer.mean_rewards();
}

}  // namespace perksim
