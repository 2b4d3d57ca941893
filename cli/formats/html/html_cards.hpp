#pragma once

#include "cli/formats/markup.hpp"
#include "cli/formats/pictures.hpp"

// Draws gauges, and comparisons with their cards, as HTML elements that assets/cards.css lays out.

namespace perksim::cli {

Markup html_of(const Gauges& gauges);
Markup html_of(const Comparison& comparison);

}  // namespace perksim::cli
