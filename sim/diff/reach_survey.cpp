#include "sim/diff/reach_survey.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>

namespace perksim {
namespace {

/// Below this share of runs, a player is added to aim at the edit.
constexpr double seldom_reached = 0.05;
/// Below this share, even a large effect would vanish in the averages.
constexpr double hardly_reached = 0.005;
constexpr std::uint64_t most_trial_runs = 1000;
/// A build's player is slow, and a large edit may have thousands of milestones.
constexpr int most_aiming_players = 12;

/// Ends the sentence "hardly any run ...".
std::string what_a_run_must_do(const Milestone& milestone) {
  if (milestone.entries.empty()) return "gets an offer from " + milestone.sources[0];
  const std::string rank = milestone.rank > 1 ? fmt::format("rank {} of ", milestone.rank) : "";
  return fmt::format("takes {}{}{}", rank, milestone.entries[0],
                     milestone.entries.size() > 1 ? " or its like" : "");
}

/// Of the number of choices that a source gives at a level that it covers.
struct ChoiceMoments {
  double mean = 0;
  double variance = 0;
};

ChoiceMoments choice_moments(const Source& source) {
  double odds = 0;
  double sum = 0;
  double squares = 0;
  for (const ChoiceCount& outcome :
       source.choices.empty() ? std::vector{ChoiceCount()} : source.choices) {
    odds += outcome.odds;
    sum += outcome.odds * outcome.count;
    squares += outcome.odds * outcome.count * outcome.count;
  }
  const double scale = source.chance.value_or(1) / odds;
  return {scale * sum, scale * squares - scale * sum * scale * sum};
}

bool spread_differs(const Source& one, const Source& other, double min_change) {
  const ChoiceMoments before = choice_moments(one);
  const ChoiceMoments after = choice_moments(other);
  const double mean = std::max(before.mean, after.mean);
  constexpr double rounding = 1e-9;
  return std::abs(after.variance - before.variance) >
         rounding + min_change * std::max({mean * mean, before.variance, after.variance});
}

}  // namespace

ReachSurvey::ReachSurvey(const DiffOptions& options)
    : min_change_(options.min_change),
      trial_runs_(std::clamp<std::uint64_t>(
          std::min(options.runs, options.max_runs.value_or(options.runs)), 1, most_trial_runs)) {}

void ReachSurvey::add_scenario(const SetupPair& setups) {
  scenarios_.push_back({setups, milestones_of_edits(*setups[0].design, *setups[1].design)});
  add_player(setups);
}

void ReachSurvey::add_player(const SetupPair& setups) { try_player(setups, scenarios_.back()); }

void ReachSurvey::try_player(const SetupPair& setups, const Surveyed& scenario) {
  std::vector<Milestone> open = scenario.milestones;
  std::erase_if(open, [&](const Milestone& one) { return reach_[one].share >= seldom_reached; });
  if (open.empty()) return;
  const std::vector<double> shares = shares_reaching(setups, open, trial_runs_);
  for (std::size_t i = 0; i < open.size(); ++i) {
    double& best = reach_[open[i]].share;
    best = std::max(best, shares[i]);
  }
}

std::vector<ReachSurvey::AimingPlayer> ReachSurvey::find_aiming_players() {
  std::vector<AimingPlayer> players;
  int tries = 0;
  for (std::size_t index = 0; index < scenarios_.size(); ++index) {
    const Surveyed& scenario = scenarios_[index];
    for (const Milestone& milestone : scenario.milestones) {
      Reach& reach = reach_[milestone];
      if (reach.share >= seldom_reached || tries == most_aiming_players) continue;
      auto setups = aiming_at(milestone, scenario.setups);
      if (!setups) continue;
      ++tries;
      reach.was_aimed_at = true;
      if (shares_reaching(*setups, {&milestone, 1}, trial_runs_)[0] <= reach.share) continue;
      try_player(*setups, scenario);
      players.push_back({index, std::move(*setups)});
    }
  }
  return players;
}

std::vector<UntestedEdit> ReachSurvey::untested_edits() const {
  std::vector<UntestedEdit> untested;
  std::set<std::string> paths;
  for (const auto& [milestone, reach] : reach_) {
    if (reach.share >= hardly_reached || milestone.is_optional) continue;
    if (!paths.insert(milestone.path).second) continue;
    untested.push_back({.edit = {milestone.path, Stake::reach},
                        .cause = reach.was_aimed_at ? UntestedEdit::Cause::out_of_reach
                                                    : UntestedEdit::Cause::unreached,
                        .milestone = what_a_run_must_do(milestone)});
  }
  for (const Surveyed& scenario : scenarios_) {
    const auto& old_sources = scenario.setups[0].design->sources;
    for (const Source& source : scenario.setups[1].design->sources) {
      const auto old = std::ranges::find(old_sources, source.id, &Source::id);
      if (old == old_sources.end() || !spread_differs(*old, source, min_change_)) continue;
      const std::string path = fmt::format("sources.{}.{}", source.id,
                                           old->chance == source.chance ? "choices" : "chance");
      if (!paths.insert(path).second) continue;
      untested.push_back({.edit = {path, Stake::reach}, .cause = UntestedEdit::Cause::spread});
    }
  }
  return untested;
}

}  // namespace perksim
