#pragma once

#include "cli/formats/markup.hpp"
#include "cli/formats/pictures.hpp"

namespace perksim::cli {

/// Draws a chart as inline SVG, with its title, axes and legend.
Markup html_of(const Chart& chart);

}  // namespace perksim::cli
