#include "sim/tune/single_edits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/base/parallel.hpp"
#include "sim/lint/lint.hpp"
#include "sim/tune/candidate_rules.hpp"
#include "sim/tune/line_search.hpp"
#include "sim/tune/tune.hpp"

namespace perksim {
namespace {

constexpr std::size_t most_near_misses = 3;
// For the progress bar only.
constexpr std::uint64_t usual_screening_trials = 6;
constexpr std::uint64_t usual_full_trials = 4;

using Faults = std::set<std::pair<std::string_view, std::string>>;

/// Lint's errors, and its warnings that something never comes, each by its code and its subject.
Faults faults_with(const Grid& grid, std::span<const Override> edits) {
  LintOptions options{grid.variants.front(), grid.overrides};
  options.overrides.insert(options.overrides.end(), edits.begin(), edits.end());
  Faults faults;
  for (const Finding& finding : lint(grid.draft, options).findings) {
    if (finding.severity == Severity::error || finding.code == &codes::never_offered ||
        finding.code == &codes::unused_source) {
      faults.emplace(finding.code->name, finding.id);
    }
  }
  return faults;
}

/// Whether the figure is past an exact target, seen from where it started.
bool has_passed(const Standing& start, const Standing& now) {
  return !now.is_met && (start.metric.value - start.number) * (now.metric.value - now.number) < 0;
}

/// The share of the way to a target that has clearly been covered, up to 1.
double way_covered(const Standing& start, const Standing& now) {
  if (start.offset() == 0) return 0;
  const double moved = (start.position - now.position) / start.offset();
  return std::min(moved - 3 * now.noise / std::abs(start.offset()), 1.0);
}

/// Tries each rule in both directions, for one player.
class EditFinder {
 public:
  EditFinder(const Trials& trials, std::span<const TunableRule> rules, unsigned threads,
             SearchProgress& progress)
      : trials_(trials),
        runs_(trials.search_runs()),
        threads_(threads),
        progress_(progress),
        faults_(faults_with(trials.request().grid, {})),
        start_(trials.present()) {
    for (std::size_t i = 0; i < start_.size(); ++i)
      start_[i].is_met = start_[i].is_met && trials.unedited().standings[i].holds;
    for (const TunableRule& rule : rules) {
      for (const bool upward : {false, true}) lines_.push_back({rule, upward});
    }
  }

  void search() {
    progress_.expect(lines_.size() * (usual_screening_trials * runs_.screening + runs_.full / 2));
    const Standings screened = trials_.standings_at({}, runs_.screening, {.threads = threads_});
    for_each_index(lines_.size(), threads_, [&](std::size_t i) {
      Line& line = lines_[i];
      line.search.emplace(
          line.rule, line.upward, start_, screened,
          [this, &line](double value, std::uint64_t runs) { return probe(line, value, runs); });
      line.nearest = line.search->screen(runs_.screening);
    });
    std::vector<Line*> promising;
    for (Line& line : lines_) {
      if (line.search->is_promising()) promising.push_back(&line);
    }
    progress_.expect(promising.size() * usual_full_trials * runs_.full);
    in_parallel(promising, [&](Line& line) { settle(line); });
  }

  /// The smaller edit of each rule that has one.
  std::vector<SingleEdit> options() const {
    std::vector<SingleEdit> found;
    for (const Line& line : lines_) {
      if (line.is_option) found.push_back(*line.edit);
    }
    std::ranges::stable_sort(found, {}, &SingleEdit::size);
    std::set<std::string> seen;
    std::erase_if(found,
                  [&](const SingleEdit& edit) { return !seen.insert(edit.rule.path).second; });
    return found;
  }

