#include "sim/tune/joint_search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

#include "sim/tune/target_search.hpp"

namespace perksim {
namespace {

constexpr int most_newton_steps = 10;
constexpr int most_steps_after_a_move = 3;
constexpr int most_rounds_of_moves = 6;
constexpr std::size_t most_restarts = 3;
constexpr std::size_t spread_per_rule = 16;
/// A trial is better only if it leaves less than this share of the miss, or of the distance.
constexpr double worthwhile = 0.97;

/// The `index`th number of the van der Corput sequence, which fills 0 to 1 evenly.
double evenly_spread(std::size_t index, std::size_t base) {
  double number = 0;
  for (double digit = 1; index > 0; index /= base) {
    digit /= static_cast<double>(base);
    number += digit * static_cast<double>(index % base);
  }
  return number;
}

std::size_t next_prime(std::size_t number) {
  for (std::size_t divisor = 2, candidate = number + 1;; ++divisor) {
    if (divisor * divisor > candidate) return candidate;
    if (candidate % divisor != 0) continue;
    ++candidate;
    divisor = 1;
  }
}

/// Ascending: even steps over the range, and growing steps from the present value.
std::vector<double> values_to_scan(const TunableRule& rule) {
  constexpr int parts = 6;
  std::vector<double> values = rule.steps(false);
  std::ranges::copy(rule.steps(true), std::back_inserter(values));
  const double stride = (rule.high - rule.low) / parts;
  for (int part = 1; part < parts; ++part)
    values.push_back(roundest(rule.low + part * stride, stride / 10, rule.is_whole));
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

class JointSearcher {
 public:
  /// Unless it `seeks_nearest`, any setting that meets the targets will do.
  JointSearcher(std::span<const TunableRule> rules, const JointProbe& probe, SearchRuns runs,
                bool seeks_nearest)
      : rules_(rules), probe_(probe), runs_(runs), seeks_nearest_(seeks_nearest) {
    present_.reserve(rules.size());
    for (const TunableRule& rule : rules)
      present_.push_back(std::clamp(rule.present, rule.low, rule.high));
  }

  JointTrial search() {
    JointTrial unchanged = trial_at(present_, runs_.full);
    if (all_met(unchanged.standings)) return unchanged;
    const Stage screening{runs_.screening, seeks_nearest_};
    JointTrial best = descend(trial_at(present_, runs_.screening), screening, most_newton_steps);
    if (!all_met(best.standings)) best = restart(std::move(best), screening);
    if (best.standings.empty()) return best;
    best = move_rules(std::move(best), screening);
    const bool is_hopeless = std::ranges::any_of(best.standings, [](const Standing& standing) {
      return !standing.is_met && std::abs(standing.offset()) > 6 * standing.noise;
    });
    return is_hopeless ? trial_at(best.setting, runs_.full) : correct(best.setting);
  }

  JointTrial correct(const Setting& setting) {
    const Stage full{runs_.full, false};
    JointTrial best = descend(trial_at(setting, runs_.full), full, most_newton_steps);
    return best.standings.empty() ? best : move_rules(std::move(best), full);
  }

 private:
  struct Stage {
    std::uint64_t runs = 0;
    /// Steps lead toward the present values too, and not only toward the targets.
    bool pulls_back = false;
  };

  JointTrial trial_at(const Setting& setting, std::uint64_t runs) {
    JointTrial trial{setting, probe_({&setting, 1}, runs).front()};
    if (start_.empty()) start_ = trial.standings;
    return trial;
  }

  /// The sum of the squared sizes of the edits.
  double distance(const Setting& setting) const {
    double sum = 0;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const double size = rules_[i].edit_size(setting[i]);
      sum += size * size;
    }
    return sum;
  }

  bool is_on_aim(const JointTrial& trial) const {
    return all_met(trial.standings) && misfit(trial.standings, start_) == 0;
  }

  bool is_better(const JointTrial& one, const JointTrial& other, Stage stage) const {
    if (all_met(one.standings) != all_met(other.standings)) return all_met(one.standings);
    // Between two trials that meet the targets on few runs, luck decides which does so better.
    if (all_met(one.standings) && stage.runs < runs_.full) return is_nearer(one, other);
    if (is_on_aim(one) && is_on_aim(other)) return is_nearer(one, other);
    return fits_better(one, other);
  }

  /// Whether it misses the targets by less, and by enough to matter or more than luck explains.
  bool fits_better(const JointTrial& one, const JointTrial& other) const {
    if (one.standings.empty()) return false;
    double luck = 0;
    for (std::size_t i = 0; i < start_.size(); ++i)
      luck = std::max(luck, one.standings[i].noise / miss_scale(start_[i]));
    const double one_miss = std::sqrt(misfit(one.standings, start_));
    const double other_miss = std::sqrt(misfit(other.standings, start_));
    return one_miss < worthwhile * other_miss || one_miss + 2 * luck < other_miss;
  }

  bool is_nearer(const JointTrial& one, const JointTrial& other) const {
    return distance(one.setting) < worthwhile * distance(other.setting);
  }

  /// Whether the figures are those of the start, as they are all over a plateau.
  bool is_like_the_start(const Standings& standings) const {
    return std::ranges::equal(standings, start_, [](const Standing& one, const Standing& other) {
      return std::abs(one.position - other.position) <= 2 * (one.noise + other.noise);
    });
  }

  /// Tries the whole step, then shorter ones, and while the targets are missed a longer one too.
  std::optional<JointTrial> step_toward(const Setting& goal, const LinearModel& model,
                                        const JointTrial& from, Stage stage) {
    for (const double share : {1.0, 0.5, 0.2, 1.6}) {
      const Setting setting = model.on_the_way(goal, share);
      if (setting == from.setting || (share > 1 && all_met(from.standings))) continue;
      JointTrial trial = trial_at(setting, stage.runs);
      if (is_better(trial, from, stage)) return trial;
    }
    return std::nullopt;
  }

  JointTrial descend(JointTrial best, Stage stage, int most_steps,
                     std::optional<std::size_t> fixed = {}) {
    for (int step = 0; step < most_steps && !best.standings.empty(); ++step) {
      if (!stage.pulls_back && is_on_aim(best)) break;
      const LinearModel model(rules_, best, fixed, probe_, runs_.screening);
      const Setting goal = model.solve(stage.pulls_back ? present_ : best.setting, start_);
      std::optional<JointTrial> better = step_toward(goal, model, best, stage);
      // What stands in the way may be the pull, and not the targets.
      if (!better && !std::exchange(stage.pulls_back, false)) break;
      if (better) best = std::move(*better);
    }
    return best;
  }

  /// Each rule alone over its range, and a Halton sequence over all of them.
  std::vector<Setting> spread_of_settings() const {
    std::vector<Setting> settings(rules_.size() > 1 ? spread_per_rule * rules_.size() : 0,
                                  present_);
    const std::size_t mixed = settings.size();
    std::size_t prime = 1;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const std::vector<double> values = values_to_scan(rules_[i].from(present_[i]));
      prime = next_prime(prime);
      for (std::size_t nth = 0; nth < mixed; ++nth) {
        const double place = evenly_spread(nth + 1, prime) * static_cast<double>(values.size());
        settings[nth][i] = values[static_cast<std::size_t>(place)];
      }
      for (const double value : values) settings.emplace_back(present_)[i] = value;
    }
    return settings;
  }

