#include "sim/tune/joint_tuning.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "sim/base/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/read/schema/overrides.hpp"
#include "sim/tune/design_numbers.hpp"

namespace perksim {
namespace {

/// A weight whose range starts at 0 goes down to this share of the range's top.
constexpr double least_weight_share = 1e-4;

/// The design with one edit, whether or not that leaves it fit to play.
Design edited_design(const Grid& grid, const std::string& path, double value) try {
  std::vector<Override> overrides = grid.overrides;
  overrides.push_back({path, setting_text(value)});
  return resolve(grid.draft, grid.variants.front(), overrides).design;
} catch (const Error&) {
  const Override edit{path, setting_text(value)};
  scenario_with(grid, {&edit, 1});  // which words the error for --vary
  throw;
}

std::optional<TunableRule> number_at(const Grid& grid, const Design& design,
                                     const std::string& path, double one, double other) {
  return edited_number(design, edited_design(grid, path, one), one,
                       edited_design(grid, path, other), other);
}

TunableRule rule_without_range(const Grid& grid, const Design& design, const std::string& path) {
  for (const TunableRule& rule : numbers_of_rules(design)) {
    if (rule.path == path) return rule;
  }
  const bool is_whole = is_whole_setting(path);
  if (auto rule = number_at(grid, design, path, is_whole ? 2 : 0.5, 1)) return *rule;
  throw Error(
      fmt::format("--vary {}: the design has no number there to start from", in_quotes(path)),
      "give the ends of the search: --vary " + shell_word(path + "=LOW..HIGH"));
}

TunableRule rule_in_range(const Grid& grid, const Design& design, const SearchRange& range) {
  const SearchGoal goal = goal_of(range, {});
  const double low = goal.leaves_out_zero ? roundest(goal.high * least_weight_share,
                                                     goal.high * least_weight_share / 2, false)
                                          : goal.low;
  const double middle = roundest((low + goal.high) / 2, (goal.high - low) / 10, goal.whole);
  const TunableRule unstated{range.path, middle,     low,
                             goal.high,  goal.whole, goal.whole ? 1 : (goal.high - low) / 10,
                             false};
  TunableRule rule = number_at(grid, design, range.path, low, goal.high).value_or(unstated);
  // A weight that is 0 already may stay so.
  rule.low = goal.leaves_out_zero ? std::min(low, rule.present) : low;
  rule.high = goal.high;
  if (!rule.is_whole && is_weight_setting(range.path) && rule.low > 0)
    rule.unit = std::min(rule.unit, rule.low);
  return rule;
}

std::vector<Override> edits_of(std::span<const TunableRule> rules, const Setting& setting) {
  std::vector<Override> edits;
  edits.reserve(rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i)
    edits.push_back({rules[i].path, setting_text(setting[i])});
  return edits;
}

/// Whole numbers need leeway unless there is another rule for each exact target.
bool needs_leeway(const TuneRequest& request, std::span<const TunableRule> rules) {
  const auto whole = std::ranges::count(rules, true, &TunableRule::is_whole);
  return whole > 0 && std::ranges::count(request.targets, Relation::equal, &Expectation::relation) >
                          std::ssize(rules) - whole;
}

class JointTuner {
 public:
  JointTuner(const TuneRequest& request, std::vector<TunableRule> rules, const Workers& workers)
      : progress_(workers),
        threads_(std::max(workers.threads, 1U)),
        trials_(request, threads_, progress_),
        runs_(trials_.search_runs()),
        has_leeway_(needs_leeway(request, rules)),
        tuning_{trials_.present(), std::move(rules)} {
    // Slopes are differences, and need more runs than it takes to see the way.
    const bool is_absolute = runs_.full > request.runs;
    runs_.screening = is_absolute ? request.runs : std::max(runs_.screening, request.runs / 10);
  }

  JointTuning tune() && {
    const std::span<const TunableRule> rules = tuning_.rules;
    progress_.expect(8 * runs_.full + 30 * rules.size() * rules.size() * runs_.screening);
    JointTrial found = search_jointly(rules, probe_, runs_);
    confirm(found, runs_.full);
    const bool is_settled = all_met(found.standings) && all_hold(tuning_.confirmed.standings);
    if (all_hold(found.standings) && !is_settled) {
      const SearchRuns more{runs_.screening, more_runs_factor * runs_.full};
      found = correct_jointly(rules, probe_, more, found.setting);
      confirm(found, more.full);
    }
    tuning_.outcome = outcome_of(found);
    return std::move(tuning_);
  }

 private:
  using Outcome = JointTuning::Outcome;

  std::vector<Standings> measure_all(std::span<const Setting> settings, std::uint64_t runs) {
    std::vector<std::pair<const Setting*, Standings*>> unplayed;
    for (const Setting& setting : settings) {
      const auto added = played_.try_emplace({setting, runs});
      if (added.second) unplayed.emplace_back(&setting, &added.first->second);
    }
    const unsigned each =
        threads_ / std::clamp(static_cast<unsigned>(unplayed.size()), 1U, threads_);
    for_each_index(unplayed.size(), threads_, [&](std::size_t i) {
      *unplayed[i].second = trials_.standings_at(edits_of(tuning_.rules, *unplayed[i].first), runs,
                                                 {has_leeway_, false, each});
    });
    std::vector<Standings> measured;
    measured.reserve(settings.size());
    for (const Setting& setting : settings) measured.push_back(played_.at({setting, runs}));
    return measured;
  }

