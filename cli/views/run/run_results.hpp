#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cli/views/run/run_view.hpp"
#include "sim/run/report.hpp"

namespace perksim::cli {

/// One scenario's result, with its metrics at hand by name.
class MeasuredScenario {
 public:
  MeasuredScenario(const ScenarioResult& result, std::string label);

  const Scenario& scenario() const { return result_->scenario; }
  const Design& design() const { return scenario().design(); }
  const Measurements& measured() const { return result_->measured; }
  /// Tells it from all other scenarios of the report.
  const std::string& label() const { return label_; }

  /// Null for a metric that was left out.
  const Metric* find(std::string_view name) const;
  /// 0 for one that was left out.
  double value(std::string_view name) const;
  /// As `show_metric`; a dash for one that was left out.
  std::string show(std::string_view name) const;
  /// The same, as `show_roughly`.
  std::string roughly(std::string_view name) const;

 private:
  const ScenarioResult* result_;
  std::string label_;
  std::unordered_map<std::string_view, const Metric*> metrics_;
};

using ScenarioList = std::vector<const MeasuredScenario*>;

/// One metric in each of them, as `show_alike`.
std::vector<std::string> show_across(const ScenarioList& list, std::string_view name);
/// As most of a matrix has: too long for a row or a title.
bool has_long_id(const Scenario& scenario);

/// A report, with the choice of which scenarios its sections talk about.
class RunResults {
 public:
  /// More scenarios than this become rows.
  static constexpr std::size_t most_side_by_side = 4;

  RunResults(const Report& report, const RunViewOptions& view);
  RunResults(const RunResults&) = delete;
  RunResults& operator=(const RunResults&) = delete;

  const Report& report() const { return report_; }
  const RunViewOptions& view() const { return view_; }
  std::vector<Scenario> scenarios() const;

  const ScenarioList& all() const { return all_; }
  /// The game as its players would meet it, once for each variant and policy: with the design's
  /// own tricks, or if no scenario has those, with the first one's.
  const ScenarioList& baselines() const { return baselines_; }
  /// All scenarios if they fit side by side, and otherwise the real ones.
  const ScenarioList& compared() const {
    return all_.size() <= most_side_by_side ? all_ : baselines_;
  }
  /// The one that a section about a single scenario describes.
  const MeasuredScenario& primary() const { return *baselines_.front(); }

  /// What tells one of the real scenarios from the others; empty if it is alone.
  std::string baseline_label(const MeasuredScenario& played) const;
  /// The title, followed by the lead's name if there are other scenarios.
  Text about_primary(std::string_view title) const;

  // Those of suggest.hpp, for this report.
  std::string design_command(std::string_view name, const MeasuredScenario& played) const;
  std::string scenario_command(std::string_view name, const MeasuredScenario& played,
                               std::vector<std::string> options = {}) const;

 private:
  const Report& report_;
  const RunViewOptions& view_;
  std::vector<MeasuredScenario> played_;
  ScenarioList all_;
  ScenarioList baselines_;
  std::vector<std::string> baseline_labels_;
};

}  // namespace perksim::cli
