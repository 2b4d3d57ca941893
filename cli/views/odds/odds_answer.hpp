#pragma once

#include <string>
#include <vector>

#include "sim/odds/hand_changes.hpp"
#include "sim/odds/level_sources.hpp"
#include "sim/odds/odds.hpp"
#include "sim/odds/steady_state.hpp"
#include "sim/run/scenario.hpp"

namespace perksim::cli {

// The view of `odds` shows the exact chances of the next hand. sim/odds computes them; the files of
// this folder put them into tables, sentences, JSON and CSV.

/// A question to `odds` and its answer, which is all that those files read.
struct OddsAnswer {
  const Scenario& scenario;
  const OddsQuery& query;
  std::vector<LevelSource> level_sources;
  std::vector<std::vector<PossibleOffer>> offers_by_level;
  HandChanges changes;
  HandOdds hand;
  SteadyState steady_state;
  std::vector<EntryIndex> explained;  ///< if there are any, only these are shown
  bool shows_all = false;
  std::vector<std::string> question;  ///< the command's words but --source, to suggest it again

  const Design& design() const { return query.design(); }
};

}  // namespace perksim::cli
