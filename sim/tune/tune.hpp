#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/run/grid.hpp"
#include "sim/study/expectation.hpp"
#include "sim/study/varied_players.hpp"
#include "sim/tune/target_search.hpp"

// sim/tune finds the settings that bring metrics to their targets. There are three questions: the
// value of one rule for one target (this file), which single edits would do (single_edits.hpp), and
// the values of several rules for several targets (joint_tuning.hpp). The searches under them know
// nothing of designs, and are tested on formulas.
//
// A search picks the trial that luck favoured, so every answer is confirmed on runs that the search
// did not see. It must be the same on every machine and for any number of threads, so no search
// looks at a clock or calls a maths library.

namespace perksim {

struct Tuning {
  enum class Outcome : std::uint8_t {
    hit,            ///< fresh runs agree with the target
    nearest_whole,  ///< the target lies between two whole values, and this is the nearer
    out_of_reach,   ///< the metric stays on one side of it
    jumped,         ///< the metric jumps over it
    unconfirmed,    ///< the search hit it and fresh runs did not
  };

  SearchRange search_range;
  Expectation target;
  std::uint64_t runs = 0;        ///< of each trial
  bool leaves_out_zero = false;  ///< the range starts at 0, which would switch something off
  SearchResult found;
  Metric confirmed;  ///< at the best value, on runs that the search did not see
  Setup confirmed_setup;
  /// On those runs, the figure of `rare_gap` that matches a target on `rare_streak`, if it is
  /// longer.
  std::optional<Metric> longer_gap;
  Outcome outcome = Outcome::hit;

  bool reached() const { return outcome == Outcome::hit || outcome == Outcome::nearest_whole; }
};

/// The values that a range allows its rule. Throws an Error if it holds no two whole numbers that
/// the rule needs.
SearchGoal goal_of(const SearchRange& search_range, const Expectation& target);

/// The grid must have no axes and one scenario. Throws an Error if the target names no metric that
/// every value has, and whatever `scenarios_at` throws.
Tuning tune(Grid grid, const SearchRange& search_range, const Expectation& target, RunRange runs,
            const Workers& workers);

struct TunedPlayer {
  /// It has no `others`. A rule that is unfelt names only the one player who suits the target best.
  VariedPlayers players;
  /// The policy to play in place of the design's own, which cannot feel the rule.
  std::optional<std::string> stand_in;
};

/// Whether the grid's player can feel the rule in the target's metric. A policy that the grid names
/// is never replaced.
TunedPlayer player_to_tune(Grid grid, const SearchRange& search_range, const Expectation& target);

/// A rule's value as it is written after --set.
std::string setting_text(double value);

}  // namespace perksim
