#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "sim/run/grid.hpp"
#include "sim/tune/side_effects.hpp"
#include "sim/tune/standing.hpp"

// Plays a design with some edits, and says where its targets stand. This is all that the searches
// of single_edits.hpp and joint_tuning.hpp need from the simulation.

namespace perksim {

/// What the user asks of either search.
struct TuneRequest {
  Grid grid;  ///< with no axes and one scenario
  std::vector<Expectation> targets;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
};

/// A search reports its progress as a number up to this, and not in runs.
inline constexpr std::uint64_t search_progress_steps = 1000;

/// Turns the runs played into progress. How many a search needs is only a guess, so past that the
/// progress slows down and never arrives. Any thread may count; only the one that made it reports.
class SearchProgress {
 public:
  explicit SearchProgress(const Workers& workers) : report_(workers.on_progress) {}

  /// Expects so many runs from now on.
  void expect(std::uint64_t runs);
  void count(std::uint64_t runs);

 private:
  std::function<void(std::uint64_t)> report_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<std::uint64_t> played_ = 0;
  std::uint64_t expected_ = 0;
  double shown_ = 0;
};

/// What some edits give on runs that the search did not see.
struct Confirmation {
  std::uint64_t runs = 0;
  Standings standings;  ///< empty if the edits cannot be played
  std::optional<SideEffect> side_effect;
  /// For a target on `rare_streak`, the matching figure of `rare_gap` if that is longer.
  std::optional<Metric> longer_gap;
};

/// Safe to use from several threads.
class Trials {
 public:
  /// Plays the design as it is. Throws an Error for a target that names no metric of it, or whose
  /// number does not fit the metric.
  Trials(TuneRequest request, unsigned threads, SearchProgress& progress);

  const TuneRequest& request() const { return request_; }
  const Scenario& scenario() const { return present_.scenario; }
  const Measurements& measured() const { return present_.measured; }
  const std::vector<MetricId>& metrics() const { return metrics_; }
  /// The design as it is, on the user's runs.
  const Standings& present() const { return standings_; }
  /// The same on fresh runs.
  const Confirmation& unedited() const { return unedited_; }
  SearchRuns search_runs() const;

  /// How a search wants its trials judged.
  struct Terms {
    bool has_leeway = false;             ///< see `Target::leeway`
    bool refuses_switching_off = false;  ///< see `switches_something_off`
    unsigned threads = 1;
  };

  /// Plays the first `runs` runs. Empty if the edits do not fit their rules or break the design.
  Standings standings_at(std::span<const Override> edits, std::uint64_t runs, Terms terms) const;
  /// Plays runs that follow the `searched` ones.
  Confirmation confirm(std::span<const Override> edits, std::uint64_t searched, Terms terms) const;

 private:
  ScenarioResult play(std::span<const Override> edits, RunRange runs, unsigned threads) const;
  std::optional<Measurements> try_to_play(std::span<const Override> edits, RunRange runs,
                                          Terms terms) const;
  Standings standings_in(const Measurements& measured, std::uint64_t runs, bool has_leeway) const;
  std::vector<std::string> own_expectations() const;

  TuneRequest request_;
  SearchProgress& progress_;
  std::vector<MetricId> metrics_;
  ScenarioResult present_;
  Standings standings_;
  Confirmation unedited_;
};

/// If luck may have decided an answer, the search is repeated on this many times the runs.
inline constexpr std::uint64_t more_runs_factor = 3;

/// The grid's one scenario with the edits after its own overrides. Throws as `scenarios_at` does.
Scenario scenario_with(Grid grid, std::span<const Override> edits);

}  // namespace perksim
