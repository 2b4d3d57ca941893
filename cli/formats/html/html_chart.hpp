#pragma once

#include "cli/formats/markup.hpp"
#include "cli/formats/page.hpp"

namespace perksim::cli {

/// Draws a chart as inline SVG, with its title, axes and legend.
Markup html_of(const Chart& chart, const Glossary& glossary = {});

}  // namespace perksim::cli
