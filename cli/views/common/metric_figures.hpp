#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/document.hpp"
#include "sim/stats/metric.hpp"

// Metrics as the parts of an HTML page. A null metric is one that was left out.

namespace perksim::cli {

/// `scenario` says which of the JSON's scenarios has the metric.
Figure figure_of(const Metric* metric, std::string_view scenario);
/// `full` is the value that fills the track.
Gauge gauge_of(std::string label, const Metric* metric, std::string_view scenario, double full,
               Colour colour);
std::optional<Chart::Point> chart_point(const Metric* metric);

/// "offers with a rare", "runs that finish pyro"; its name, if it has no words.
std::string metric_title(std::string_view name);
/// The same as the subject of a sentence: "the share of offers with a rare".
std::string metric_subject(const Metric& metric);
/// With a capital and a full stop.
Text sentence(Text text);

/// More curves in one chart than this cannot be told apart.
inline constexpr std::size_t most_curves = 8;
/// More points than this are closer together than a screen's pixels.
inline constexpr std::size_t most_chart_points = 240;
/// The indices below `count`, or if those are more than `most`, evenly spaced ones with both ends.
std::vector<std::size_t> evenly_spaced(std::size_t count, std::size_t most);

/// The version, and how to read the intervals.
Text document_footer();

}  // namespace perksim::cli