  std::vector<SingleEdit> near_misses(bool only_stepping_over) {
    std::vector<Line*> missed;
    for (Line& line : lines_) {
      if (line.nearest && !line.is_option && (line.steps_over || !only_stepping_over) &&
          misfit(line.nearest->standings, start_) < misfit(start_, start_)) {
        missed.push_back(&line);
      }
    }
    std::ranges::stable_sort(missed, {}, [&](const Line* line) {
      return std::pair(misfit(line->nearest->standings, start_),
                       line->rule.edit_size(line->nearest->value));
    });
    missed.resize(std::min(missed.size(), 2 * most_near_misses));
    in_parallel(missed, [&](Line& line) {
      if (start_.size() > 1) balance(line);
      line.edit = checked(line, runs_.full);
    });
    std::vector<SingleEdit> found;
    for (const Line* line : missed) {
      if (line->edit && found.size() < most_near_misses) found.push_back(*line->edit);
    }
    std::ranges::stable_sort(found, {}, [&](const SingleEdit& edit) {
      return misfit(edit.confirmed.standings, start_);
    });
    return found;
  }

  /// A different rule for each missed target, and then the rules of the near misses.
  std::vector<std::string> rules_to_combine(std::span<const SingleEdit> near_misses) const {
    std::vector<std::string> paths;
    for (std::size_t target = 0; target < start_.size() && start_.size() > 1; ++target) {
      const Line* best = start_[target].is_met ? nullptr : most_helpful_line(target, paths);
      if (best != nullptr) paths.push_back(best->rule.path);
    }
    const std::size_t most = std::max(paths.size() + 1, most_near_misses);
    for (const SingleEdit& edit : near_misses) {
      if (paths.size() < most && std::ranges::count(paths, edit.rule.path) == 0)
        paths.push_back(edit.rule.path);
    }
    return paths;
  }

  /// The rules that brought no target nearer.
  std::vector<TunableRule> idle_rules() const {
    std::vector<TunableRule> rules;
    for (std::size_t i = 0; i < lines_.size(); i += 2) {
      if (!lines_[i].nearest && !lines_[i + 1].nearest) rules.push_back(lines_[i].rule);
    }
    return rules;
  }

 private:
  /// One rule in one direction.
  struct Line {
    TunableRule rule;
    bool upward = false;
    std::optional<LineSearch> search;
    std::map<std::pair<double, std::uint64_t>, Standings> played;
    std::optional<LineTrial> nearest;
    std::optional<SingleEdit> edit;
    bool is_option = false;
    bool steps_over = false;
  };

  void in_parallel(const std::vector<Line*>& lines, const std::function<void(Line&)>& work) {
    threads_each_ = threads_ / std::clamp(static_cast<unsigned>(lines.size()), 1U, threads_);
    for_each_index(lines.size(), threads_, [&](std::size_t i) { work(*lines[i]); });
  }

  Trials::Terms terms_of(const Line& line) const {
    return {line.rule.is_whole, true, threads_each_};
  }

  Standings probe(Line& line, double value, std::uint64_t runs) const {
    const auto known = line.played.find({value, runs});
    if (known != line.played.end()) return known->second;
    const Override edit{line.rule.path, setting_text(value)};
    Standings standings = trials_.standings_at({&edit, 1}, runs, terms_of(line));
    // Among so many edits, luck would carry some over a bound that they only just fail.
    for (std::size_t i = 0; i < standings.size() && runs >= runs_.full; ++i) {
      if (is_bound(i) && std::abs(standings[i].offset()) > standings[i].tolerance &&
          !start_[i].is_met)
        standings[i].is_met = standings[i].is_met && standings[i].tolerance == 0;
    }
    return line.played[{value, runs}] = std::move(standings);
  }

  bool is_bound(std::size_t target) const {
    return trials_.request().targets[target].relation != Relation::equal;
  }

  bool clears_bounds(const Standings& standings) const {
    for (std::size_t i = 0; i < standings.size(); ++i) {
      if (is_bound(i) && !standings[i].is_met) return false;
    }
    return true;
  }

