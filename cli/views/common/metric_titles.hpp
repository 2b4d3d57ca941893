#pragma once

#include <string>

#include "sim/stats/metric_id.hpp"

// Describes metrics in words, for the titles of charts and for sentences.

namespace perksim::cli {

/// "offers with a rare", "runs that finish pyro"; the metric's name if there are no words for it.
std::string metric_title(const MetricId& id);
/// The same without regard to the metric's level, for a chart that shows all levels.
std::string title_at_any_level(const MetricId& id);
/// The subject of a sentence: "the share of offers with a rare".
std::string metric_subject(const MetricId& id);

}  // namespace perksim::cli
