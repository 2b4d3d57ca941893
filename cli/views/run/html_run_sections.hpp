#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/document.hpp"
#include "cli/views/run/run_results.hpp"
#include "sim/base/finding.hpp"

// The parts of the HTML page of `run`. A section with nothing to say has no parts.

namespace perksim::cli {

// html_run.cpp
/// Its position among the report's scenarios, as a Figure's source names it.
std::string position_of(const RunResults& run, const MeasuredScenario& played);
Figure figure_in(const RunResults& run, const MeasuredScenario& played, std::string_view metric);
/// The scenario with these tricks and the lead's variant and player; null if there is none.
const MeasuredScenario* with_tricks(const RunResults& run, Tricks tricks);
/// The twin with every trick off, unless that is the lead itself.
const MeasuredScenario* without_tricks(const RunResults& run);
Badge rarity_badge(const Design& design, RarityIndex rarity);
const std::string& entry_name(const Entry& entry);

// html_answer.cpp
std::vector<Text> run_answer(const RunResults& run, std::span<const Finding> findings);
std::vector<Tile> run_tiles(const RunResults& run);

// html_tricks.cpp
Section tricks_section(const RunResults& run);

// html_charts.cpp
Section levels_section(const RunResults& run);
Section rarities_section(const RunResults& run);
Section builds_section(const RunResults& run);

// html_tables.cpp
Section upgrades_section(const RunResults& run);
Section skills_section(const RunResults& run);
Section scenarios_section(const RunResults& run);
/// What --metric shows in place of everything else.
Section chosen_metrics_section(const RunResults& run);

}  // namespace perksim::cli
