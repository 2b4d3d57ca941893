#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// The tables of the page of `run` that have a row for each upgrade or skill.

namespace perksim::cli {

/// How often each upgrade is offered, seen and taken, the most offered first.
void add_upgrades(Page& page, const RunResults& run);
/// How often each player takes each skill, the most taken first.
void add_skills(Page& page, const RunResults& run);

}  // namespace perksim::cli
