#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cli/formats/table.hpp"
#include "sim/run/report.hpp"

// cli/views turns results into what the user reads: a Page, a Diagram, JSON or CSV rows. It has a
// folder for each command, and this one for what several of them share. A view decides what is
// shown and in which order, once for all formats, and leaves layout and escaping to cli/formats. It
// names metrics by MetricId, and must cope with any of them being absent, since a design without
// rares or builds has no metrics about them.

namespace perksim::cli {

/// One scenario of a report, with its metrics indexed for quick look-up. It refers to the result.
class MeasuredScenario {
 public:
  /// `position` is its index among the report's scenarios.
  explicit MeasuredScenario(const ScenarioResult& result, std::string label = {},
                            std::size_t position = 0);

  const Scenario& scenario() const { return result_->scenario; }
  const Design& design() const { return scenario().design(); }
  const Measurements& measured() const { return result_->measured; }
  /// A name that tells it from all other scenarios of the report.
  const std::string& label() const { return label_; }
  /// How the `source` of a Figure names this scenario.
  const std::string& source() const { return source_; }

  /// Null if the metric is absent.
  const Metric* find(const MetricId& id) const;
  /// 0 if the metric is absent.
  double value(const MetricId& id) const;
  /// As `show_metric`, or a dash if the metric is absent.
  std::string show(const MetricId& id) const;
  /// As `show_roughly`, or a dash if the metric is absent.
  std::string roughly(const MetricId& id) const;
  /// A cell for a long list: rounded in text, and with all its digits in HTML.
  Cell rough_cell(const MetricId& id) const;

 private:
  const ScenarioResult* result_;
  std::string label_;
  std::string source_;
  std::unordered_map<std::string_view, const Metric*> metrics_;
};

using ScenarioList = std::vector<const MeasuredScenario*>;

/// The scenario with these tricks and the variant and player of `model`, which itself is preferred;
/// null if there is none.
const MeasuredScenario* find_with_tricks(const ScenarioList& list, const MeasuredScenario& model,
                                         Tricks tricks);

/// One metric in each scenario, with the same decimals so that they can be compared.
std::vector<Cell> cells_across(const ScenarioList& list, const MetricId& id);

}  // namespace perksim::cli
