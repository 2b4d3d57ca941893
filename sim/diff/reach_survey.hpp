#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "sim/diff/diff.hpp"
#include "sim/diff/edit_reach.hpp"

namespace perksim {

/// Finds the edits that the players of a diff seldom or never reach, over all its scenarios.
class ReachSurvey {
 public:
  /// A player who aims at an edit, in the scenario that was added as number `scenario`, from 0.
  struct AimingPlayer {
    std::size_t scenario = 0;
    SetupPair setups;
  };

  explicit ReachSurvey(const DiffOptions& options);

  /// Adds a pair of scenarios, with its own player.
  void add_scenario(const SetupPair& setups);
  /// Adds a further player to the last scenario.
  void add_player(const SetupPair& setups);

  /// Makes up a player for each edit that few runs reach, and returns those who do better.
  std::vector<AimingPlayer> find_aiming_players();
  /// The edits that hardly any run reaches, and those whose effect no metric counts.
  std::vector<UntestedEdit> untested_edits() const;

 private:
  struct Reach {
    double share = 0;  ///< of runs, for the player who does best
    bool was_aimed_at = false;
  };
  struct Surveyed {
    SetupPair setups;
    std::vector<Milestone> milestones;
  };

  void try_player(const SetupPair& setups, const Surveyed& scenario);

  double min_change_;
  std::uint64_t trial_runs_;
  std::vector<Surveyed> scenarios_;
  std::map<Milestone, Reach> reach_;
};

}  // namespace perksim
