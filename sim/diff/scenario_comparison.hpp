#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/diff/diff.hpp"

namespace perksim {

/// Compares one pair of scenarios: by the figures of two reports if it has them, and by as many
/// paired runs as it is given.
class ScenarioComparison {
 public:
  /// One scenario of a report.
  struct Figures {
    const SavedScenario* scenario = nullptr;
    std::uint64_t runs = 0;
    std::uint64_t seed = 0;
  };

  ScenarioComparison(ScenarioDiff start, const DiffOptions& options)
      : result_(std::move(start)), options_(&options) {}

  /// With `are_its_own` false, the reports are of another player, and only say which metrics count.
  void set_figures(Figures before, Figures after, bool are_its_own);
  /// Set the result's `plays_alike` first: sides that do are played once.
  void set_setups(Setup before, Setup after);

  /// Whether more runs could add anything.
  bool can_play() const;
  void play(std::uint64_t runs, const Workers& workers);
  /// Gives each metric its verdict, from all that is known by now.
  void judge(const Standard& standard);

  /// The metrics of a side, chosen or not. Empty for a design that has not been played yet.
  std::vector<const MetricId*> metric_ids(std::size_t side) const;
  /// How many of them may get a verdict.
  std::size_t metric_count() const;
  const ScenarioDiff& result() const { return result_; }
  /// Also frees all else that it holds.
  ScenarioDiff take_result();

 private:
  const std::vector<Metric>& metrics_of(std::size_t side) const;
  bool counts(const MetricId& id) const;
  void judge_one_sided(const Metric& metric, std::size_t side, const Standard& standard);
  void add_one_sided(const Metric& metric, std::size_t side);
  void judge_by_play(const Standard& standard);

  ScenarioDiff result_;
  const DiffOptions* options_;
  std::optional<std::array<Figures, 2>> figures_;
  /// Those of `figures_`, which are read when they are first judged.
  std::optional<std::array<std::vector<Metric>, 2>> reported_;
  /// For a player who was added to two reports, the metrics that those have.
  std::array<const SavedMetrics*, 2> counted_{};
  std::optional<std::size_t> counted_size_;  ///< of both together
  std::array<Measurements, 2> played_once_;  ///< if the sides play alike; their ids may differ
  std::unique_ptr<PairedPlay> paired_;
};

}  // namespace perksim
