#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"
#include "sim/run/report.hpp"
#include "sim/saved/saved_value.hpp"

// Writes a Report as JSON. saved_report.hpp reads it back.

namespace perksim {

inline constexpr int report_format = 1;
/// The `open_depth` of `to_json` that gives each metric of a report one line.
inline constexpr int report_json_depth = 4;

/// All that decides a design's results, as an object with `rules` and `entries`.
JsonValue rules_and_entries_json(const Design& design);
/// Reads the `tricks` of a scenario.
Tricks read_tricks(const SavedValue& saved);
JsonValue metric_json(const Metric& metric);
JsonValue scenario_json(const ScenarioResult& result, std::span<const std::string> globs = {});
/// `version` is the program's. The last key is `scenarios`, so that a sweep can stream them.
JsonValue report_json(const Report& report, std::string_view version,
                      std::span<const std::string> globs = {});

}  // namespace perksim
