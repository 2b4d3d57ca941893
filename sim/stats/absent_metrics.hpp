#pragma once

#include <string>

#include "sim/stats/measure.hpp"

namespace perksim {

/// For a metric that the design could have, why these runs do not and what to ask for; otherwise
/// empty.
std::string why_absent(const MetricId& id, const Measurements& measured);

}  // namespace perksim
