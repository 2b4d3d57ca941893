#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/saved/edits.hpp"
#include "sim/saved/saved_report.hpp"

// Finds the old scenario that each new one is to be compared with, and lists what was edited.

namespace perksim {

/// For each new scenario, its old partner. An edit to the design's policy does not split a pair.
std::vector<std::optional<std::size_t>> pair_scenarios(const SavedReport& before,
                                                       const SavedReport& after);

/// For each scenario, its id and what else tells it from the others.
std::vector<std::string> saved_labels(const SavedReport& report);
/// Equal for the scenarios that differ only in their player.
std::string choices_but_policy(const SavedScenario& scenario);

/// These two take designs as reports describe them. An entry's paths start with its id.
std::vector<Edit> rule_edits(const JsonValue& before, const JsonValue& after);
std::vector<Edit> entry_edits(const JsonValue& before, const JsonValue& after);
/// What differs in a pair, besides the edits at `known_paths`: its policy, variant or values.
std::vector<Edit> scenario_edits(const SavedScenario& before, const SavedScenario& after,
                                 const std::set<std::string>& known_paths);

}  // namespace perksim