  void confirm(const JointTrial& found, std::uint64_t searched) {
    const std::vector<Override> edits = edits_of(tuning_.rules, found.setting);
    tuning_.setting = found.setting;
    tuning_.confirmed = trials_.confirm(edits, searched, {has_leeway_, false, threads_});
    if (!tuning_.confirmed.standings.empty()) return;
    scenario_with(trials_.request().grid, edits);  // which says why, if the design is at fault
    throw Error("a target's metric is not measured at " + printable(point_name(edits)),
                "choose ranges in which the design has it");
  }

  Outcome outcome_of(const JointTrial& found) {
    const bool holds = all_hold(tuning_.confirmed.standings);
    const bool is_undecided =
        tuning_.edits().empty() && std::ranges::any_of(found.standings, &Standing::is_rough);
    if (all_met(found.standings))
      return holds && !is_undecided ? Outcome::hit : Outcome::unconfirmed;
    if (holds && all_hold(found.standings)) return Outcome::unconfirmed;
    if (tuning_.present.size() == 1 && is_between_whole_numbers(found))
      return Outcome::nearest_whole;
    if (holds) return Outcome::unconfirmed;
    if (tuning_.present.size() == 1) {
      tuning_.obstacles.out_of_reach = {{0, {found.setting, tuning_.confirmed.standings}}};
      return Outcome::out_of_reach;
    }
    progress_.expect(10 * tuning_.present.size() * runs_.full);
    tuning_.obstacles = find_obstacles(tuning_.rules, probe_, runs_, tuning_.present.size());
    for (Obstacles::OutOfReach& each : tuning_.obstacles.out_of_reach) {
      // The search for all targets may have come nearer than the one for this alone.
      const Standings together{tuning_.confirmed.standings[each.target]};
      if (misfit(together, together) < misfit(each.nearest.standings, together))
        each.nearest = {found.setting, together};
    }
    return tuning_.obstacles.out_of_reach.empty() ? Outcome::conflict : Outcome::out_of_reach;
  }

  bool is_between_whole_numbers(const JointTrial& found) {
    if (trials_.request().targets[0].relation != Relation::equal || found.standings.empty())
      return false;
    std::vector<Setting> neighbours;
    for (std::size_t i = 0; i < tuning_.rules.size(); ++i) {
      const TunableRule& rule = tuning_.rules[i];
      if (!rule.is_whole) continue;
      for (const double step : {-1.0, 1.0}) {
        neighbours.emplace_back(found.setting)[i] =
            std::clamp(found.setting[i] + step, rule.low, rule.high);
      }
    }
    return std::ranges::any_of(measure_all(neighbours, runs_.full), [&](const Standings& other) {
      return !other.empty() && other[0].offset() * found.standings[0].offset() < 0;
    });
  }

  SearchProgress progress_;
  unsigned threads_;
  Trials trials_;
  SearchRuns runs_;
  bool has_leeway_;
  JointTuning tuning_;
  std::map<std::pair<Setting, std::uint64_t>, Standings> played_;
  JointProbe probe_ = [this](std::span<const Setting> settings, std::uint64_t runs) {
    return measure_all(settings, runs);
  };
};

}  // namespace

std::vector<Override> JointTuning::edits() const {
  std::vector<Override> changed;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (setting[i] != rules[i].present || !rules[i].is_stated)
      changed.push_back({rules[i].path, setting_text(setting[i])});
  }
  return changed;
}

std::vector<TunableRule> rules_to_vary(const Grid& grid, std::span<const std::string> texts) {
  const Scenario scenario = scenario_with(grid, {});
  std::vector<TunableRule> rules;
  std::map<std::string, std::string> typed;  // by the usual spelling of the path
  for (const std::string& text : texts) {
    const std::string path(trim(std::string_view(text).substr(0, text.find('='))));
    const bool has_range = text.find('=') != std::string::npos || path.empty();
    TunableRule rule = has_range ? rule_in_range(grid, scenario.design(), parse_search_range(text))
                                 : rule_without_range(grid, scenario.design(), path);
    const auto first = typed.emplace(rule.path, path);
    if (!first.second) {
      throw Error(
          fmt::format("--vary {}: {} is varied twice", in_quotes(text), in_quotes(rule.path)),
          "leave out this one or " + in_quotes(first.first->second));
    }
    rule.path = path;
    rules.push_back(std::move(rule));
  }
  return rules;
}

TunedPlayer player_to_tune(const TuneRequest& request, std::span<const TunableRule> rules) {
  std::vector<Expectation> targets = request.targets;
  std::ranges::stable_sort(targets, {}, [](const Expectation& target) {
    return player_of_build(MetricId::parse(target.pattern)).empty();
  });
  TunedPlayer unfelt;
  for (const TunableRule& rule : rules) {
    if (rule.low == rule.high) continue;
    try {
      TunedPlayer player =
          player_to_tune(request.grid, {rule.path, rule.low, rule.high}, targets[0]);
      if (player.stand_in) return player;
      if (unfelt.players.unfelt.empty()) unfelt = std::move(player);
    } catch (const InvalidPoint&) {
      continue;  // the search avoids that end of the range
    } catch (const Error&) {
      continue;
    }
  }
  return unfelt;
}

JointTuning tune_jointly(const TuneRequest& request, std::vector<TunableRule> rules,
                         const Workers& workers) {
  return JointTuner(request, std::move(rules), workers).tune();
}

}  // namespace perksim
