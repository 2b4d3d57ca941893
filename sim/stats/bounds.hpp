#pragma once

#include "sim/design/design.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

/// The least and the most that a quantity can be in one run, whoever plays. An interval is kept
/// within them, and they say how far an unseen run could move a mean.
struct Bounds {
  double least = 0;
  double most = 0;
};

/// Only for the quantities whose metric is a mean. Value is in its own units, not in millionths.
Bounds bounds_of(const Design& design, Quantity quantity);

}  // namespace perksim
