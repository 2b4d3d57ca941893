#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/common/headline_metrics.hpp"
#include "cli/views/run/run_results.hpp"

// The parts of the table of `run`. Each adds nothing where it has nothing to say.

namespace perksim::cli {

// run_headline.cpp
/// Without those that say nothing in any of the scenarios.
std::vector<HeadlineRow> rows_worth_showing(const ScenarioList& list);
void add_headline(Page& page, const RunResults& run);
/// What --metric shows in place of everything else.
void add_chosen_metrics(Page& page, const RunResults& run);

// run_idle_tricks.cpp
/// The reason and the fix, if this item of `all_tricks` makes no difference.
std::optional<Text> why_trick_is_ineffective(std::size_t trick, const Setup& setup);
/// Says why a trick that the scenarios switch makes no difference, and how to make it.
void add_idle_tricks(Page& page, const RunResults& run);

// run_rarities.cpp
void add_rarities(Page& page, const RunResults& run);
void add_droughts(Page& page, const RunResults& run);

// run_pool.cpp
void add_upgrades(Page& page, const RunResults& run);
/// When the pool runs dry, in a sentence or two.
Text pool_exhaustion(const MeasuredScenario& played);
void add_dry_pool(Page& page, const RunResults& run);

// run_goals.cpp
std::string done_metric(const std::string& build);
void add_builds(Page& page, const RunResults& run);
void add_tree(Page& page, const RunResults& run);

// run_advice.cpp
List worth_a_look(const RunResults& run);
/// The count of lint warnings, and what deserves a look.
void add_advice(Page& page, const RunResults& run);

}  // namespace perksim::cli
