#pragma once

#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "sim/diff/diff.hpp"
#include "sim/saved/report_json.hpp"
#include "tests/support/pity_chain.hpp"

namespace perksim {

inline DiffInput as_design(const Scenario& scenario) {
  return input_of_design("design", scenario.design(), {&scenario, 1});
}

/// Through the text of a JSON report.
inline DiffInput as_report(const Scenario& scenario, std::uint64_t seed, std::uint64_t runs) {
  const auto sums = simulate({&scenario.setup, 1}, {seed, 0, runs}, {});
  const Report report{scenario.setup.design, seed, runs, measure_scenarios({&scenario, 1}, sums)};
  return {read_report(SavedBytes::of_text("report", to_json(report_json(report, "1"))))};
}

/// In the first scenario.
inline const MetricChange& change_in(const Diff& diff, const std::string& metric) {
  const auto& changes = diff.scenarios.at(0).metric_changes;
  const auto found = std::ranges::find(changes, metric, &MetricChange::name);
  BOOST_REQUIRE_MESSAGE(found != changes.end(), metric);
  return *found;
}

}  // namespace perksim
