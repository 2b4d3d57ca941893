#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/run/simulator.hpp"
#include "sim/stats/measure.hpp"

// Plays two setups on the same luck (common random numbers), and measures how much their difference
// varies. The runs are played in batches, each batch is measured as a report would be, and the
// error follows from the spread between batches (the method of batch means). So no metric needs
// code of its own here, and a run costs little more than it does in `run`.

namespace perksim {

/// Whether it is a count of offers or picks, which a design with one a level does not report.
/// Paired runs measure it on both sides if either has it.
bool is_optional_count(const MetricId& id);

class PairedPlay {
 public:
  /// Each call of `play` adds this many batches, unless it has fewer runs.
  static constexpr std::uint64_t batches_per_call = 64;

  PairedPlay(Setup before, Setup after, std::uint64_t seed);

  /// Plays so many more runs of both. The results do not depend on the workers.
  void play(std::uint64_t runs, const Workers& workers);

  std::uint64_t runs() const { return runs_; }
  const Measurements& before() const { return measured_[0]; }
  const Measurements& after() const { return measured_[1]; }

  /// The standard error of the difference between a rate or a mean and its counterpart.
  double error_of_difference(const Metric& before, const Metric& after) const;
  /// The same for the share of runs that lie beyond a value, in the distribution of a percentile.
  double error_of_share_beyond(const Metric& percentile, double value) const;
  /// Of those errors. Later batches are larger and count for more, so it is that of one call.
  double degrees_of_freedom() const;

 private:
  using Batch = std::array<Measurements, 2>;
  using Simulators = std::array<std::unique_ptr<Simulator>, 2>;
  /// Sums over batches of the products of a metric's four totals: its numerator and denominator
  /// before, and the same after. Only the items [i][j] with j <= i are used.
  using Products = std::array<std::array<double, 4>, 4>;

  Batch measure_both(const std::array<Sums, 2>& sums) const;
  Simulators borrow_simulators();
  void add_batch(const Batch& batch);
  void add_totals(const Metric* before, const Metric* after);
  void add_distributions(const Metric& before, const Metric& after);

  std::array<Setup, 2> setups_;
  std::uint64_t seed_;
  std::uint64_t runs_ = 0;
  std::uint64_t batches_ = 0;
  std::array<Sums, 2> sums_;
  std::array<Measurements, 2> measured_;
  std::unordered_map<std::string, Products> products_;  ///< by the metric's name
  /// For each percentile, the sum over batches of the squared difference in the number of runs
  /// beyond a value. That is a step function, and is kept as what it gains on going below each
  /// value.
  std::unordered_map<std::string, std::map<double, double>> steps_of_squares_;
  std::mutex mutex_;
  std::vector<Simulators> idle_;
};

/// Calls `visit(before, after)` for each metric of either list, those of `after` first. The side
/// that lacks the metric gets null.
template <class Visit>
void for_each_metric_pair(const std::vector<Metric>& before, const std::vector<Metric>& after,
                          Visit visit) {
  std::size_t alike = 0;
  for (; alike < std::min(before.size(), after.size()) && before[alike].id == after[alike].id;
       ++alike) {
    visit(&before[alike], &after[alike]);
  }
  std::unordered_map<std::string_view, const Metric*> unpaired;
  for (std::size_t i = alike; i < before.size(); ++i)
    unpaired.emplace(before[i].name(), &before[i]);
  for (std::size_t i = alike; i < after.size(); ++i) {
    const auto twin = unpaired.extract(after[i].name());
    visit(twin.empty() ? nullptr : twin.mapped(), &after[i]);
  }
  for (std::size_t i = alike; i < before.size(); ++i) {
    if (unpaired.contains(before[i].name())) visit(&before[i], nullptr);
  }
}

}  // namespace perksim
