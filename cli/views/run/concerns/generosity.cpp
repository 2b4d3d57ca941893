#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/rules/stated_odds.hpp"
#include "cli/views/run/concerns.hpp"
#include "cli/views/run/level_charts.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/used_rules.hpp"

namespace perksim::cli {
namespace {

/// The stated share of the rarities that may run out, and so pass their odds on to the others.
double share_that_may_run_out(const Design& design, const std::vector<double>& stated) {
  std::vector<std::vector<Rank>> limits(design.rare_tier);
  for (const auto& entry : design.entries) {
    const bool is_sure = entry.is_drawn() && entry.requirement.is_empty() && entry.slot == none &&
                         entry.until_level == no_limit;
    for (const RarityIndex rarity : entry.rarities) {
      if (is_sure && !design.is_rare(rarity)) limits[rarity].push_back(entry.max_rank);
    }
  }
  using enum RuleChange::Rule;
  const bool any_may_go = uses_once(design) || uses_replaces(design) ||
                          uses_changes_to(design, {offer_size, source_offer_size, upgrade_weight});
  const std::int64_t picks = most_picks(design);
  double share = 0;
  for (RarityIndex rarity{0}; rarity < limits.size(); ++rarity) {
    const auto& ranks = limits[rarity];
    const bool lasts = !any_may_go && std::ssize(ranks) >= design.offer_size &&
                       std::accumulate(ranks.begin(), ranks.end(), std::int64_t{0}) >= picks;
    if (!lasts) share += stated[rarity];
  }
  return share;
}

/// The rerolls besides `starting_rerolls`, as words to append.
std::string further_rerolls(const Design& design) {
  std::vector<std::string> kinds;
  if (uses_free_rerolls(design)) kinds.emplace_back("the free ones");
  if (uses_changes_to(design, {RuleChange::Rule::rerolls})) kinds.emplace_back("those paid out");
  return kinds.empty() ? "" : ", besides " + join_with_and(kinds);
}

}  // namespace

MaybeConcern common_rares(const RunResults& run, const MeasuredScenario& played) {
  constexpr double too_often = 0.4;
  const double rate = played.value(metrics::rare_offer_rate);
  if (rate < too_often) return {};
  const Design& design = played.design();
  const auto stated = stated_shares_of_run(design);
  double stated_share = 0;
  double share = 0;
  for (RarityIndex rarity = design.rare_tier; rarity < stated.size(); ++rarity) {
    stated_share += stated[rarity];
    share += played.value({metrics::rarity_share, design.rarities[rarity].id});
  }
  const LevelMetric by_level{metrics::rare_offer_rate, metrics::level_rare_offer_rate};
  Concern concern{Concern::Gravity::balance, rate,
                  fmt::format("Rares are not rare: {} of offers hold at least one {}.",
                              played.roughly(metrics::rare_offer_rate), rare_card(design)),
                  run.scenario_command("run", played, {"--metric", by_level.glob()})};
  if (!played.scenario().setup.tricks.rarity_weights) {
    concern.text += " With rarity-weights off, they are as likely as any card.";
  } else if (auto causes = rules_beyond_stated_odds(design); !causes.empty()) {
    if (design.pity) causes.emplace_back("pity");
    concern.text += fmt::format(
        " They are {} of cards. The stated odds give {}, and take no account of {}, nor of cards "
        "running out.",
        show_percent(share, 0), show_odds(stated_share), join(causes, ", nor of "));
  } else if (share <= 2 * stated_share) {
    concern.text += " Their stated odds supply most of them.";
  } else if (design.pity &&
             share * (1 - share_that_may_run_out(design, stated)) > 2 * stated_share) {
    concern.text +=
        fmt::format(" Pity supplies most of them: the odds alone give {} of cards, not {}.",
                    show_odds(stated_share), show_percent(share, 0));
  } else {
    concern.text += fmt::format(
        " The odds alone give {} of cards, not {}; the rest comes from {}more common cards running "
        "out.",
        show_odds(stated_share), show_percent(share, 0), design.pity ? "pity or from " : "");
  }
  if (design.pity && share > 2 * stated_share && played.scenario().setup.tricks.rarity_weights) {
    concern.command = run.scenario_command("run", played, {"--set", "pity=false"});
  }
  return concern;
}

MaybeConcern long_droughts(const RunResults& run, const MeasuredScenario& played) {
  constexpr int long_wait = 10;
  const MetricId worst = as_lived(played.measured(), metrics::rare_streak_max);
  const double length = played.value(worst);
  // The worst run grows with the number of runs, so it is the percentile that decides.
  const double unlucky = played.value(as_lived(played.measured(), metrics::rare_streak_p99));
  const std::optional<int> guarantee = rare_guarantee(played.scenario().setup);
  if (unlucky == 0 || unlucky < guarantee.value_or(long_wait)) return {};

  const bool has_gap = longer_gap(played.measured(), metrics::rare_streak_max) != nullptr;
  const char* cap =
      has_gap ? ", counting those that had none to show" : ", and no guarantee caps it";
  if (guarantee) {
    cap = has_gap ? ": the guarantee cannot help a choice that has none to show"
                  : ": the guarantee does not count every choice";
  }
  const Design& design = played.design();
  const MetricId usual = as_lived(played.measured(), metrics::rare_streak_mean);
  return Concern{Concern::Gravity::balance,
                 played.value(usual) / static_cast<double>(most_choices(design)),
                 fmt::format("The worst {} was {} with no {}{}. 1 run in 100 waits {} or more.",
                             is_gap(worst) ? "wait" : "drought",
                             count_of(static_cast<std::uint64_t>(length), "choice"),
                             rare_card(design), cap, unlucky),
                 replay_line(run, played, worst)};
}

MaybeConcern endless_rerolls(const RunResults& run, const MeasuredScenario& played) {
  const Design& design = played.design();
  const Setup& setup = played.scenario().setup;
  if (design.upgrade_count == 0 || !setup.tricks.reroll_banish) return {};
  const double used =
      played.value(metrics::rerolls_per_run) + played.value(metrics::banishes_per_run);
  const bool has_one_choice = has_one_choice_a_level(design);
  const double choices =
      has_one_choice ? design.levels
                     : std::round(static_cast<double>(played.measured().count(Quantity::offers)) /
                                  static_cast<double>(run.report().runs));
  if (choices == 0) return {};
  const bool gets_its_way = setup.policy.kind == Policy::Kind::synergy && used >= choices / 5 &&
                            played.value(metrics::synergy_pick_rate) >= 0.9;
  const bool one_a_choice = design.starting_rerolls >= std::max(choices, 5.0);
  if (!gets_its_way && !one_a_choice) return {};
  std::vector<std::string> options{"--scenario", "designed,without:reroll-banish"};
  if (setup.policy.kind == Policy::Kind::random) {
    options.insert(options.end(), {"--policy", design.tags.empty() ? "greedy" : "synergy"});
  }
  return Concern{Concern::Gravity::balance, std::min(used / choices, 1.0),
                 fmt::format("With {} in {}{}, a player nearly always gets the card they want.",
                             count_of(design.starting_rerolls, "reroll"),
                             count_of(static_cast<std::uint64_t>(choices),
                                      has_one_choice ? "level" : "choice"),
                             further_rerolls(design)),
                 run.scenario_command("run", played, options)};
}

MaybeConcern unspent_points(const RunResults& run, const MeasuredScenario& played) {
  const double earned =
      static_cast<double>(played.design().points_per_level) * played.design().levels;
  const double unspent = played.value(metrics::unspent_points_per_run);
  if (unspent < 2 || unspent < earned / 4) return {};
  if (most_paid_out(played.design(), RuleChange::Rule::points) > 0) {
    return Concern{Concern::Gravity::balance, unspent / std::max(earned, unspent),
                   fmt::format("A run ends with {} points unspent: the tree has too little to buy, "
                               "or the points that entries pay come too late.",
                               played.roughly(metrics::unspent_points_per_run)),
                   replay_line(run, played, metrics::unspent_points_per_run)};
  }
  return Concern{
      Concern::Gravity::balance, unspent / std::max(earned, unspent),
      fmt::format("A run ends with {} of its {} points unspent: the tree has too little to buy.",
                  played.roughly(metrics::unspent_points_per_run), show_number(earned)),
      replay_line(run, played, metrics::unspent_points_per_run)};
}

MaybeConcern elusive_build(const RunResults& run, const MeasuredScenario& played) {
  constexpr double seldom = 0.25;
  const Policy policy = played.scenario().setup.policy;
  if (policy.kind != Policy::Kind::build) return {};
  const std::string& id = played.design().builds[policy.build].id;
  const Metric* done = played.find({metrics::build_done_rate, id});
  if (done == nullptr || done->high >= seldom) return {};
  const std::string how_often = done->value == 0
                                    ? "never comes together"
                                    : "comes together in only " + show_roughly(*done) + " of runs";
  return Concern{
      Concern::Gravity::balance, 1 - done->value,
      fmt::format("{} {}, even for a player who aims for it.", in_quotes(id), how_often),
      run.scenario_command("run", played,
                           {"--metric", MetricId(metrics::build_missing, "*", "*").name()})};
}

}  // namespace perksim::cli
