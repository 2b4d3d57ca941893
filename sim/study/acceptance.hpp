#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/run/grid.hpp"
#include "sim/study/check.hpp"

// Says which points of a sweep meet a list of expectations. A point gets the verdicts that `check`
// gives with its values set and with no more runs than the sweep's. A sweep plays only its own
// scenarios, so it also has a fourth answer, for what it could not look at.

namespace perksim {

/// From the best to the worst. A point gets the worst of its outcomes.
enum class Acceptance : std::uint8_t { pass, unchecked, unsure, fail };

std::string_view acceptance_name(Acceptance acceptance);

/// What became of one expectation in one scenario of a point.
struct ExpectationOutcome {
  std::size_t expectation = 0;          ///< an index into the judge's list
  std::optional<std::size_t> scenario;  ///< among the point's; empty if it was not played
  Acceptance acceptance = Acceptance::unchecked;
  /// The verdict on the metric that does worst, of all that the expectation's pattern matches.
  std::optional<Judgement> worst;
  std::string reason;  ///< why it is unchecked, or fails whatever its figure
  /// The policy that was not played, if nothing else kept it from being checked.
  std::string missing_player;
  bool is_faulty = false;  ///< the expectation itself has a mistake
};

struct PointVerdict {
  Acceptance acceptance = Acceptance::pass;
  std::vector<ExpectationOutcome> outcomes;  ///< in the order of the expectations
  /// Ranks the points that do not pass: the sum of the misses, each as a share of its bound.
  double distance = 0;
  std::vector<UnjudgedLevels> unjudged_levels;
};

class PointJudge {
 public:
  /// Judges the design's own expectations and then `typed`. One that names no player is for all
  /// that are played if `names_players`, and otherwise for the design's own.
  ///
  /// One that names no scenario is for all but the `added_scenarios`, which are ids.
  ///
  /// A mistake in a typed one throws an Error, here or when a point shows it. A mistake in the
  /// design's own only leaves it unchecked, as the sweep may have been run for something else.
  PointJudge(std::shared_ptr<const Design> design, std::span<const WrittenExpectation> typed,
             bool names_players, std::uint64_t runs, std::vector<std::string> added_scenarios = {});

  const std::vector<WrittenExpectation>& expectations() const { return written_; }
  /// The metrics of the typed expectations, as globs.
  std::vector<std::string> typed_patterns() const;
  /// The policies that expectations name for a variant and that none of its scenarios has.
  std::vector<std::string> missing_players(std::span<const Scenario> point,
                                           const std::optional<std::string>& variant) const;
  /// The scenarios that expectations name and whose tricks none of the point's has. If the user
  /// named the players, only those for one of them.
  std::vector<AddedScenario> missing_scenarios(std::span<const Scenario> point) const;

  /// Takes the results of all scenarios of one point.
  PointVerdict judge(std::span<const ScenarioResult> point);
  /// The Error for a typed expectation whose metric none of the points so far has had.
  std::optional<Error> unmatched() const;

 private:
  /// The scenarios that an expectation is for.
  struct Audience {
    std::vector<std::size_t> played;
    std::vector<Scenario> unplayed;
    std::vector<std::optional<std::string>> unplayed_variants;
  };

  bool is_typed(std::size_t index) const { return index >= design_->expect.size(); }
  Audience audience_of(const WrittenExpectation& written, std::span<const Scenario> point) const;
  std::vector<Scenario> unplayed_scenarios(std::span<const Scenario> point) const;
  std::vector<ExpectationOutcome> plan_expectation(std::size_t index,
                                                   std::span<const ScenarioResult> point,
                                                   CheckPlan& plan);

  std::shared_ptr<const Design> design_;
  std::vector<WrittenExpectation> written_;
  bool names_players_;
  std::uint64_t runs_;
  std::vector<std::string> added_scenarios_;
  std::vector<bool> has_matched_;               ///< by expectation, as is the next
  std::vector<std::optional<Error>> no_match_;  ///< set for a typed one until it has matched
};

/// Throws an Error for a mistake in a typed expectation that a short trial of a few points shows,
/// so that it is found before the long wait.
void try_expectations(const Grid& grid, PointJudge judge, RunRange runs, unsigned threads);

/// The results of several whole points, split into one span for each point.
std::vector<std::span<const ScenarioResult>> split_into_points(
    std::span<const ScenarioResult> results);

}  // namespace perksim
