#pragma once

#include <chrono>
#include <string>

#include "cli/formats/diagram/diagram.hpp"

namespace perksim::cli {

/// Draws a diagram as SVG by running Graphviz's `dot`. Throws an Error if that program is missing,
/// fails or takes too long.
std::string to_svg(const Diagram& diagram, std::chrono::seconds timeout);

}  // namespace perksim::cli
