#include "sim/diff/diff.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/diff/lineup.hpp"
#include "sim/run/grid.hpp"
#include "sim/study/expectation.hpp"

namespace perksim {
namespace {

/// Without --max-runs, this is the budget for details once no run can alter the verdict.
constexpr std::uint64_t budget_for_details = 100'000;

/// Of two unsure metrics, the one that ranks higher is the one to name.
std::tuple<bool, bool, double> openness(const MetricChange& change, const DiffOptions& options) {
  return {is_chosen(change.name(), options.watched), change.after.kind() != MetricKind::observed,
          change.tolerance > 0 ? change.could_be / change.tolerance : 0};
}

std::size_t gate_failures(const std::vector<OneSided>& list) {
  return std::ranges::count_if(list, &OneSided::fails_gate);
}

/// Adds a scenario to the diff and to its sums.
ScenarioDiff& add_scenario(Diff& diff, ScenarioDiff scenario) {
  const DiffOptions& options = diff.options;
  for (const MetricChange& change : scenario.metric_changes) {
    const auto kind = static_cast<std::size_t>(change.kind);
    ++diff.verdict_counts.at(kind);
    if (is_chosen(change.name(), options.watched)) ++diff.watched_counts.at(kind);
    if (change.before.is_cut_short || change.after.is_cut_short) diff.has_cut_short_runs = true;
    if (change.kind != MetricChange::Kind::unsure) continue;
    if (!diff.most_open || openness(change, options) > openness(diff.most_open->change, options))
      diff.most_open = {diff.scenarios.size(), change};
  }
  diff.one_sided_metric_failures += gate_failures(scenario.added) + gate_failures(scenario.removed);
  return diff.scenarios.emplace_back(std::move(scenario));
}

DiffSide side_of(const DiffInput& input) {
  const SavedReport& report = input.report;
  return {report.name, report.version, report.runs, report.scenarios.front().revision};
}

/// Looks at all comparisons, doubles the runs of those that are still open, and looks again.
class SequentialDiff {
 public:
  SequentialDiff(const DiffInput& before, const DiffInput& after, const DiffOptions& options,
                 const Workers& workers)
      : diff_{side_of(before), side_of(after), options},
        comparisons_(line_up(before, after, diff_)),
        workers_(workers_counting_from(played_, workers)) {
    const std::uint64_t playable = std::max<std::uint64_t>(
        1, std::ranges::count_if(comparisons_, &ScenarioComparison::can_play));
    budget_ =
        options.max_runs.value_or(std::max(DiffOptions::default_max_runs, options.runs * playable));
    first_runs_ = std::clamp<std::uint64_t>(budget_ / playable, 1, options.runs);
    // The figures of reports, the first runs, each doubling, and what is left of the budget.
    most_looks_ =
        (after.is_report() ? 2 : 1) + static_cast<int>(std::bit_width(budget_ / first_runs_));
  }

  Diff run(const ScenarioSink& sink) && {
    diff_.scenarios.reserve(comparisons_.size());
    if (std::ranges::any_of(comparisons_, &ScenarioComparison::can_play)) {
      judge_and_play(sink);
    } else {
      judge_in_turn(sink);
    }
    if (diff_.judged() + diff_.one_sided_metric_failures == 0) throw nothing_in_common();
    note_unjudged();
    // A player who sees a change has felt the edit, whoever else might have felt it more.
    if (diff_.count_watched(MetricChange::Kind::changed) > 0) {
      std::erase_if(diff_.untested_edits,
                    [](const UntestedEdit& item) { return item.edit.stake > Stake::value; });
    }
    return std::move(diff_);
  }

 private:
  using Indices = std::vector<std::size_t>;

  void judge_and_play(const ScenarioSink& sink) {
    judge(indices_where([](const ScenarioDiff& /*any*/) { return true; }));
    look_at(indices_where([&](const ScenarioDiff& scenario) {
      return !scenario.is_reserve && (scenario.metric_changes.empty() ||
                                      !scenario.unjudged.empty() || has_unsure(scenario, {}));
    }));
    call_reserves();
    require_matches();
    for (bool goes_on = true; goes_on && played_ < budget_;) {
      goes_on = look_at(worth_more_runs());
      goes_on = call_reserves() || goes_on;
    }
    for (ScenarioComparison& comparison : comparisons_) {
      if (is_in_reserve(comparison.result())) continue;
      const ScenarioDiff& scenario = add_scenario(diff_, comparison.take_result());
      if (sink) sink(scenario);
    }
  }

