#include "sim/diff/lineup.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/diff/entry_order.hpp"
#include "sim/diff/scenario_pairs.hpp"
#include "sim/run/report.hpp"

namespace perksim {
namespace {

const JsonValue& description_of(const SavedReport& report, const SavedScenario& scenario) {
  return scenario.variant ? scenario.design : report.design;
}

/// A report does not say whether its player was named, but one who is not the design's own was.
bool names_player(const SavedReport& report) {
  return std::ranges::any_of(report.scenarios, [&](const SavedScenario& scenario) {
    const JsonValue* rules = description_of(report, scenario).find("rules");
    const JsonValue* own = rules != nullptr ? rules->find("policy") : nullptr;
    return own != nullptr && *own != JsonValue(scenario.policy);
  });
}

class Lineup {
 public:
  Lineup(const DiffInput& before, const DiffInput& after, Diff& diff)
      : before_(before),
        after_(after),
        diff_(diff),
        adds_players_(!diff.options.names_players && !names_player(after.report)) {
    diff.is_of_sweeps = before.is_sweep() || after.is_sweep();
    may_play_ = diff.options.max_runs || !diff.is_of_sweeps;
    diff.rule_edits = rule_edits(before.report.design, after.report.design);
    diff.entry_edits = entry_edits(before.report.design, after.report.design);
    for (const Edit& edit : diff.rule_edits) known_paths_.insert(edit.path);
    for (const Edit& edit : diff.entry_edits) known_paths_.insert(edit.path);
  }

  std::vector<ScenarioComparison> build() && {
    const auto partners = pair_scenarios(before_.report, after_.report);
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
    list_blind_spots();
    return std::move(comparisons_);
  }

 private:
  /// A design's scenario has no metrics yet, and is taken to have the watched ones.
  OneSided one_sided(const std::string& label, const SavedScenario& scenario) const {
    const auto& watched = diff_.options.watched;
    const auto is_watched = [&](const Metric& metric) { return is_chosen(metric.name(), watched); };
    return {label, !watched.empty() &&
                       (!after_.is_report() || std::ranges::any_of(scenario.metrics, is_watched))};
  }

  void add_pair(std::size_t old_index, std::size_t new_index, const std::string& label) {
    const SavedScenario& old_one = before_.report.scenarios[old_index];
    const SavedScenario& new_one = after_.report.scenarios[new_index];
    ScenarioDiff start{.label = label,
                       .policy = new_one.policy,
                       .edits = scenario_edits(old_one, new_one, known_paths_)};
    // This holds whether or not the design can be read back.
    start.plays_alike =
        start.edits.empty() && old_one.tricks == new_one.tricks &&
        description_of(before_.report, old_one) == description_of(after_.report, new_one);
    // The points of a sweep have the same edits, so unless they are played one will do.
    const bool needs_setups =
        may_play_ ||
        looked_at_.insert(new_one.id + new_one.policy + new_one.variant.value_or("")).second;
    auto old_setup = needs_setups ? before_.setup_of(old_index) : std::nullopt;
    auto new_setup = needs_setups ? after_.setup_of(new_index) : std::nullopt;
    start.is_playable = may_play_ && old_setup && new_setup;

    const auto add = [&](ScenarioDiff of_player) -> ScenarioComparison& {
      const bool is_added_player = of_player.stake.has_value();
      ScenarioComparison& added = comparisons_.emplace_back(std::move(of_player), diff_.options);
      if (after_.is_report()) {
        added.set_figures({&old_one, before_.report.runs, before_.report.seed},
                          {&new_one, after_.report.runs, after_.report.seed}, !is_added_player);
      }
      return added;
    };
    ScenarioComparison& own = add(std::move(start));
    if (!old_setup || !new_setup) return;
    new_setup = in_order_of(*old_setup->design, *std::move(new_setup));
    if (may_play_) own.set_setups(*old_setup, *new_setup);
    if (own.result().plays_alike) return;

    AffectedPlayers affected = affected_players(*old_setup, *new_setup);
    // `run` adds `plain` only to show what the tricks are worth.
    const bool is_baseline = new_one.id == "plain" && after_.report.scenarios.front().id != "plain";
    if (is_baseline) return;
    const bool adds_players = adds_players_ && may_play_;
    if (new_setup->design->upgrade_count == 0) {  // there are no hands to reroll
      std::erase_if(affected.unfelt, [](const auto& edit) { return edit.stake == Stake::rerolls; });
    }
    note_unfelt(new_one, label, affected.unfelt, adds_players);
    if (!adds_players) return;
    for (const AffectedPlayer& player : affected.others) {
      for (Setup* setup : {&*old_setup, &*new_setup}) {
        setup->policy = policy_named(*setup->design, player.policy);
      }
      add({label + ", " + player.policy, player.policy, player.stake})
          .set_setups(*old_setup, *new_setup);
    }
  }

  /// Keeps the edits that every player of a scenario so far has failed to feel.
  void note_unfelt(const SavedScenario& scenario, const std::string& label,
                   const std::vector<UnfeltEdit>& unfelt, bool adds_players) {
    const auto [place, is_first] = unfelt_.try_emplace(choices_but_policy(scenario));
    std::vector<BlindSpot>& spots = place->second;
    for (const UnfeltEdit& edit : unfelt) {
      if (is_first && (!adds_players || edit.felt_by.empty())) {
        spots.push_back({label, scenario.policy, edit});
      }
    }
    std::erase_if(spots, [&](const BlindSpot& spot) {
      return std::ranges::count(unfelt, spot.edit.path, &UnfeltEdit::path) == 0;
    });
  }

  void list_blind_spots() {
    std::set<std::string> paths;
    for (const auto& of_scenario : unfelt_) {
      for (const BlindSpot& spot : of_scenario.second) {
        if (paths.insert(spot.edit.path).second) diff_.blind_spots.push_back(spot);
      }
    }
  }

  const DiffInput& before_;
  const DiffInput& after_;
  Diff& diff_;
  bool may_play_ = true;
  bool adds_players_;
  std::set<std::string> known_paths_;  ///< of the edits to the design itself
  std::set<std::string> looked_at_;
  std::map<std::string, std::vector<BlindSpot>> unfelt_;  ///< by `choices_but_policy`
  std::vector<ScenarioComparison> comparisons_;
};

}  // namespace

std::vector<ScenarioComparison> line_up(const DiffInput& before, const DiffInput& after,
                                        Diff& diff) {
  return Lineup(before, after, diff).build();
}

}  // namespace perksim