  JointTrial restart(JointTrial best, Stage stage) {
    const std::vector<Setting> settings = spread_of_settings();
    const std::vector<Standings> measured = probe_(settings, stage.runs);
    for (const Standings& standings : measured) {
      if (start_.empty()) start_ = standings;
    }
    std::vector<std::size_t> order(settings.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
      const bool is_met = all_met(measured[i]);
      const bool is_no_use = measured[i].empty() || (!is_met && is_like_the_start(measured[i]));
      return std::tuple(is_no_use, is_met ? 0 : misfit(measured[i], start_), distance(settings[i]));
    });
    order.resize(std::min(order.size(), most_restarts));
    for (const std::size_t i : order) {
      JointTrial trial = descend({settings[i], measured[i]}, stage, most_newton_steps);
      if (is_better(trial, best, stage)) best = std::move(trial);
      if (all_met(best.standings)) break;
    }
    return best;
  }

  /// Other values to try for one rule: back toward the present one if the targets are met, and
  /// otherwise to either side.
  std::vector<double> moves_of(std::size_t i, const JointTrial& best, Stage stage) const {
    const TunableRule rule = rules_[i].from(best.setting[i]);
    const double back = present_[i] - rule.present;
    const bool is_met = all_met(best.standings);
    std::vector<double> values;
    if (stage.pulls_back) values.push_back(present_[i]);
    if (stage.pulls_back && is_met)
      values.push_back(roundest(rule.present + back / 2, std::abs(back) / 10, rule.is_whole));
    for (const double side : {-1.0, 1.0}) {
      const bool may_help = !is_met || (seeks_nearest_ && (stage.pulls_back || side * back > 0));
      if (rule.is_whole && may_help)
        values.push_back(std::clamp(rule.present + side, rule.low, rule.high));
      if (!is_met) values.push_back(rule.value_at(side * 0.3));
    }
    std::erase(values, rule.present);
    return values;
  }

