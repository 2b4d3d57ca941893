#pragma once

#include <string_view>

#include "cli/formats/page.hpp"

// Pictures made of characters. A position goes from 0 at the lowest value to 1 at the highest.

namespace perksim::cli {

/// One row of a curve that runs down the page: a dot, as far to the right as its position.
Text curve_dot(double position);

/// One character, darker the higher the position.
std::string_view shade_at(double position);

}  // namespace perksim::cli
