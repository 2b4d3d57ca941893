#include "sim/diff/lineup.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/diff/alignment.hpp"
#include "sim/diff/reach_survey.hpp"
#include "sim/diff/scenario_pairs.hpp"
#include "sim/run/report.hpp"

namespace perksim {
namespace {

/// A report does not say whether its player was named, but one who is not the design's own was.
bool names_player(const SavedReport& report) {
  return std::ranges::any_of(report.scenarios, [&](const SavedScenario& scenario) {
    const JsonValue* rules = report.design_of(scenario).find("rules");
    const JsonValue* own = rules != nullptr ? rules->find("policy") : nullptr;
    return own != nullptr && *own != JsonValue(scenario.policy);
  });
}

/// Whether a scenario of a report lacks figures that its design has, as after `run --metric`. Those
/// of single levels may be absent by luck, and do not count.
bool lacks_metrics(const SavedScenario& scenario, Setup setup) {
  constexpr std::uint64_t trial_runs = 3;
  setup.policy = {};
  const Sums sums = simulate({&setup, 1}, {.count = trial_runs}, {}).front();
  bool lacks_one = false;
  for_each_metric_pair(scenario.metrics.read(), measure(*setup.design, sums).metrics,
                       [&](const Metric* saved, const Metric* measured) {
                         if (saved != nullptr || measured->id.level() > 0) return;
                         lacks_one = lacks_one ||
                                     measured->id.definition().first_revision <= scenario.revision;
                       });
  return lacks_one;
}

/// The path by which an untested edit names what this player would have felt.
std::string what_only_it_feels(const AffectedPlayer& player) {
  if (player.stake == Stake::tags) return "tags";
  return (player.stake == Stake::taste ? "players." : "builds.") +
         player.policy.substr(player.policy.find(':') + 1);
}

/// Past this, an added player is compared on no build but its own, or the work would grow with the
/// square of the builds. The design's own player still has them all.
constexpr std::size_t most_builds_for_every_player = 10;

/// Makes the setups of one side's added players.
class AddedSetups {
 public:
  AddedSetups(const Setup& own, bool drops_other_builds) : own_(own) {
    if (!drops_other_builds) return;
    without_builds_ = *own.design;
    without_builds_->builds = decltype(Design::builds)();
    without_builds_->policy = {};
  }

  Setup for_player(const std::string& name) const {
    Setup setup = own_;
    setup.policy = policy_named(*own_.design, name);
    if (!without_builds_) return setup;
    Design design = *without_builds_;
    if (setup.policy.kind == Policy::Kind::build) {
      design.builds.push_back(own_.design->builds[setup.policy.build]);
      setup.policy.build = BuildIndex{0};
    }
    setup.design = std::make_shared<const Design>(std::move(design));
    return setup;
  }

 private:
  const Setup& own_;
  std::optional<Design> without_builds_;
};

/// Each pair that is played stays in memory, with its added players, until all are settled.
void require_few(const std::vector<std::optional<std::size_t>>& partners) {
  const std::size_t pairs =
      std::ranges::count_if(partners, [](const auto& one) { return one.has_value(); });
  if (pairs <= DiffOptions::most_played_points) return;
  throw Error(
      fmt::format("--max-runs would play {} scenarios of these sweeps, past the limit of {}",
                  with_commas(pairs), with_commas(DiffOptions::most_played_points)),
      "leave it out to compare their figures, or make both with fewer points");
}

class Lineup {
 public:
  Lineup(const DiffInput& before, const DiffInput& after, Diff& diff)
      : before_(before),
        after_(after),
        diff_(diff),
        adds_players_(!diff.options.names_players && !names_player(after.report)),
        survey_(diff.options) {
    diff.is_of_sweeps = before.is_sweep() || after.is_sweep();
    may_play_ = diff.options.max_runs || !diff.is_of_sweeps;
    diff.rule_edits = rule_edits(before.report.design, after.report.design);
    drop_lost_orders(diff.rule_edits);
    diff.entry_edits = entry_edits(before.report.design, after.report.design);
    for (const Edit& edit : diff.rule_edits) known_paths_.insert(edit.path);
    for (const Edit& edit : diff.entry_edits) known_paths_.insert(edit.path);
  }

