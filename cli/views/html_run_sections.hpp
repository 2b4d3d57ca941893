#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/document.hpp"
#include "cli/views/run_digest.hpp"
#include "sim/base/finding.hpp"

// The parts of the HTML page of `run`. A section with nothing to say has no parts.

namespace perksim::cli {

// html_run.cpp
/// Its position among the report's scenarios, as a Figure's source names it.
std::string position_of(const RunDigest& run, const Played& played);
Figure figure_in(const RunDigest& run, const Played& played, std::string_view metric);
/// The scenario with these tricks and the lead's variant and player; null if there is none.
const Played* twin_of_lead(const RunDigest& run, Tricks tricks);
/// The twin with every trick off, unless that is the lead itself.
const Played* plain_twin(const RunDigest& run);
Badge rarity_badge(const Design& design, RarityIndex rarity);
const std::string& title_of_entry(const Entry& entry);

// html_answer.cpp
std::vector<Text> run_answer(const RunDigest& run, std::span<const Finding> findings);
std::vector<Tile> run_tiles(const RunDigest& run);

// html_tricks.cpp
Section tricks_section(const RunDigest& run);

// html_charts.cpp
Section levels_section(const RunDigest& run);
Section rarities_section(const RunDigest& run);
Section builds_section(const RunDigest& run);

// html_tables.cpp
Section upgrades_section(const RunDigest& run);
Section skills_section(const RunDigest& run);
Section scenarios_section(const RunDigest& run);
/// What --metric shows in place of everything else.
Section chosen_metrics_section(const RunDigest& run);

}  // namespace perksim::cli
