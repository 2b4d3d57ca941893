#include "sim/audit/learn_logit.hpp"

#include <algorithm>
#include <cmath>

namespace perksim {
namespace {

/// The slope of the log-posterior in an option's log-appeal is `up - down`.
struct AppealPull {
  double up = 0;    ///< over the choices that it won, the probability that it would not
  double down = 0;  ///< over those that it lost, the probability that it would win
};

AppealPull pull_of_prior(double appeal) {
  return {logit_prior_picks / (1 + appeal), logit_prior_picks * appeal / (1 + appeal)};
}

void add_pulls_of_choices(const LogitChoices& data, std::span<const double> times,
                          std::span<const double> appeals, std::span<AppealPull> pulls) {
  for (std::size_t i = 0; i < data.choices.size(); ++i) {
    if (times[i] == 0) continue;
    const LogitChoices::Choice& choice = data.choices[i];
    double total = 0;
    for (const std::uint32_t option : data.options_of(choice)) total += appeals[option];
    const double scale = times[i] / total;
    for (const std::uint32_t option : data.options_of(choice)) {
      if (option == choice.chosen) continue;
      pulls[option].down += scale * appeals[option];
      pulls[choice.chosen].up += scale * appeals[option];
    }
  }
}

/// A factor on all appeals changes no choice, so only the prior pulls on it. Against many choices
/// that pull is too weak for the single steps to follow, so it gets a step of its own.
void centre_appeals(std::span<double> appeals, std::span<const std::uint32_t> offered) {
  AppealPull all;
  for (const std::uint32_t option : offered) {
    const AppealPull pull = pull_of_prior(appeals[option]);
    all.up += pull.up;
    all.down += pull.down;
  }
  for (const std::uint32_t option : offered) appeals[option] *= all.up / all.down;
}

/// The options of the choices that were made.
std::vector<std::uint32_t> options_offered(const LogitChoices& data,
                                           std::span<const double> times) {
  std::vector<bool> is_offered(std::size_t{data.skip} + 1);
  for (std::size_t i = 0; i < data.choices.size(); ++i) {
    if (times[i] == 0) continue;
    for (const std::uint32_t option : data.options_of(data.choices[i])) is_offered[option] = true;
  }
  std::vector<std::uint32_t> offered;
  for (std::uint32_t option = 0; option <= data.skip; ++option) {
    if (is_offered[option]) offered.push_back(option);
  }
  return offered;
}

}  // namespace

// Each round multiplies every appeal by sqrt(up / down), the parallel update for logistic
// regression of Collins, Schapire and Singer (2002), which never lowers the posterior. Most logs
// settle within 50 rounds. Players who never deviate from one order of the cards use up all the
// rounds, by when that order is long settled.
std::vector<double> fit_logit(const LogitChoices& data, std::span<const double> times) {
  constexpr double settled = 1e-7;
  constexpr std::size_t most_steps = 200'000'000;
  constexpr double most_appeal = 1e50;  // well within what a design may state
  const std::size_t most_rounds =
      std::clamp<std::size_t>(most_steps / (data.options.size() + data.skip + 1), 100, 10'000);

  const std::vector<std::uint32_t> offered = options_offered(data, times);
  std::vector<double> appeals(std::size_t{data.skip} + 1, 1);
  std::vector<AppealPull> pulls(appeals.size());
  for (std::size_t round = 0; round < most_rounds; ++round) {
    centre_appeals(appeals, offered);
    for (const std::uint32_t option : offered) pulls[option] = pull_of_prior(appeals[option]);
    add_pulls_of_choices(data, times, appeals, pulls);
    double largest_step = 0;
    for (const std::uint32_t option : offered) {
      const double factor = std::sqrt(pulls[option].up / pulls[option].down);
      appeals[option] = std::clamp(appeals[option] * factor, 1 / most_appeal, most_appeal);
      largest_step = std::max(largest_step, std::abs(factor - 1));
    }
    if (largest_step < settled) break;
  }
  return appeals;
}

}  // namespace perksim