  /// The line's nearest value on fresh runs, unless it gives the design a new fault.
  std::optional<SingleEdit> checked(const Line& line, std::uint64_t searched) const {
    const Override edit{line.rule.path, setting_text(line.nearest->value)};
    if (!std::ranges::includes(faults_, faults_with(trials_.request().grid, {&edit, 1})))
      return std::nullopt;
    Confirmation confirmed = trials_.confirm({&edit, 1}, searched, terms_of(line));
    if (confirmed.standings.empty()) return std::nullopt;
    return SingleEdit{line.rule, line.nearest->value, std::move(confirmed), {}, line.steps_over};
  }

  void settle(Line& line) const {
    for (const std::uint64_t runs : {runs_.full, more_runs_factor * runs_.full}) {
      const std::optional<LineTrial> found = line.search->settle(runs);
      if (!found) return;
      line.nearest = found;
      line.steps_over = line.rule.is_whole && steps_over(line, runs);
      if (!all_met(found->standings)) return;
      line.edit = checked(line, runs);
      line.is_option = line.edit && all_hold(line.edit->confirmed.standings) &&
                       (runs > runs_.full || clears_bounds(line.edit->confirmed.standings));
      if (line.is_option || !line.edit) return;
    }
  }

  /// Of two lines that cover as much of the way, it takes the one that does so faster. A whole
  /// number counts half, since it cannot be set finely.
  const Line* most_helpful_line(std::size_t target, const std::vector<std::string>& taken) const {
    const Line* best = nullptr;
    double most = 0;
    for (const Line& line : lines_) {
      if (std::ranges::count(taken, line.rule.path) > 0) continue;
      double furthest = 0;
      double steepest = 0;
      for (const auto& trial : line.played) {
        const double size = line.rule.edit_size(trial.first.first);
        if (trial.second.empty() || size == 0) continue;
        const double covered = way_covered(start_[target], trial.second[target]);
        furthest = std::max(furthest, covered);
        steepest = std::max(steepest, covered / size);
      }
      const double help = (line.rule.is_whole ? 0.5 : 1) * furthest * steepest / (steepest + 0.1);
      if (help <= most) continue;
      most = help;
      best = &line;
    }
    return best;
  }

  /// With several targets, what comes nearest to all may lie short of the value that meets one.
  void balance(Line& line) const {
    constexpr int halvings = 4;
    const double sign = line.upward ? 1 : -1;
    double size = line.rule.edit_size(line.nearest->value);
    double step = size / 2;
    for (int halving = 0; halving < halvings; ++halving, step /= 2) {
      for (const double other : {size - step, size + step}) {
        const double value = line.rule.value_at(sign * other);
        Standings standings = probe(line, value, runs_.screening);
        if (misfit(standings, start_) >= misfit(line.nearest->standings, start_)) continue;
        line.nearest = {value, std::move(standings)};
        size = other;
        break;
      }
    }
  }

  bool steps_over(const Line& line, std::uint64_t runs) const {
    return start_.size() == 1 && trials_.request().targets[0].relation == Relation::equal &&
           !all_met(line.nearest->standings) &&
           std::ranges::any_of(line.played, [&](const auto& trial) {
             return trial.first.second == runs && !trial.second.empty() &&
                    has_passed(start_[0], trial.second[0]);
           });
  }

