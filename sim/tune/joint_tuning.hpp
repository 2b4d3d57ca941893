#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/tune/joint_search.hpp"
#include "sim/tune/trials.hpp"
#include "sim/tune/tune.hpp"

// `tune` with several rules, several targets or a bound: sets all the rules at once.

namespace perksim {

struct JointTuning {
  enum class Outcome : std::uint8_t {
    hit,            ///< fresh runs meet every target
    nearest_whole,  ///< the one target lies between this setting and the next whole number
    out_of_reach,   ///< some target cannot be met even alone
    conflict,       ///< each can, but not all together
    unconfirmed,    ///< luck decides whether the setting meets them
  };

  Standings present;
  std::vector<TunableRule> rules;
  Setting setting;  ///< the answer, or what comes nearest
  Confirmation confirmed;
  Obstacles obstacles;
  Outcome outcome = Outcome::hit;

  bool reached() const { return outcome == Outcome::hit || outcome == Outcome::nearest_whole; }
  /// The values that differ from the design's, as --set takes them.
  std::vector<Override> edits() const;
};

/// Reads each `PATH=LOW..HIGH` or `PATH`, and finds the rule's present value in the grid's design.
/// Throws an Error for a range that does not fit its rule, and for a rule that is given twice.
std::vector<TunableRule> rules_to_vary(const Grid& grid, std::span<const std::string> texts);

/// As `player_to_tune`, for the first of the rules that the grid's player cannot feel.
TunedPlayer player_to_tune(const TuneRequest& request, std::span<const TunableRule> rules);

/// `workers.on_progress` counts up to `search_progress_steps`. Throws as `Trials` does, and an
/// Error if no setting can be played.
JointTuning tune_jointly(const TuneRequest& request, std::vector<TunableRule> rules,
                         const Workers& workers);

}  // namespace perksim
