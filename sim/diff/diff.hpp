#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/diff/diff_input.hpp"
#include "sim/diff/metric_change.hpp"
#include "sim/saved/edits.hpp"
#include "sim/study/affected_players.hpp"

// sim/diff compares two designs or two reports, for `perksim diff`. It pairs their scenarios, adds
// the players to whom the edits matter, and gives each metric one of three verdicts: `changed`,
// `same` or `unsure`. "No change" is a claim that needs proof like any other, so both sides are
// played on the same luck, with more runs while something is unsure. What could not be tested is
// part of the result. Nothing here depends on the clock or on the number of threads.

namespace perksim {

/// A metric or a scenario that only one side has.
struct OneSided {
  std::string name;
  bool fails_gate = false;  ///< --fail-on watches it, so it counts as a change
};

/// A scenario that both sides have.
struct ScenarioDiff {
  std::string label;  ///< its id, and what else tells it from the others
  std::string policy;
  std::optional<Stake> stake;  ///< why its player was added, if nobody asked for it
  std::vector<Edit> edits;     ///< beyond those of the design: its policy, variant or values
  std::vector<MetricChange> metric_changes;  ///< in the order of the new side
  std::vector<OneSided> added;
  std::vector<OneSided> removed;
  /// Counts of offers or picks that only one report has, until paired runs have judged them.
  std::vector<std::string> unjudged;
  std::vector<Setup> setups;  ///< the old and the new, if it could be played
  std::uint64_t runs = 0;     ///< played for this comparison, on each side
  bool plays_alike = false;   ///< nothing that decides its results differs
  bool is_playable = true;    ///< false for a sweep without a budget, and for an unreadable design

  /// Two reports have the same rules, but their releases differ in how this player plays. So only
  /// their figures can tell.
  bool has_revised_player = false;

  /// It is played only if the others show no change at first: a player or a variant that the edit
  /// bears on in no known way.
  bool is_reserve = false;

  bool aims_at(std::string_view build) const {
    return policy == policy_name(Policy::Kind::build, build);
  }
};

/// An edit that the comparison could not test.
struct UntestedEdit {
  enum class Cause : std::uint8_t {
    unfelt,        ///< no player of some scenario can feel it
    unreached,     ///< hardly any run gets as far as what was edited
    out_of_reach,  ///< the same, even with a player who aims at it
    spread,        ///< the number of choices varies more or less, and metrics count only its mean
    uncounted,     ///< the path is a metric that only one report has, and they cannot be played
  };

  std::string policy;
  UnfeltEdit edit;
  Cause cause = Cause::unfelt;
  std::string milestone;  ///< what hardly any run does, such as "takes ember"
};

struct DiffSide {
  std::string name;
  std::string version;     ///< empty for a design
  std::uint64_t runs = 0;  ///< of a report
  int revision = results_revision;
};

struct DiffOptions {
  static constexpr std::uint64_t default_max_runs = 1'000'000;
  /// The most scenarios that two sweeps may share if they are to be played.
  static constexpr std::size_t most_played_points = 100;

  double min_change = 0.02;          ///< a fraction of the larger value
  std::vector<std::string> chosen;   ///< globs; if there are any, other metrics are left out
  std::vector<std::string> watched;  ///< globs; if there are any, only these decide the verdict
  std::uint64_t seed = 1;
  std::uint64_t runs = 10'000;  ///< of each scenario, before the first verdicts
  /// For all scenarios together. Without it, fewer runs are spent once the verdict is certain.
  std::optional<std::uint64_t> max_runs;
  bool names_players = false;                  ///< the user chose the players, so none is added
  std::vector<std::string> unplayed_variants;  ///< edited, but on neither side's list of scenarios
  std::vector<std::string> reserve_variants;   ///< on both lists, though nobody asked for them
};

/// An unsure metric, and the index of its scenario.
struct OpenMetric {
  std::size_t scenario = 0;
  MetricChange change;
};

struct Diff {
  DiffSide before;
  DiffSide after;
  DiffOptions options;
  std::vector<Edit> rule_edits;
  std::vector<Edit> entry_edits;  ///< paths start with the entry's id
  std::vector<ScenarioDiff> scenarios;
  std::vector<OneSided> added_scenarios;  ///< by label, as is `removed_scenarios`
  std::vector<OneSided> removed_scenarios;
  std::vector<UntestedEdit> untested_edits;
  bool is_of_sweeps = false;
  bool is_of_some_metrics = false;  ///< a report was made with --metric

  // These sum up the scenarios, whose metrics a ScenarioSink may have dropped.
  std::array<std::size_t, 3> verdict_counts{};  ///< by kind, as is the next
  std::array<std::size_t, 3> watched_counts{};
  std::size_t one_sided_metric_failures = 0;
  bool has_cut_short_runs = false;
  /// The unsure metric that may hide the most beyond its tolerance; a watched one if there is any.
  std::optional<OpenMetric> most_open;

  /// Counts the metrics with a verdict, over all scenarios.
  std::size_t count(MetricChange::Kind kind) const;
  std::size_t count_watched(MetricChange::Kind kind) const;
  std::size_t judged() const;
  /// The metrics and scenarios that fail the gate by appearing or vanishing.
  std::size_t one_sided_failures() const;
  std::uint64_t runs() const;
  /// Whether two reports come from releases that may measure or read a design differently.
  bool spans_releases() const;
  /// Over the watched metrics. It is `same` only if they all are, and every edit and scenario was
  /// tested.
  MetricChange::Kind verdict() const;
};

/// Gets each scenario of the result in order, at the address that it keeps. If it returns false,
/// and no runs were played, the scenario's lists of metrics are emptied.
using ScenarioSink = std::function<bool(const ScenarioDiff&)>;

/// Throws an Error if a glob matches no metric, or if the sides have nothing in common. Two sweeps
/// that are not played are judged a few points at a time, so memory holds little more than the sink
/// keeps.
Diff compare(const DiffInput& before, const DiffInput& after, const DiffOptions& options,
             const Workers& workers = {}, const ScenarioSink& sink = {});

}  // namespace perksim
