#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "cli/formats/format.hpp"
#include "cli/formats/page.hpp"
#include "sim/saved/shard.hpp"
#include "sim/study/acceptance.hpp"

// What a sweep says about expectations: which points are acceptable, and why the others are not.

namespace perksim::cli {

/// Gathers the verdicts as the points come. It keeps a byte and a few bits for each.
class SweepVerdicts {
 public:
  /// It refers to the job and the expectations. The format is for suggested commands.
  SweepVerdicts(const Job& job, const std::vector<WrittenExpectation>& expectations, Format format)
      : job_(job), expectations_(expectations), format_(format) {}

  void add(const PointVerdict& verdict, std::span<const ScenarioResult> point);

  /// Whether there is nothing to say, as there are no expectations.
  bool empty() const { return expectations_.empty(); }
  Acceptance at(std::size_t point) const { return of_point_[point]; }
  /// Whether the table of this scenario shows the verdicts: one that had a part in them does.
  bool shows_in(std::size_t scenario) const;
  /// The expectations that the point is not known to meet.
  std::string unmet_at(std::size_t point) const;

  /// Which points are acceptable, or that none is and which comes nearest.
  Text headline() const;
  /// Where each expectation is not met and why, and what to type to learn more.
  List details() const;
  /// The part of those that says what was not played or could not be read.
  List never_checked() const;

 private:
  /// One way of not meeting one expectation, in one scenario.
  struct Shortfall {
    std::size_t expectation = 0;
    Acceptance acceptance = Acceptance::fail;
    std::string reason;
    std::optional<std::size_t> scenario;

    bool operator<(const Shortfall& other) const {
      return std::tie(expectation, other.acceptance, reason, scenario) <
             std::tie(other.expectation, acceptance, other.reason, other.scenario);
    }
  };

  void note_outcome(const ExpectationOutcome& outcome, std::span<const ScenarioResult> point);
  std::vector<bool> points_with(Acceptance acceptance) const;
  std::string name_of_point(std::size_t point) const;
  std::string in_scenarios(const std::vector<std::size_t>& scenarios) const;
  Text nearest_in_words() const;
  List shortfall_list(bool only_unplayed) const;
  void add_next_steps(List& list, bool only_unplayed) const;
  std::string sweep_with_players(const std::vector<std::string>& more, bool keeps_own) const;
  std::string check_at(std::size_t point) const;

  const Job& job_;
  const std::vector<WrittenExpectation>& expectations_;
  Format format_;
  std::vector<Acceptance> of_point_;
  std::map<Shortfall, std::vector<bool>> shortfalls_;  ///< the points at which each occurs
  std::vector<Scenario> scenarios_;                    ///< those of the first point
  std::vector<bool> is_judged_;                        ///< by scenario
  std::size_t nearest_point_ = 0;
  PointVerdict nearest_;
  std::optional<std::size_t> open_point_;  ///< the first that `check` could settle
  std::vector<std::string> missing_players_;
  bool lacks_more_than_players_ = false;
  /// The players of the builds on which a typed expectation failed for another player.
  std::vector<std::string> builders_;
  Text gap_warning_;
  std::map<std::string, Text> level_warnings_;  ///< by pattern, of the first point that has one
};

/// "pass", "fail" and so on, in colour.
Text acceptance_text(Acceptance acceptance);

/// The `expect` of a scenario in JSON: the verdict on its whole point, and the outcomes in this
/// scenario and in those that were not played.
JsonValue expect_json(const std::vector<WrittenExpectation>& expectations,
                      const PointVerdict& verdict, std::size_t scenario);

}  // namespace perksim::cli
