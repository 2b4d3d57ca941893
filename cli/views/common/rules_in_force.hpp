#pragma once

#include <span>

#include "cli/formats/page.hpp"
#include "sim/run/scenario.hpp"

namespace perksim::cli {

/// The design's rules in a few lines, defaults included, and who plays it in the scenarios.
Table rules_in_force(const Design& design, std::span<const Scenario> scenarios);
/// The section of an HTML page that holds that table.
Section rules_section(Text introduction = {});

}  // namespace perksim::cli