  /// With nothing to play the first verdicts are final, so no scenario need wait for the others.
  void judge_in_turn(const ScenarioSink& sink) {
    require_matches();
    const Standard standard = standard_now();
    const auto judged = [&](std::size_t index) {
      comparisons_[index].judge(standard);
      return comparisons_[index].take_result();
    };
    const auto hand_over = [&](std::size_t /*index*/, ScenarioDiff result) {
      ScenarioDiff& scenario = add_scenario(diff_, std::move(result));
      if (!sink || sink(scenario)) return;
      scenario.metric_changes = std::vector<MetricChange>();
      scenario.added = std::vector<OneSided>();
      scenario.removed = std::vector<OneSided>();
    };
    in_order<ScenarioDiff>(comparisons_.size(), workers_.threads, judged, hand_over);
  }

  template <class Predicate>
  Indices indices_where(Predicate predicate) const {
    Indices indices;
    for (std::size_t i = 0; i < comparisons_.size(); ++i) {
      if (predicate(comparisons_[i].result())) indices.push_back(i);
    }
    return indices;
  }

  static bool has_unsure(const ScenarioDiff& scenario, std::span<const std::string> globs) {
    return std::ranges::any_of(scenario.metric_changes, [&](const MetricChange& change) {
      return change.kind == MetricChange::Kind::unsure && is_chosen(change.name(), globs);
    });
  }

  bool fails_gate(const ScenarioDiff& scenario) const {
    return std::ranges::any_of(scenario.added, &OneSided::fails_gate) ||
           std::ranges::any_of(scenario.removed, &OneSided::fails_gate) ||
           std::ranges::any_of(scenario.metric_changes, [&](const MetricChange& change) {
             return change.kind == MetricChange::Kind::changed &&
                    is_chosen(change.name(), diff_.options.watched);
           });
  }

  bool has_failed() const {
    return std::ranges::any_of(comparisons_,
                               [&](const auto& one) { return fails_gate(one.result()); });
  }

  void note_unjudged() {
    for (const ScenarioDiff& scenario : diff_.scenarios) {
      for (const std::string& name : scenario.unjudged) {
        if (!is_chosen(name, diff_.options.watched)) continue;
        return diff_.untested_edits.push_back(
            {.edit = {name, Stake::indirect}, .cause = UntestedEdit::Cause::uncounted});
      }
    }
  }

  static bool is_in_reserve(const ScenarioDiff& scenario) {
    return scenario.is_reserve && scenario.runs == 0;
  }

  /// Plays them unless the gate has failed, which more runs may yet undo. Returns whether it did.
  bool call_reserves() { return !has_failed() && look_at(indices_where(is_in_reserve)); }

  /// The figures that a reader looks for first: those that were asked for, a player's own build
  /// and, for the design's player, those of the whole run and of each build.
  bool is_major(const ScenarioDiff& scenario, const MetricId& id) const {
    for (const auto* globs : {&diff_.options.chosen, &diff_.options.watched}) {
      if (!globs->empty() && is_chosen(id.name(), *globs)) return true;
    }
    if (id.is(metrics::build_done_rate)) return !scenario.stake || scenario.aims_at(id.subject());
    return !scenario.stake && id.level() == 0 &&
           (id.subject().empty() || id.is(metrics::rarity_share));
  }

  bool may_hide_large_change(const ScenarioDiff& scenario) const {
    return std::ranges::any_of(scenario.metric_changes, [&](const MetricChange& change) {
      const double larger = std::max(std::abs(change.before.value), std::abs(change.after.value));
      return change.kind == MetricChange::Kind::unsure &&
             change.after.kind() != MetricKind::observed &&
             change.could_be >= 2 * diff_.options.min_change * larger &&
             is_major(scenario, change.after.id);
    });
  }

  /// Some metric nearly always lies too near the tolerance to be settled, so an edit that has
  /// failed the gate already would otherwise use up the whole budget.
  Indices worth_more_runs() const {
    const DiffOptions& options = diff_.options;

    Indices deciding =
        indices_where([&](const auto& one) { return has_unsure(one, options.watched); });
    keep_playable(deciding);
    if (!has_failed() && !deciding.empty()) return deciding;

    Indices open = indices_where([&](const auto& one) { return has_unsure(one, {}); });
    keep_playable(open);
    if (options.max_runs || played_ + runs_to_double(open) <= budget_for_details) return open;
    return indices_where([&](const auto& one) { return may_hide_large_change(one); });
  }

  void keep_playable(Indices& indices) const {
    std::erase_if(indices, [&](std::size_t i) { return !comparisons_[i].can_play(); });
  }

  std::uint64_t next_runs(std::size_t index) const {
    return std::max(first_runs_, comparisons_[index].result().runs);
  }