  JointTrial move_rules(JointTrial best, Stage stage) {
    bool has_moved = true;
    for (int round = 0; round < most_rounds_of_moves && std::exchange(has_moved, false); ++round) {
      for (std::size_t i = 0; i < rules_.size(); ++i) {
        for (const double value : moves_of(i, best, stage)) {
          const double size = rules_[i].edit_size(value);
          if (is_on_aim(best) && size * size >= distance(best.setting)) continue;
          Setting setting = best.setting;
          setting[i] = value;
          JointTrial trial =
              descend(trial_at(setting, stage.runs), stage, most_steps_after_a_move, i);
          if (!is_better(trial, best, stage) && !is_as_good_and_nearer(trial, best)) continue;
          best = std::move(trial);
          has_moved = true;
          break;
        }
      }
    }
    return best;
  }

  /// Where the targets are missed anyway, an edit that gains next to nothing is not worth making.
  bool is_as_good_and_nearer(const JointTrial& one, const JointTrial& other) const {
    return !all_met(other.standings) && distance(one.setting) < distance(other.setting) / 2 &&
           !fits_better(other, one);
  }

  std::span<const TunableRule> rules_;
  const JointProbe& probe_;
  SearchRuns runs_;
  bool seeks_nearest_;
  Setting present_;  ///< brought into the ranges
  Standings start_;  ///< of the first trial that could be played
};

/// Searches for some of the targets, and ignores the others.
JointTrial search_for(const std::vector<std::size_t>& targets, std::span<const TunableRule> rules,
                      const JointProbe& probe, SearchRuns runs) {
  const JointProbe narrower = [&](std::span<const Setting> settings, std::uint64_t count) {
    std::vector<Standings> measured = probe(settings, count);
    for (Standings& standings : measured) {
      if (standings.empty()) continue;
      Standings kept;
      kept.reserve(targets.size());
      for (const std::size_t target : targets) kept.push_back(standings[target]);
      standings = std::move(kept);
    }
    return measured;
  };
  return JointSearcher(rules, narrower, runs, false).search();
}

}  // namespace

JointTrial search_jointly(std::span<const TunableRule> rules, const JointProbe& probe,
                          SearchRuns runs) {
  return JointSearcher(rules, probe, runs, true).search();
}

JointTrial correct_jointly(std::span<const TunableRule> rules, const JointProbe& probe,
                           SearchRuns runs, const Setting& setting) {
  return JointSearcher(rules, probe, runs, false).correct(setting);
}

Obstacles find_obstacles(std::span<const TunableRule> rules, const JointProbe& probe,
                         SearchRuns runs, std::size_t target_count) {
  Obstacles obstacles;
  std::vector<std::size_t> suspects;
  for (std::size_t target = 0; target < target_count; ++target) {
    JointTrial alone = search_for({target}, rules, probe, runs);
    if (all_met(alone.standings)) {
      suspects.push_back(target);
    } else {
      obstacles.out_of_reach.push_back({target, std::move(alone)});
    }
  }
  const auto conflict = [&](const std::vector<std::size_t>& targets) {
    return targets.size() > 1 && !all_met(search_for(targets, rules, probe, runs).standings);
  };
  if (!obstacles.out_of_reach.empty() && !conflict(suspects)) return obstacles;
  // A target has no part in the conflict if the others still conflict without it.
  obstacles.conflict = suspects;
  for (const std::size_t target : suspects) {
    std::vector<std::size_t> others = obstacles.conflict;
    std::erase(others, target);
    if (conflict(others)) obstacles.conflict = std::move(others);
  }
  return obstacles;
}

}  // namespace perksim
