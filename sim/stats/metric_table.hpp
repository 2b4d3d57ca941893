#pragma once

#include "sim/stats/sheet.hpp"

namespace perksim {

/// Every metric that means something for the sheet's design, in the order of a report.
void write_metrics(Sheet& sheet);

}  // namespace perksim
