#pragma once

#include <span>

#include "cli/formats/page.hpp"
#include "sim/run/scenario.hpp"

// cli/views/rules puts a design's rules into words, for the views that show them beside results.

namespace perksim::cli {

/// A table of the design's rules in a few lines, defaults included, and of the scenarios' players.
/// Reports show it so that the reader knows what was simulated.
Table rules_in_force(const Design& design, std::span<const Scenario> scenarios);
/// The section of an HTML page that holds that table.
Section rules_section(Text introduction = {});

}  // namespace perksim::cli
