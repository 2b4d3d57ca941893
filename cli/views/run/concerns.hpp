#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/views/run/run_results.hpp"

// The things that "Worth a look" may report. Each function looks at one scenario, and finds nothing
// unless the designer has something to do. The folder concerns/ has a file for each family.

namespace perksim::cli {

struct Concern {
  /// From the least to the most serious.
  enum class Gravity : std::uint8_t {
    remark,     ///< about how the design is written
    balance,    ///< the game works, but perhaps not as meant
    thin_hand,  ///< the player has less to choose from than was meant
    no_gain,    ///< the player gets nothing, or a card that does nothing
  };

  Gravity gravity = Gravity::remark;
  double extent = 0;  ///< from 0 to 1; orders concerns of the same gravity
  std::string text;
  std::string command;
};

using MaybeConcern = std::optional<Concern>;

/// The command that replays a run which shows the metric.
std::string replay_line(const RunResults& run, const MeasuredScenario& played, const MetricId& id);

// supply.cpp: whether the pool can fill the hands.
MaybeConcern empty_choices(const RunResults& run, const MeasuredScenario& played);
MaybeConcern dead_offers(const RunResults& run, const MeasuredScenario& played);
MaybeConcern short_hands(const RunResults& run, const MeasuredScenario& played);
MaybeConcern no_real_choice(const RunResults& run, const MeasuredScenario& played);

// variety.cpp: whether hands, picks and runs differ.
MaybeConcern repeating_hands(const RunResults& run, const MeasuredScenario& played);
MaybeConcern unseen_upgrades(const RunResults& run, const MeasuredScenario& played);
MaybeConcern lopsided_picks(const RunResults& run, const MeasuredScenario& played);
MaybeConcern runs_end_alike(const RunResults& run, const MeasuredScenario& played);

// generosity.cpp: whether the game gives too much or too little.
MaybeConcern common_rares(const RunResults& run, const MeasuredScenario& played);
MaybeConcern long_droughts(const RunResults& run, const MeasuredScenario& played);
MaybeConcern endless_rerolls(const RunResults& run, const MeasuredScenario& played);
MaybeConcern unspent_points(const RunResults& run, const MeasuredScenario& played);
MaybeConcern elusive_build(const RunResults& run, const MeasuredScenario& played);

}  // namespace perksim::cli
