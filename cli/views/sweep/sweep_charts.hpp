#pragma once

#include <cstddef>
#include <string>

#include "cli/formats/document.hpp"
#include "sim/study/sweep.hpp"

namespace perksim::cli {

/// The metric at one point of one series.
Figure sweep_figure(const Sweep& sweep, std::size_t point, std::size_t series,
                    const std::string& metric);

/// For a sweep of one rule: a curve for each series.
Chart curves_by_series(const Sweep& sweep, const std::string& metric);
/// For a sweep of several: along the rule with the most values, a curve for values of the others.
Chart curves_by_values(const Sweep& sweep, std::size_t series, const std::string& metric);
/// For the same: that rule runs down, where there is room, and the others across.
DataTable sweep_heat_map(const Sweep& sweep, std::size_t series, const std::string& metric);

}  // namespace perksim::cli
