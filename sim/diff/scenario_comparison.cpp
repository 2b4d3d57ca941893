#include "sim/diff/scenario_comparison.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "sim/run/report.hpp"
#include "sim/study/margin.hpp"

namespace perksim {
namespace {

/// A rate is left out if no run has a part in it. Where so few do, that may happen by luck. So may
/// a build's level, if nearly too few runs finish it.
bool may_be_absent_by_luck(const Metric& metric, std::uint64_t runs) {
  constexpr double few_runs = 30;
  constexpr double z_of_luck = 4;
  if (metric.distribution) return metric.means_never(percentile_interval(metric, z_of_luck).most);
  return metric.kind() == MetricKind::rate && metric.range > 1 &&
         static_cast<double>(runs) / metric.range < few_runs;
}

double value_per_run_among(const std::vector<Metric>& all) {
  const auto found = std::ranges::find(all, MetricId(metrics::value_per_run), &Metric::id);
  return found != all.end() ? found->value : 0;
}

}  // namespace

void ScenarioComparison::set_figures(Figures before, Figures after, bool are_its_own) {
  if (are_its_own) {
    figures_ = {before, after};
    return;
  }
  counted_ = {&before.scenario->metrics, &after.scenario->metrics};
  const std::vector<const MetricId*> old_ids = counted_[0]->ids();
  counted_size_ =
      counted_[1]->ids().size() + std::ranges::count_if(old_ids, [&](const MetricId* id) {
        return !counted_[1]->contains(id->name());
      });
}

void ScenarioComparison::set_setups(Setup before, Setup after) {
  result_.setups = {before, after};
  if (result_.plays_alike) return;
  paired_ = std::make_unique<PairedPlay>(std::move(before), std::move(after), options_->seed);
}

bool ScenarioComparison::can_play() const {
  return paired_ != nullptr || (!result_.setups.empty() && !figures_ && result_.runs == 0);
}

void ScenarioComparison::play(std::uint64_t runs, const Workers& workers) {
  result_.runs += runs;
  if (paired_) return paired_->play(runs, workers);
  const Sums sums =
      simulate({&result_.setups.back(), 1}, {options_->seed, 0, runs}, workers).front();
  for (std::size_t side = 0; side < 2; ++side)
    played_once_[side] = measure(*result_.setups[side].design, sums);
}

const std::vector<Metric>& ScenarioComparison::metrics_of(std::size_t side) const {
  if (figures_) return (*reported_)[side];
  if (!paired_) return played_once_[side].metrics;
  return (side == 0 ? paired_->before() : paired_->after()).metrics;
}

std::vector<const MetricId*> ScenarioComparison::metric_ids(std::size_t side) const {
  if (figures_) return (*figures_)[side].scenario->metrics.ids();
  std::vector<const MetricId*> ids;
  ids.reserve(metrics_of(side).size());
  for (const Metric& metric : metrics_of(side)) ids.push_back(&metric.id);
  return ids;
}

ScenarioDiff ScenarioComparison::take_result() {
  reported_.reset();
  paired_.reset();
  return std::move(result_);
}

std::size_t ScenarioComparison::metric_count() const {
  if (counted_size_) return *counted_size_;
  return std::ranges::count_if(metric_ids(1), [&](const MetricId* id) { return counts(*id); });
}

bool ScenarioComparison::counts(const MetricId& id) const {
  return is_chosen(id.name(), options_->chosen) &&
         (!counted_size_ || counted_[0]->contains(id.name()) || counted_[1]->contains(id.name()));
}

void ScenarioComparison::judge(const Standard& standard) {
  result_.metric_changes.clear();
  result_.added.clear();
  result_.removed.clear();
  result_.unjudged.clear();
  ChangeEvidence evidence{result_.runs, result_.runs, true, paired_.get()};
  if (figures_) {
    const auto& [before, after] = *figures_;
    evidence = {before.runs, after.runs, before.seed == after.seed};
    if (!reported_) reported_ = {before.scenario->metrics.read(), after.scenario->metrics.read()};
  }
  if (options_->chosen.empty()) result_.metric_changes.reserve(metrics_of(1).size());
  evidence.value_per_run = value_per_run_among(metrics_of(0));
  const bool is_same_game = result_.plays_alike && !result_.has_revised_player;
  for_each_metric_pair(metrics_of(0), metrics_of(1),
                       [&](const Metric* before, const Metric* after) {
                         if (!counts((after != nullptr ? after : before)->id)) return;
                         if (before == nullptr) return judge_one_sided(*after, 1, standard);
                         if (after == nullptr) return judge_one_sided(*before, 0, standard);
                         MetricChange change = judge_change(*before, *after, evidence, standard);
                         // Figures that differ all the same have another cause, such as a corrected
                         // release.
                         if (is_same_game && change.kind != MetricChange::Kind::changed) {
                           change.kind = MetricChange::Kind::same;
                           change.could_be = 0;
                         }
                         result_.metric_changes.push_back(std::move(change));
                       });
  if (figures_ && paired_ && paired_->runs() > 0) judge_by_play(standard);
}

/// A report that lacks the count of offers or picks has offers and picks all the same.
void ScenarioComparison::judge_one_sided(const Metric& metric, std::size_t side,
                                         const Standard& standard) {
  if (!is_optional_count(metric.id) || result_.plays_alike) return add_one_sided(metric, side);
  const Metric* before = paired_ ? paired_->before().find(metric.id) : nullptr;
  const Metric* after = paired_ ? paired_->after().find(metric.id) : nullptr;
  if (before == nullptr || after == nullptr) {
    result_.unjudged.push_back(metric.name());
    return add_one_sided(metric, side);
  }
  const ChangeEvidence evidence{paired_->runs(), paired_->runs(), true, paired_.get()};
  result_.metric_changes.push_back(judge_change(*before, *after, evidence, standard));
}

void ScenarioComparison::add_one_sided(const Metric& metric, std::size_t side) {
  bool is_excused = may_be_absent_by_luck(metric, figures_ ? (*figures_)[side].runs : result_.runs);
  if (figures_) {
    const MetricDefinition& definition = metric.id.definition();
    const bool is_from_later_release = definition.pattern.empty();
    const int since =
        is_from_later_release ? (*figures_)[side].scenario->revision : definition.first_revision;
    is_excused = is_excused || (*figures_)[1 - side].scenario->revision < since;
  }
  const bool is_watched = !options_->watched.empty() && is_chosen(metric.name(), options_->watched);
  (side == 1 ? result_.added : result_.removed)
      .push_back({metric.name(), is_watched && !is_excused});
}

/// Lets the paired runs settle what the figures of the reports left open. A metric keeps those
/// figures unless the runs show a difference that they do not.
void ScenarioComparison::judge_by_play(const Standard& standard) {
  using Kind = MetricChange::Kind;
  std::unordered_map<std::string_view, MetricChange*> open;
  for (MetricChange& change : result_.metric_changes) {
    if (change.kind != Kind::changed) open.emplace(change.name(), &change);
  }
  const ChangeEvidence evidence{paired_->runs(), paired_->runs(), true, paired_.get(),
                                value_per_run_among(paired_->before().metrics)};
  for_each_metric_pair(paired_->before().metrics, paired_->after().metrics,
                       [&](const Metric* before, const Metric* after) {
                         if (before == nullptr || after == nullptr) return;
                         const auto found = open.extract(after->name());
                         if (found.empty()) return;
                         MetricChange& reported = *found.mapped();
                         MetricChange played = judge_change(*before, *after, evidence, standard);
                         if (played.kind == Kind::unsure && reported.kind == Kind::same) return;
                         if (played.is_real) {
                           reported = std::move(played);
                           return;
                         }
                         reported.kind = played.kind;
                         reported.could_be = played.could_be;
                         reported.tolerance = played.tolerance;
                       });
}

}  // namespace perksim
