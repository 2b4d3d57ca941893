#include "cli/views/sweep/sweep_verdicts.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/app/studies.hpp"
#include "cli/views/check/check_view.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/sweep/point_sets.hpp"
#include "sim/base/text.hpp"
#include "sim/study/varied_players.hpp"

namespace perksim::cli {
namespace {

/// Lower is nearer to acceptable. A point that may yet pass comes before one that has failed.
std::tuple<bool, double, Acceptance> remoteness(const PointVerdict& verdict) {
  const bool is_ruled_out = std::ranges::any_of(verdict.outcomes, [](const auto& outcome) {
    return outcome.acceptance == Acceptance::fail || (outcome.scenario && !outcome.worst);
  });
  return {is_ruled_out, verdict.distance, verdict.acceptance};
}

const char* shortfall_verb(Acceptance acceptance) {
  if (acceptance == Acceptance::fail) return " fails";
  return acceptance == Acceptance::unsure ? " is too close to call" : " was not checked";
}

}  // namespace

void SweepVerdicts::add(const PointVerdict& verdict, std::span<const ScenarioResult> point) {
  if (of_point_.empty()) {
    for (const ScenarioResult& result : point) scenarios_.push_back(result.scenario);
  }
  if (of_point_.empty() || remoteness(verdict) < remoteness(nearest_)) {
    nearest_point_ = of_point_.size();
    nearest_ = verdict;
  }
  for (const ExpectationOutcome& outcome : verdict.outcomes) {
    note_outcome(outcome, point);
    const bool may_be_chosen = verdict.acceptance != Acceptance::fail;
    if (!may_be_chosen || !outcome.worst || !outcome.worst->longer_gap || !gap_warning_.empty())
      continue;
    const Metric& gap = *outcome.worst->longer_gap;
    const auto both = show_alike(std::array{&outcome.worst->metric, &gap});
    gap_warning_ =
        Text(fmt::format("At {}, {} is {}, but {} is {}.", name_of_point(of_point_.size()),
                         outcome.worst->metric.name(), both[0], gap.name(), both[1]),
             Style::warning) +
        " To limit the wait that a player lives through, write " + code(gap.name()) +
        " in the expectation.";
  }
  for (const UnjudgedLevels& unjudged : verdict.unjudged_levels) {
    if (level_warnings_.contains(unjudged.pattern)) continue;
    level_warnings_[unjudged.pattern] =
        "At " + name_of_point(of_point_.size()) + ", " + unjudged_levels_text(unjudged);
  }
  // `check` stops at an expectation that it cannot read, or whose metric is absent.
  const bool suits_check = std::ranges::none_of(verdict.outcomes, [](const auto& outcome) {
    return outcome.is_faulty || (outcome.scenario && !outcome.worst);
  });
  const bool is_open =
      verdict.acceptance == Acceptance::unchecked || verdict.acceptance == Acceptance::unsure;
  if (suits_check && is_open && (!open_point_ || verdict.acceptance < of_point_[*open_point_])) {
    open_point_ = of_point_.size();
  }
  of_point_.push_back(verdict.acceptance);
}

void SweepVerdicts::note_outcome(const ExpectationOutcome& outcome,
                                 std::span<const ScenarioResult> point) {
  if (outcome.scenario) {
    is_judged_.resize(std::max(is_judged_.size(), point.size()));
    is_judged_[*outcome.scenario] = true;
  } else if (outcome.missing_player.empty()) {
    lacks_more_than_players_ = true;
  } else {
    add_if_new(missing_players_, outcome.missing_player);
  }
  if (outcome.acceptance == Acceptance::pass) return;
  std::vector<bool>& points =
      shortfalls_[{outcome.expectation, outcome.acceptance, outcome.reason, outcome.scenario}];
  points.resize(point_count(job_.axes));
  points[of_point_.size()] = true;

  const bool is_typed = outcome.expectation >= job_.design->expect.size();
  const bool has_player = !expectations_[outcome.expectation].policy.empty() ||
                          has_option(job_.command_words, policy_option.name) ||
                          varies_policy(job_.axes);
  if (!is_typed || has_player || !outcome.worst || outcome.acceptance != Acceptance::fail) return;
  const std::string builder = player_of_build(outcome.worst->metric.id);
  if (!builder.empty() && builder != point[outcome.worst->scenario].scenario.policy()) {
    add_if_new(builders_, builder);
  }
}

bool SweepVerdicts::shows_in(std::size_t scenario) const {
  if (is_judged_.empty()) return !empty() && scenario == 0;
  return scenario < is_judged_.size() && is_judged_[scenario];
}

std::string SweepVerdicts::unmet_at(std::size_t point) const {
  std::vector<std::string> unmet;
  for (const auto& shortfall : shortfalls_) {
    if (shortfall.second[point]) add_if_new(unmet, expectations_[shortfall.first.expectation].that);
  }
  return join(unmet, "; ");
}

std::vector<bool> SweepVerdicts::points_with(Acceptance acceptance) const {
  std::vector<bool> points(of_point_.size());
  for (std::size_t point = 0; point < points.size(); ++point) {
    points[point] = of_point_[point] == acceptance;
  }
  return points;
}

std::string SweepVerdicts::name_of_point(std::size_t point) const {
  return point_name(point_of(job_.axes, point));
}

std::string SweepVerdicts::in_scenarios(const std::vector<std::size_t>& scenarios) const {
  const std::vector<std::string> labels = scenario_labels(scenarios_);
  std::vector<std::string> names;
  for (const std::size_t scenario : scenarios) {
    if (scenario < labels.size()) names.push_back(labels[scenario]);
  }
  return labels.size() == 1 || names.empty() ? "" : " (" + first_few(names, "; ") + ")";
}

Text SweepVerdicts::nearest_in_words() const {
  std::vector<std::string> figures;
  for (const ExpectationOutcome& outcome : nearest_.outcomes) {
    if (outcome.acceptance == Acceptance::pass || !outcome.worst || !outcome.reason.empty())
      continue;
    const Metric& metric = outcome.worst->metric;
    add_if_new(figures, fmt::format("{} is {}{}", metric.name(), show_metric(metric),
                                    in_scenarios({outcome.worst->scenario})));
  }
  if (figures.empty()) return {};
  return " The nearest is " + strong(name_of_point(nearest_point_)) + ", where " +
         short_list(figures) + ".";
}

Text SweepVerdicts::headline() const {
  const std::size_t count = expectations_.size();
  std::string all = count == 1 ? "the expectation" : "both expectations";
  if (count > 2) all = fmt::format("all {} expectations", count);
  const auto passing = static_cast<std::size_t>(std::ranges::count(of_point_, Acceptance::pass));
  if (passing == of_point_.size()) return {"Every point meets " + all + ".", Style::good};
  if (passing > 0) {
    return fmt::format("{} of {} {} {}: ", with_commas(passing),
                       count_of(of_point_.size(), "point"), passing == 1 ? "meets" : "meet", all) +
           Text(points_in_words(job_.axes, points_with(Acceptance::pass)), Style::good) + ".";
  }
  if (std::ranges::count(of_point_, Acceptance::fail) == std::ssize(of_point_)) {
    return Text("No point meets " + all + ".", Style::bad) + nearest_in_words();
  }
  const Text unknown("No point is known to meet " + all + ".", Style::warning);
  std::vector<bool> open = points_with(Acceptance::unchecked);
  for (const auto& shortfall : shortfalls_) {
    if (!shortfall.first.scenario) continue;
    for (std::size_t point = 0; point < open.size(); ++point) {
      open[point] = open[point] && !shortfall.second[point];
    }
  }
  if (is_judged_.empty() || std::find(open.begin(), open.end(), true) == open.end()) {
    return unknown + nearest_in_words();
  }
  return unknown + " Those that were checked hold at " + points_in_words(job_.axes, open) + ".";
}

/// Scenarios in which an expectation falls short at the same points share an item.
List SweepVerdicts::shortfall_list(bool only_unplayed) const {
  constexpr std::size_t most_items = 10;
  List list;
  for (auto next = shortfalls_.begin(); next != shortfalls_.end();) {
    const Shortfall& first = next->first;
    const std::vector<bool>& points = next->second;
    std::vector<std::size_t> scenarios;
    for (; next != shortfalls_.end() && next->first.expectation == first.expectation &&
           next->first.acceptance == first.acceptance && next->first.reason == first.reason &&
           next->second == points;
         ++next) {
      if (const auto scenario = next->first.scenario) scenarios.push_back(*scenario);
    }
    if (only_unplayed && !scenarios.empty()) continue;
    if (list.items.size() == most_items) {
      list.items.push_back({"There is more; " + code("--format json") + " has every verdict."});
      break;
    }
    const bool is_everywhere = std::find(points.begin(), points.end(), false) == points.end();
    const bool says_where = !is_everywhere || first.acceptance != Acceptance::unchecked;
    list.items.push_back({code(expectations_[first.expectation].that) +
                          shortfall_verb(first.acceptance) + in_scenarios(scenarios) +
                          (says_where ? " at " + points_in_words(job_.axes, points) : "") +
                          (first.reason.empty() ? "" : ": " + first.reason) + "."});
  }
  return list;
}

std::string SweepVerdicts::sweep_with_players(const std::vector<std::string>& more,
                                              bool keeps_own) const {
  std::vector<std::string> words = job_.command_words;
  std::vector<std::string> policies;
  if (!has_option(words, policy_option.name) && keeps_own) {
    policies.push_back(scenarios_.front().policy());
  }
  policies.insert(policies.end(), more.begin(), more.end());
  add_list_option(words, policy_option.name, policies);
  if (format_ != Format::table && format_ != Format::html) {
    add_option(words, format_option.name, std::string(name_of(format_)));
  }
  return shell_command(words);
}

std::string SweepVerdicts::check_at(std::size_t point) const {
  std::vector<std::string> words = job_.command_words;
  if (words.empty()) return {};
  words.front() = "check";
  erase_option(words, vary_option.name);
  erase_option(words, metric_option.name);
  for (const Override& value : point_of(job_.axes, point)) {
    add_option(words, set_option.name, value.path + "=" + value.value);
  }
  return shell_command(words);
}

void SweepVerdicts::add_next_steps(List& list, bool only_unplayed) const {
  // Each variant has players of its own, so one --policy may not suit them all.
  const bool takes_policy =
      !varies_policy(job_.axes) && scenarios_.front().variant == scenarios_.back().variant;
  const bool aims = !only_unplayed && !builders_.empty() && takes_policy;
  if (aims) {
    list.items.push_back(
        {fmt::format("An expectation that names no player is for the design's own, {}. To judge "
                     "a player who aims for the build:",
                     scenarios_.front().policy()),
         sweep_with_players(builders_, false)});
  }
  const bool lacks_any = lacks_more_than_players_ || !missing_players_.empty();
  if (!aims && !missing_players_.empty() && !lacks_more_than_players_ && takes_policy) {
    list.items.push_back({"To play " + short_list(missing_players_) + " too:",
                          sweep_with_players(missing_players_, true)});
  } else if (lacks_any && open_point_) {
    list.items.push_back({code("check") + " plays all that the expectations need, at one point:",
                          check_at(*open_point_)});
  } else if (!only_unplayed && open_point_) {
    list.items.push_back({"More " + code("--runs") + " may settle what is too close. " +
                              code("check") + " plays as many as one point needs:",
                          check_at(*open_point_)});
  }
}

List SweepVerdicts::details() const {
  List list = shortfall_list(false);
  if (!gap_warning_.empty()) list.items.push_back({gap_warning_});
  for (const auto& warning : level_warnings_) list.items.push_back({warning.second});
  add_next_steps(list, false);
  return list;
}

List SweepVerdicts::never_checked() const {
  List list = shortfall_list(true);
  if (!list.items.empty()) add_next_steps(list, true);
  for (const auto& warning : level_warnings_) list.items.push_back({warning.second});
  return list;
}

Text acceptance_text(Acceptance acceptance) {
  constexpr std::array styles{Style::good, Style::warning, Style::warning, Style::bad};
  return {acceptance_name(acceptance), styles.at(static_cast<std::size_t>(acceptance))};
}

JsonValue expect_json(const std::vector<WrittenExpectation>& expectations,
                      const PointVerdict& verdict, std::size_t scenario) {
  JsonValue results = JsonValue::list();
  for (const ExpectationOutcome& outcome : verdict.outcomes) {
    if (outcome.scenario && *outcome.scenario != scenario) continue;
    JsonValue result = JsonValue::object({{"that", expectations[outcome.expectation].that},
                                          {"verdict", acceptance_name(outcome.acceptance)}});
    if (outcome.worst && !outcome.worst->lacks_rares) {
      const Judgement& worst = *outcome.worst;
      result.add("metric", worst.metric.name());
      result.add("value", worst.metric.value);
      result.add("low", worst.low);
      result.add("high", worst.high);
      if (worst.longer_gap) result.add("rare_gap", worst.longer_gap->value);
    }
    if (!outcome.reason.empty()) result.add("reason", outcome.reason);
    results.push(std::move(result));
  }
  return JsonValue::object(
      {{"verdict", acceptance_name(verdict.acceptance)}, {"results", std::move(results)}});
}

}  // namespace perksim::cli
