#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/common/measured_scenario.hpp"
#include "sim/base/finding.hpp"
#include "sim/run/report.hpp"

// What every topic of the page of `run` reads: the report, and which of its scenarios to talk
// about.

namespace perksim::cli {

/// All that the output of `run` depends on besides its Report.
struct RunViewOptions {
  std::vector<std::string> design_words;  ///< how a suggested command names the design
  std::string lint_faults;                ///< "1 error and 2 warnings"; empty if there are none
  bool all = false;                       ///< every upgrade and skill, not only the extremes
  std::vector<std::string> metrics;       ///< globs; with any, only these metrics are shown
  std::span<const Finding> findings;      ///< all of lint's; shards have none
  unsigned threads = 1;                   ///< for what an HTML page plays besides the report
};

/// Whether its id is too long for a row or a title, as most of those in a `matrix` are.
bool has_long_id(const Scenario& scenario);

/// A report with its scenarios sorted into the groups that the page compares. It refers to both of
/// its arguments.
class RunResults {
 public:
  /// With more scenarios than this, tables give each a row instead of a column.
  static constexpr std::size_t most_side_by_side = 4;

  RunResults(const Report& report, const RunViewOptions& options);
  RunResults(const RunResults&) = delete;
  RunResults& operator=(const RunResults&) = delete;

  const Report& report() const { return report_; }
  const RunViewOptions& options() const { return options_; }
  std::vector<Scenario> scenarios() const;

  const ScenarioList& all() const { return all_; }
  /// The game as its players would meet it, once for each variant and policy: with the design's
  /// own tricks, or if no scenario has those, with the first one's.
  const ScenarioList& baselines() const { return baselines_; }
  /// The first baseline. A topic that has room for only one scenario describes this one.
  const MeasuredScenario& primary() const { return *baselines_.front(); }
  /// All scenarios if they fit side by side, and otherwise the baselines.
  const ScenarioList& compared() const {
    return all_.size() <= most_side_by_side ? all_ : baselines_;
  }
  /// The players or variants if there are several, and otherwise `compared()`.
  const ScenarioList& alternatives() const {
    return baselines_.size() > 1 ? baselines_ : compared();
  }
  /// The first few alternatives. If there is only one, `without_tricks()` is added for contrast.
  ScenarioList charted() const;

  /// The scenario with these tricks and the primary's variant and player; null if there is none.
  const MeasuredScenario* with_tricks(Tricks tricks) const;
  /// The same with every trick off; also null if that is the primary itself.
  const MeasuredScenario* without_tricks() const;

  /// What tells a baseline from the other baselines; empty if there is only one.
  std::string baseline_label(const MeasuredScenario& baseline) const;
  /// What tells one of the alternatives from the others.
  std::string alternative_label(const MeasuredScenario& alternative) const;
  /// The colour of the scenario at this position in `charted()`.
  Colour chart_colour(const MeasuredScenario& charted, std::size_t position) const;
  /// "10,000 runs of 30 levels". Variants may differ in their number of levels.
  std::string runs_and_levels() const;
  /// How a long table is shortened on this page, unless the user asked for all of it.
  RowLimit row_limit(const Page& page, RowLimit if_brief) const;
  /// The title, followed by the primary's name if there are other scenarios.
  Text about_primary(std::string_view title) const;

  // The functions of suggested_commands.hpp, with this report's design, seed and runs.
  std::string design_command(std::string_view name, const MeasuredScenario& played,
                             std::span<const std::string> options = {}) const;
  std::string scenario_command(std::string_view name, const MeasuredScenario& played,
                               std::vector<std::string> options = {}) const;

 private:
  const Report& report_;
  const RunViewOptions& options_;
  std::vector<MeasuredScenario> played_;
  ScenarioList all_;
  ScenarioList baselines_;
  std::vector<std::string> baseline_labels_;
};

/// Finishes a table that was started with a `row_limit`. HTML lets the reader sort and search it,
/// and says how many rows were omitted.
Table searchable(TableBuilder& rows, std::string row_noun, std::vector<Cell> gap_row = {});

}  // namespace perksim::cli
