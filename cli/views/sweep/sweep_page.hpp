#pragma once

#include <cstddef>
#include <map>

#include "cli/formats/page.hpp"
#include "cli/formats/terminal.hpp"
#include "cli/views/common/player_notes.hpp"
#include "cli/views/sweep/sweep_verdicts.hpp"
#include "sim/study/sweep.hpp"

namespace perksim::cli {

struct SweepPageOptions {
  /// The user picked the sweep's metrics, which are then shown even if they do not move.
  bool chosen = false;
  Verbosity verbosity = Verbosity::brief;
  /// By scenario, the setup of the first point at which `rare_gap` differs from `rare_streak`.
  std::map<std::size_t, Setup> with_longer_gap;
  /// The metrics that --expect names, which are the last to give way in a crowded table.
  std::vector<MetricId> expected;
  std::size_t width = Screen().width;  ///< of the terminal
};

/// The page of `sweep`: a table with a row for each point, and pictures of the metrics that move.
Page sweep_page(const Sweep& sweep, const SweepPageOptions& options, const PlayerNotes& notes,
                const SweepVerdicts& verdicts);

}  // namespace perksim::cli
