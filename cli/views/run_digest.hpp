#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cli/views/run_report.hpp"
#include "sim/run/report.hpp"

namespace perksim::cli {

/// One scenario's result, with its metrics at hand by name.
class Played {
 public:
  Played(const ScenarioResult& result, std::string label);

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

using PlayedList = std::vector<const Played*>;

/// One metric in each of them, as `show_alike`.
std::vector<std::string> show_across(const PlayedList& list, std::string_view name);
/// As most of a matrix has: too long for a row or a title.
bool has_long_id(const Scenario& scenario);

/// A report, with the choice of which scenarios its sections talk about.
class RunDigest {
 public:
  /// More scenarios than this become rows.
  static constexpr std::size_t most_side_by_side = 4;

  RunDigest(const Report& report, const RunView& view);
  RunDigest(const RunDigest&) = delete;
  RunDigest& operator=(const RunDigest&) = delete;

  const Report& report() const { return report_; }
  const RunView& view() const { return view_; }
  std::vector<Scenario> scenarios() const;

  const PlayedList& all() const { return all_; }
  /// The game as its players would meet it, once for each variant and policy: with the design's
  /// own tricks, or if no scenario has those, with the first one's.
  const PlayedList& real() const { return real_; }
  /// All scenarios if they fit side by side, and otherwise the real ones.
  const PlayedList& compared() const { return all_.size() <= most_side_by_side ? all_ : real_; }
  /// The one that a section about a single scenario describes.
  const Played& lead() const { return *real_.front(); }

  /// What tells one of the real scenarios from the others; empty if it is alone.
  std::string real_label(const Played& played) const;
  /// The title, followed by the lead's name if there are other scenarios.
  Text about_lead(std::string_view title) const;

  // Those of suggest.hpp, for this report.
  std::string design_command(std::string_view name, const Played& played) const;
  std::string scenario_command(std::string_view name, const Played& played,
                               std::vector<std::string> options = {}) const;

 private:
  const Report& report_;
  const RunView& view_;
  std::vector<Played> played_;
  PlayedList all_;
  PlayedList real_;
  std::vector<std::string> real_labels_;
};

}  // namespace perksim::cli