  std::uint64_t runs_to_double(const Indices& indices) const {
    std::uint64_t runs = 0;
    for (const std::size_t index : indices) runs += next_runs(index);
    return runs;
  }

  /// Doubles their runs, or shares what is left of the budget among them, and judges them again.
  /// Returns whether there can be another look.
  bool look_at(Indices indices) {
    keep_playable(indices);
    const std::uint64_t wanted = runs_to_double(indices);
    const std::uint64_t left = budget_ - std::min(played_, budget_);
    for (const std::size_t index : indices) {
      auto runs =
          static_cast<std::uint64_t>(UInt128{next_runs(index)} * std::min(left, wanted) / wanted);
      // Each needs one run to have metrics at all, even past a tiny budget.
      if (comparisons_[index].result().runs == 0) runs = std::max<std::uint64_t>(runs, 1);
      if (runs == 0) continue;
      comparisons_[index].play(runs, workers_);
      played_ += runs;
    }
    judge(indices);
    return !indices.empty() && wanted < left;
  }

  Standard standard_now() const {
    std::size_t metrics = 0;
    for (const ScenarioComparison& comparison : comparisons_) metrics += comparison.metric_count();
    return standard_for(diff_.options.min_change, metrics, most_looks_);
  }

  void judge(const Indices& indices) {
    Standard standard = standard_now();
    for (const std::size_t index : indices) {
      // A trifle should not fail the gate through a player whom nobody asked for.
      standard.ignores_tiny_changes = comparisons_[index].result().stake.has_value();
      comparisons_[index].judge(standard);
    }
  }

  /// A gate on a glob that matches nothing would always pass.
  void require_match(const std::string& glob, std::span<const std::string> among) const {
    for (const ScenarioComparison& comparison : comparisons_) {
      for (std::size_t side = 0; side < 2; ++side) {
        for (const MetricId* id : comparison.metric_ids(side)) {
          if (glob_matches(glob, id->name()) && is_chosen(id->name(), among)) return;
        }
      }
    }
    Measurements known;
    for (const MetricId* id : comparisons_.front().metric_ids(1)) {
      if (is_chosen(id->name(), among)) known.metrics.push_back({*id});
    }
    throw no_metric(glob, known);
  }

  void require_matches() const {
    if (comparisons_.empty()) return;
    for (const auto& glob : diff_.options.chosen) require_match(glob, {});
    for (const auto& glob : diff_.options.watched) require_match(glob, diff_.options.chosen);
  }

  Error nothing_in_common() const {
    return Error(
        fmt::format("{} and {} have no {} in common", in_quotes(diff_.before.name),
                    in_quotes(diff_.after.name), comparisons_.empty() ? "scenario" : "metric"),
        "make both with the same --scenario, --variant, --vary and --metric");
  }

  Diff diff_;
  std::vector<ScenarioComparison> comparisons_;
  std::uint64_t played_ = 0;
  Workers workers_;
  std::uint64_t budget_ = 0;
  std::uint64_t first_runs_ = 0;
  int most_looks_ = 0;  ///< at any one comparison
};

}  // namespace

std::size_t Diff::count(MetricChange::Kind kind) const {
  return verdict_counts.at(static_cast<std::size_t>(kind));
}

std::size_t Diff::count_watched(MetricChange::Kind kind) const {
  return watched_counts.at(static_cast<std::size_t>(kind));
}

std::size_t Diff::judged() const {
  return std::accumulate(verdict_counts.begin(), verdict_counts.end(), std::size_t{0});
}

std::size_t Diff::one_sided_failures() const {
  return gate_failures(added_scenarios) + gate_failures(removed_scenarios) +
         one_sided_metric_failures;
}

std::uint64_t Diff::runs() const {
  std::uint64_t runs = 0;
  for (const auto& scenario : scenarios) runs += scenario.runs;
  return runs;
}

bool Diff::spans_releases() const {
  return before.version != after.version || before.revision != after.revision;
}

MetricChange::Kind Diff::verdict() const {
  using enum MetricChange::Kind;
  if (count_watched(changed) + one_sided_failures() > 0) return changed;
  const bool is_untested = scenarios.empty() || !added_scenarios.empty() ||
                           !removed_scenarios.empty() || !untested_edits.empty() ||
                           !options.unplayed_variants.empty();
  return is_untested || count_watched(unsure) > 0 ? unsure : same;
}

Diff compare(const DiffInput& before, const DiffInput& after, const DiffOptions& options,
             const Workers& workers, const ScenarioSink& sink) {
  return SequentialDiff(before, after, options, workers).run(sink);
}

}  // namespace perksim
