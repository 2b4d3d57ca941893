#pragma once

#include "sim/design/design.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

/// What one run cannot go below or above, whoever plays it.
struct Bounds {
  double least = 0;
  double most = 0;
};

/// For the quantities whose metric is a mean; value in its own units, not in millionths.
Bounds bounds_of(const Design& design, Quantity quantity);

/// No run buys more ranks of skills than this.
double most_purchases(const Design& design);

}  // namespace perksim
