#pragma once

#include <string>
#include <vector>

#include "sim/stats/measure.hpp"

namespace perksim {

/// Expectations that the measured design meets with room to spare, for a user who has none.
std::vector<std::string> suggest_expectations(const Design& design, const Measurements& measured);

}  // namespace perksim