  std::vector<ScenarioComparison> build() && {
    const auto partners = pair_scenarios(before_.report, after_.report);
    if (diff_.is_of_sweeps && may_play_) require_few(partners);
    comparisons_.reserve(partners.size());
    const auto new_labels = saved_labels(after_.report);
    std::vector<bool> is_paired(before_.report.scenarios.size());
    for (std::size_t i = 0; i < partners.size(); ++i) {
      if (partners[i]) {
        is_paired[*partners[i]] = true;
        add_pair(*partners[i], i, new_labels[i]);
      } else {
        diff_.added_scenarios.push_back(one_sided(new_labels[i], after_.report.scenarios[i]));
      }
    }
    const auto old_labels = saved_labels(before_.report);
    for (std::size_t i = 0; i < is_paired.size(); ++i) {
      if (is_paired[i]) continue;
      diff_.removed_scenarios.push_back(one_sided(old_labels[i], before_.report.scenarios[i]));
    }
    if (adds_players_ && may_play_) add_aiming_players();
    list_untested_edits();
    return std::move(comparisons_);
  }

 private:
  struct Pair {
    const SavedScenario& before;
    const SavedScenario& after;
  };

  void drop_lost_orders(std::vector<Edit>& edits) const {
    if (!before_.report.is_rewritten && !after_.report.is_rewritten) return;
    std::erase_if(edits, [](const Edit& edit) { return edit.path.ends_with(" (order)"); });
  }

  /// A design's scenario has no metrics yet, and is taken to have the watched ones.
  OneSided one_sided(const std::string& label, const SavedScenario& scenario) const {
    const auto& watched = diff_.options.watched;
    const auto is_watched = [&](const MetricId* id) { return is_chosen(id->name(), watched); };
    return {label, !watched.empty() && (!after_.is_report() ||
                                        std::ranges::any_of(scenario.metrics.ids(), is_watched))};
  }

  void add_pair(std::size_t old_index, std::size_t new_index, const std::string& label) {
    Pair pair{before_.report.scenarios[old_index], after_.report.scenarios[new_index]};
    const auto& reserves = diff_.options.reserve_variants;
    ScenarioDiff own{.label = label,
                     .policy = pair.after.policy,
                     .edits = scenario_edits(pair.before, pair.after, known_paths_),
                     .is_playable = false,
                     .is_reserve = std::ranges::count(reserves, pair.after.variant) > 0};
    drop_lost_orders(own.edits);
    // Where the design can be read back, a closer look follows.
    own.plays_alike =
        known_paths_.empty() && own.edits.empty() && pair.before.tricks == pair.after.tricks;
    // The points of a sweep have the same edits, so unless they are played one will do.
    const std::string kind = pair.after.id + pair.after.policy + pair.after.variant.value_or("");
    const bool needs_setups = may_play_ || looked_at_.insert(kind).second;
    const auto old_setup = needs_setups ? before_.setup_of(old_index) : std::nullopt;
    const auto new_setup = needs_setups ? after_.setup_of(new_index) : std::nullopt;
    if (!old_setup || !new_setup) {
      add(pair, std::move(own));
      return;
    }
    if (after_.is_report() && comparisons_.empty()) {
      diff_.is_of_some_metrics =
          lacks_metrics(pair.before, *old_setup) || lacks_metrics(pair.after, *new_setup);
    }
    const Setup reordered = in_order_of(*old_setup->design, *new_setup);
    const Setup renamed = with_ids_of(*reordered.design, *old_setup);
    own.plays_alike = play_alike(renamed, reordered);
    own.is_playable = may_play_;
    if (own.plays_alike && own.is_reserve) return;
    ScenarioComparison& comparison = add(pair, own);
    if (may_play_) comparison.set_setups(*old_setup, reordered);
    // `run` adds `plain` only to show what the tricks are worth.
    const bool is_baseline =
        pair.after.id == "plain" && after_.report.scenarios.front().id != "plain";
    if (!own.plays_alike && !is_baseline) add_players(pair, own, renamed, reordered);
  }

  ScenarioComparison& add(const Pair& pair, ScenarioDiff start) {
    const bool is_added_player = start.stake.has_value();
    start.has_revised_player = start.plays_alike && pair.before.revision != pair.after.revision &&
                               start.policy.starts_with(policy_name(Policy::Kind::build, ""));
    ScenarioComparison& added = comparisons_.emplace_back(std::move(start), diff_.options);
    if (after_.is_report()) {
      added.set_figures({&pair.before, before_.report.runs, before_.report.seed},
                        {&pair.after, after_.report.runs, after_.report.seed}, !is_added_player);
    }
    return added;
  }

