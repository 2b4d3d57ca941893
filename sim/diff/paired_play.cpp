#include "sim/diff/paired_play.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <thread>
#include <utility>

#include "sim/base/parallel.hpp"
#include "sim/stats/metric_builder.hpp"

namespace perksim {
namespace {

struct OptionalCount {
  const MetricDefinition* metric;
  Quantity quantity;
};

constexpr std::array<OptionalCount, 2> optional_counts{
    {{&metrics::offers_per_run, Quantity::offers}, {&metrics::picks_per_run, Quantity::picks}}};

}  // namespace

bool is_optional_count(const MetricId& id) {
  return std::ranges::any_of(optional_counts,
                             [&](const OptionalCount& count) { return id.is(*count.metric); });
}

PairedPlay::PairedPlay(Setup before, Setup after, std::uint64_t seed)
    : setups_{std::move(before), std::move(after)}, seed_(seed) {}

void PairedPlay::play(std::uint64_t runs, const Workers& workers) {
  for (const Setup& setup : setups_) require_playable(*setup.design, runs_ + runs);
  const std::uint64_t batches = std::min(runs, batches_per_call);
  const auto start_of = [&](std::uint64_t batch) { return runs * batch / batches; };
  const std::thread::id caller = std::this_thread::get_id();
  // Sums of floating-point numbers depend on their order, so a batch waits for those before it.
  std::map<std::size_t, Batch> waiting;
  std::size_t added = 0;
  for_each_index(batches, workers.threads, [&](std::size_t index) {
    const RunRange range{seed_, runs_ + start_of(index), start_of(index + 1) - start_of(index)};
    Simulators simulators = borrow_simulators();
    std::array<Sums, 2> sums;
    for (std::size_t side = 0; side < 2; ++side) {
      simulators[side]->play(range);
      sums[side] = simulators[side]->take_sums();
    }
    Batch batch = measure_both(sums);
    // A build that this batch seldom finishes may yet be common enough in all of them.
    for (Measurements& side : batch)
      std::ranges::move(side.unreached, std::back_inserter(side.metrics));
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(simulators));
    for (std::size_t side = 0; side < 2; ++side) sums_[side].add(sums[side]);
    waiting.emplace(index, std::move(batch));
    for (; waiting.contains(added); ++added) add_batch(waiting.extract(added).mapped());
    if (workers.on_progress && std::this_thread::get_id() == caller) {
      workers.on_progress(start_of(added));
    }
  });
  runs_ += runs;
  batches_ += batches;
  measured_ = measure_both(sums_);
  // Only a build's player is slow to set up, and a sweep has many pairs to keep in memory.
  if (setups_[1].policy.kind != Policy::Kind::build) idle_.clear();
}

/// Linearises each ratio X / Y around its value p, so that a batch adds (x − p y) / Y to it.
double PairedPlay::error_of_difference(const Metric& before, const Metric& after) const {
  const Products& products = products_.at(after.name());
  const std::array<double, 4> weights{-1 / before.denominator, before.value / before.denominator,
                                      1 / after.denominator, -after.value / after.denominator};
  double squares = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      squares += (i == j ? 1 : 2) * weights[i] * weights[j] * products[i][j];
    }
  }
  return std::sqrt(std::max(squares, 0.0) * (1 + 1 / degrees_of_freedom()));
}

double PairedPlay::error_of_share_beyond(const Metric& percentile, double value) const {
  const auto steps = steps_of_squares_.find(percentile.name());
  if (steps == steps_of_squares_.end()) return 0;
  double squares = 0;
  for (auto step = steps->second.upper_bound(value); step != steps->second.end(); ++step)
    squares += step->second;
  return std::sqrt(std::max(squares, 0.0)) / static_cast<double>(runs_);
}

double PairedPlay::degrees_of_freedom() const {
  return static_cast<double>(std::clamp<std::uint64_t>(batches_, 2, batches_per_call) - 1);
}

PairedPlay::Batch PairedPlay::measure_both(const std::array<Sums, 2>& sums) const {
  Batch both{measure(*setups_[0].design, sums[0]), measure(*setups_[1].design, sums[1])};
  for (const OptionalCount& count : optional_counts) {
    const bool old_has_it = both[0].find(*count.metric) != nullptr;
    if (old_has_it == (both[1].find(*count.metric) != nullptr)) continue;
    const std::size_t side = old_has_it ? 1 : 0;
    MetricBuilder builder(*setups_[side].design, sums[side]);
    builder.add_quantity(*count.metric, count.quantity);
    for (Metric& metric : builder.metrics) both[side].metrics.push_back(std::move(metric));
  }
  return both;
}

PairedPlay::Simulators PairedPlay::borrow_simulators() {
  {
    const std::scoped_lock lock(mutex_);
    if (!idle_.empty()) {
      Simulators simulators = std::move(idle_.back());
      idle_.pop_back();
      return simulators;
    }
  }
  return {make_paired_simulator(setups_[0]), make_paired_simulator(setups_[1])};
}

void PairedPlay::add_batch(const Batch& batch) {
  for_each_metric_pair(batch[0].metrics, batch[1].metrics,
                       [&](const Metric* before, const Metric* after) {
                         if ((after != nullptr ? after : before)->kind() != MetricKind::observed) {
                           add_totals(before, after);
                         } else if (before != nullptr && after != nullptr) {
                           add_distributions(*before, *after);
                         }
                       });
}

/// A side lacks a rate in a batch that has nothing to divide by, and then both its totals are 0.
void PairedPlay::add_totals(const Metric* before, const Metric* after) {
  std::array<double, 4> totals{};
  if (before != nullptr) {
    totals[0] = before->value * before->denominator;
    totals[1] = before->denominator;
  }
  if (after != nullptr) {
    totals[2] = after->value * after->denominator;
    totals[3] = after->denominator;
  }
  Products& products = products_[(after != nullptr ? after : before)->name()];
  for (std::size_t i = 0; i < totals.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) products[i][j] += totals[i] * totals[j];
  }
}

void PairedPlay::add_distributions(const Metric& before, const Metric& after) {
  std::map<double, double, std::greater<>> more_runs;
  for (const Distribution::Bin& bin : after.distribution->bins())
    more_runs[bin.value] += static_cast<double>(bin.runs);
  for (const Distribution::Bin& bin : before.distribution->bins())
    more_runs[bin.value] -= static_cast<double>(bin.runs);
  std::map<double, double>& steps = steps_of_squares_[after.name()];
  double difference = 0;
  for (const auto& [value, runs] : more_runs) {
    steps[value] += runs * (2 * difference + runs);
    difference += runs;
  }
}

}  // namespace perksim
