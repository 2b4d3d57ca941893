#pragma once

#include <memory>
#include <vector>

#include "cli/app/output.hpp"
#include "cli/views/common/player_notes.hpp"
#include "sim/saved/shard.hpp"
#include "sim/study/acceptance.hpp"

// The view of `sweep`. A sweep can have 100,000 points, whose results do not fit in memory
// together, so they are handed over as they come. JSON is streamed, CSV keeps only the values, and
// the page keeps only the metrics that it may show.

namespace perksim::cli {

/// Takes a sweep's results in order, and keeps no more of them than its format needs.
class SweepWriter {
 public:
  virtual ~SweepWriter() = default;
  /// Takes the results of one or more whole points.
  virtual void add(std::vector<ScenarioResult> results) = 0;
  /// Only a page shows the notes.
  virtual void finish(const PlayerNotes& notes) = 0;
};

/// Whether the job's command line named its players, and how. `if_unnamed` is for one that did not.
OtherPlayers other_players_of(const Job& job, OtherPlayers if_unnamed);
/// The judge of the design's own expectations and of those of the job's --expect.
PointJudge judge_of(const Job& job);
/// What to say about the job's players. `more_words` follow its own in a suggested command.
PlayerNotes sweep_notes(const Job& job, std::vector<VariedPlayers> variants, OtherPlayers others,
                        std::span<const std::string> more_words = {});

/// Makes the writer for the output's format. It refers to both arguments.
std::unique_ptr<SweepWriter> sweep_writer(Output& output, const Job& job);

}  // namespace perksim::cli