  /// Adds the players to whom the edits matter or, if none may be added, notes what they would
  /// feel.
  void add_players(const Pair& pair, const ScenarioDiff& own, const Setup& before,
                   const Setup& after) {
    survey_.add_scenario({before, after});
    surveyed_.emplace_back(pair, own.label);
    AffectedPlayers affected = affected_players(before, after);
    if (after.design->upgrade_count == 0) {  // there are no hands to reroll
      std::erase_if(affected.unfelt, [](const auto& edit) { return edit.stake == Stake::rerolls; });
    }
    const bool adds_players = adds_players_ && may_play_;
    for (const AffectedPlayer& player : affected.others) {
      if (player.stake < Stake::tags || player.stake > Stake::path) continue;
      affected.unfelt.push_back({what_only_it_feels(player), player.stake, {player.policy}});
    }
    if (!own.is_reserve) note_unfelt(pair.after, affected.unfelt, adds_players);
    if (!adds_players) return;

    const bool has_many_builds = after.design->builds.size() > most_builds_for_every_player;
    const AddedSetups old_side(before, has_many_builds);
    const AddedSetups new_side(after, has_many_builds);
    const auto add_player = [&](const AffectedPlayer& player, bool is_reserve) {
      const SetupPair setups{old_side.for_player(player.policy),
                             new_side.for_player(player.policy)};
      add(pair, {.label = own.label + ", " + player.policy,
                 .policy = player.policy,
                 .stake = player.stake,
                 .is_reserve = is_reserve})
          .set_setups(setups[0], setups[1]);
      survey_.add_player(setups);
    };
    for (const AffectedPlayer& player : affected.others) {
      const bool is_bystander =
          player.stake == Stake::indirect &&
          policy_named(*after.design, player.policy).kind == Policy::Kind::taste;
      add_player(player, own.is_reserve || is_bystander);
    }
    for (const std::string policy : {"greedy", "synergy"}) {
      const bool is_played =
          policy == own.policy ||
          std::ranges::count(affected.others, policy, &AffectedPlayer::policy) > 0;
      const bool plays_at_random =
          policy == "synergy" && before.design->tags.empty() && after.design->tags.empty();
      if (!is_played && !plays_at_random && !own.is_reserve)
        add_player({policy, Stake::indirect}, true);
    }
  }

  /// Holds in reserve a player for each edit that the others seldom reach.
  void add_aiming_players() {
    for (const ReachSurvey::AimingPlayer& aiming : survey_.find_aiming_players()) {
      const auto& [pair, label] = surveyed_[aiming.scenario];
      const std::string policy = policy_name(*aiming.setups[1].design, aiming.setups[1].policy);
      add(pair, {.label = fmt::format("{}, {}", label, policy),
                 .policy = policy,
                 .stake = Stake::reach,
                 .is_reserve = true})
          .set_setups(aiming.setups[0], aiming.setups[1]);
    }
  }

  /// Keeps the edits that every player of a scenario so far has failed to feel.
  void note_unfelt(const SavedScenario& scenario, const std::vector<UnfeltEdit>& unfelt,
                   bool adds_players) {
    const auto [place, is_first] = unfelt_.try_emplace(choices_but_policy(scenario));
    std::vector<UntestedEdit>& untested = place->second;
    for (const UnfeltEdit& edit : unfelt) {
      if (is_first && (!adds_players || edit.felt_by.empty())) {
        untested.push_back({scenario.policy, edit});
      }
    }
    std::erase_if(untested, [&](const UntestedEdit& item) {
      return std::ranges::count(unfelt, item.edit.path, &UnfeltEdit::path) == 0;
    });
  }

  void list_untested_edits() {
    std::set<std::string> paths;
    for (const auto& of_scenario : unfelt_) {
      for (const UntestedEdit& item : of_scenario.second) {
        if (paths.insert(item.edit.path).second) diff_.untested_edits.push_back(item);
      }
    }
    for (UntestedEdit& item : survey_.untested_edits())
      diff_.untested_edits.push_back(std::move(item));
  }

  const DiffInput& before_;
  const DiffInput& after_;
  Diff& diff_;
  bool may_play_ = true;
  bool adds_players_;
  ReachSurvey survey_;
  std::vector<std::pair<Pair, std::string>> surveyed_;  ///< the survey's scenarios, with labels
  std::set<std::string> known_paths_;                   ///< of the edits to the design itself
  std::set<std::string> looked_at_;
  std::map<std::string, std::vector<UntestedEdit>> unfelt_;  ///< by `choices_but_policy`
  std::vector<ScenarioComparison> comparisons_;
};

}  // namespace

std::vector<ScenarioComparison> line_up(const DiffInput& before, const DiffInput& after,
                                        Diff& diff) {
  return Lineup(before, after, diff).build();
}

}  // namespace perksim
