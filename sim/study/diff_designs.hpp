#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/run/scenario.hpp"
#include "sim/study/saved_report.hpp"

namespace perksim {

/// One side of a comparison that is still to be played.
struct Contender {
  std::string name;
  std::shared_ptr<const Design> design;  ///< as in a Report
  std::vector<Scenario> scenarios;
  Value variants = Value::object();  ///< as `describe_variants` gives them
};

/// The variants that both designs have, written differently, and that no scenario plays.
std::vector<std::string> unplayed_edited_variants(const Contender& before, const Contender& after);

/// Plays the new design on the runs that follow the old one's, so that their errors are
/// independent. A scenario that plays by the same rules on both sides gets the same runs, and so
/// cannot differ.
std::pair<SavedReport, SavedReport> play_both(const Contender& before, const Contender& after,
                                              RunRange runs, const Workers& workers);

}  // namespace perksim
