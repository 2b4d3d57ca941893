#pragma once

#include <cstddef>
#include <string_view>

#include "cli/formats/terminal.hpp"
#include "cli/formats/text.hpp"

// Small plots made of characters. Each takes a number from 0 to 1, and is shorter on a narrow page.

namespace perksim::cli {

/// A horizontal bar. Even the shortest is visible.
Text bar_of_length(double length, std::size_t page_width = Screen().width);

/// One row of a curve that runs down the page: a dot, as far to the right as its position.
Text curve_dot(double position, std::size_t page_width = Screen().width);

/// One character, which is darker the higher the position is.
std::string_view shade_at(double position);

}  // namespace perksim::cli
