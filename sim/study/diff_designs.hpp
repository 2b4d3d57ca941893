#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/run/scenario.hpp"
#include "sim/saved/saved_report.hpp"

// For a `diff` of two designs rather than two reports: plays both, and gives the reports to
// compare.

namespace perksim {

/// One side of a comparison that is still to be played.
struct DiffInput {
  std::string name;
  std::shared_ptr<const Design> design;  ///< as in a Report
  std::vector<Scenario> scenarios;
  JsonValue variants = JsonValue::object();  ///< as `describe_variants` gives them
};

/// The variants that both designs have, written differently, and that no scenario plays.
std::vector<std::string> unplayed_edited_variants(const DiffInput& before, const DiffInput& after);

/// Plays the new design on the runs that follow the old one's, so that their errors are
/// independent. A scenario that plays by the same rules on both sides gets the same runs, and so
/// cannot differ.
std::pair<SavedReport, SavedReport> play_both(const DiffInput& before, const DiffInput& after,
                                              RunRange runs, const Workers& workers);

}  // namespace perksim
