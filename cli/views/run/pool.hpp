#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

// The topic of the page of `run` that says how the pool of upgrades holds up as the levels go by.

namespace perksim::cli {

/// A smaller share of hands or choices is too rare to say that the pool runs dry.
inline constexpr double noticeable_share = 0.01;

struct SourceShortfall {
  std::string id;
  const Metric* metric = nullptr;
};

/// False for a design without sources, and for shards of a release that did not count by source.
bool has_source_figures(const MeasuredScenario& played);
/// The sources for which a rate such as `source.S.empty_rate` is above 0, the highest first.
std::vector<SourceShortfall> sources_by(const MeasuredScenario& played,
                                        const MetricDefinition& rate);

/// When the pool runs dry and in which source, in a few sentences.
Text pool_exhaustion(const MeasuredScenario& played);
/// That for each player and variant, and charts of the offers level by level.
void add_pool(Page& page, const RunResults& run);

}  // namespace perksim::cli