  const Trials& trials_;
  SearchRuns runs_;
  unsigned threads_;
  unsigned threads_each_ = 1;  ///< for one trial, where there are fewer lines than threads
  SearchProgress& progress_;
  Faults faults_;
  Standings start_;
  std::vector<Line> lines_;
};

/// The positions of two targets on one metric that no figure can meet together, if there are any.
std::vector<std::size_t> contradicting(std::span<const Expectation> targets) {
  for (std::size_t later = 0; later < targets.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const Expectation& one = targets[earlier];
      const Expectation& other = targets[later];
      if (one.pattern == other.pattern && one.number != other.number &&
          judge(one, other.number, 0) == Verdict::fail &&
          judge(other, one.number, 0) == Verdict::fail) {
        return {earlier, later};
      }
    }
  }
  return {};
}

const Expectation* build_target(const TuneRequest& request) {
  const auto found = std::ranges::find_if(request.targets, [](const Expectation& target) {
    return !player_of_build(MetricId::parse(target.pattern)).empty();
  });
  return found != request.targets.end() ? &*found : nullptr;
}

/// By policy, the rules that it can feel and the design's own player cannot.
std::map<std::string, std::vector<TunableRule>> rules_of_stand_ins(
    const TuneRequest& request, std::span<const TunableRule> idle) {
  const Expectation* of_build = build_target(request);
  std::map<std::string, std::vector<TunableRule>> by_policy;
  for (const TunableRule& rule : idle) {
    if (rule.high == rule.present) continue;
    const SearchRange range{rule.path, rule.present, rule.value_at(1)};
    const Expectation& target = of_build != nullptr ? *of_build : request.targets.front();
    try {
      if (const auto policy = player_to_tune(request.grid, range, target).stand_in)
        by_policy[*policy].push_back(rule);
    } catch (const InvalidPoint&) {
      continue;  // nobody can play this edit
    } catch (const Error&) {
      continue;
    }
  }
  return by_policy;
}

/// Whether another player falls short too, and of no target in the opposite way.
bool misses_alike(const Standings& own, const Standings& other) {
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (!other[i].is_met && own[i].offset() * other[i].offset() < 0) return false;
  }
  return !all_met(other);
}

void add_edits_of_stand_ins(SingleEdits& edits, const TuneRequest& request,
                            std::span<const TunableRule> idle, unsigned threads,
                            SearchProgress& progress) {
  for (const auto& player : rules_of_stand_ins(request, idle)) {
    TuneRequest replaced = request;
    replaced.grid.policies = {player.first};
    std::optional<Trials> trials;
    try {
      trials.emplace(std::move(replaced), threads, progress);
    } catch (const Error&) {
      continue;  // its runs lack one of the metrics
    }
    if (!misses_alike(edits.present, trials->present())) continue;
    EditFinder finder(*trials, player.second, threads, progress);
    finder.search();
    for (SingleEdit& edit : finder.options()) {
      edit.stand_in = player.first;
      edits.options.push_back(std::move(edit));
    }
  }
}

}  // namespace

SingleEdits find_single_edits(const TuneRequest& request, const Workers& workers) {
  SearchProgress progress(workers);
  constexpr std::uint64_t usual_trials = 60;
  progress.expect(usual_trials * request.runs);
  const unsigned threads = std::max(workers.threads, 1U);
  const Trials trials(request, threads, progress);
  SingleEdits edits{trials.present(), trials.unedited(),
                    all_met(trials.present()) && all_hold(trials.unedited().standings)};
  if (edits.is_already_met) {
    edits.is_undecided = std::ranges::any_of(edits.present, &Standing::is_rough);
    edits.is_already_met = !edits.is_undecided;
    return edits;
  }
  edits.conflict = contradicting(request.targets);
  if (!edits.conflict.empty()) return edits;

  const std::vector<TunableRule> rules =
      candidate_rules(trials.scenario().design(), trials.metrics(), trials.measured());
  edits.rules_tried = rules.size();
  EditFinder finder(trials, rules, threads, progress);
  finder.search();
  edits.options = finder.options();
  edits.near_misses = finder.near_misses(!edits.options.empty());
  if (edits.options.empty()) edits.rules_to_combine = finder.rules_to_combine(edits.near_misses);
  if (request.grid.policies.empty() && (edits.options.empty() || build_target(request) != nullptr))
    add_edits_of_stand_ins(edits, request, finder.idle_rules(), threads, progress);
  return edits;
}

}  // namespace perksim
