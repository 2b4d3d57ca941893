#include "cli/views/run/advice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include <fmt/core.h>

#include "cli/app/arguments.hpp"
#include "cli/views/common/design_text.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/rankings.hpp"
#include "cli/views/common/stated_odds.hpp"
#include "cli/views/common/used_rules.hpp"
#include "cli/views/run/dropped_choices.hpp"
#include "cli/views/run/level_charts.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/lint/codes.hpp"

namespace perksim::cli {
namespace {

struct Concern {
  double weight = 0;  ///< if several scenarios have one concern, the heaviest is shown
  std::string text;
  std::string command;
};

using MaybeConcern = std::optional<Concern>;

std::string replay_line(const RunResults& run, const MeasuredScenario& played, const MetricId& id) {
  const Metric* metric = played.find(id);
  const std::uint64_t number = metric != nullptr ? metric->run.value_or(1) : 1;
  return run.scenario_command("replay", played, {"--run", std::to_string(number)});
}

MaybeConcern dead_offers(const RunResults& run, const MeasuredScenario& played) {
  const double rate = played.value(metrics::dead_offer_rate);
  if (rate == 0) return {};
  return Concern{
      rate,
      fmt::format("{} of offers hold a card that would do nothing, since no-dead-picks is off.",
                  played.roughly(metrics::dead_offer_rate)),
      replay_line(run, played, metrics::dead_offer_rate)};
}

/// The rules besides a small pool that can leave a hand short, as sentences to append.
std::string other_causes_of_short_hands(const Design& design) {
  std::string text;
  if (uses_recipe(design)) {
    text += R"( A place of "hand" with no candidate is left out, unless it lists "any" last.)";
  }
  if (uses_once(design)) text += R"( With "once", a card that is not picked is used up too.)";
  return text;
}

MaybeConcern drained_pool(const RunResults& run, const MeasuredScenario& played) {
  constexpr double often = 0.05;
  if (const double rate = played.value(metrics::empty_rate); rate > 0) {
    return Concern{
        1 + rate,
        fmt::format("{} of levels have nothing to offer. Add upgrades, ranks or a fallback.{}",
                    played.roughly(metrics::empty_rate),
                    other_causes_of_short_hands(played.design())),
        replay_line(run, played, metrics::empty_rate)};
  }
  const double rate = played.value(metrics::short_offer_rate);
  if (rate < often) return {};
  return Concern{
      rate,
      fmt::format("The pool cannot fill {} of hands. Add upgrades{}.{}",
                  played.roughly(metrics::short_offer_rate),
                  played.design().slots.empty() ? " or ranks" : ", ranks or room in the slots",
                  other_causes_of_short_hands(played.design())),
      replay_line(run, played, metrics::short_offer_rate)};
}

MaybeConcern dropped_choices(const RunResults& run, const MeasuredScenario& played) {
  const auto found =
      find_dropped_choices(played.scenario().setup, run.report().seed, run.report().runs);
  if (!found) return {};
  return Concern{
      static_cast<double>(found->dropped) / static_cast<double>(found->choices),
      fmt::format("In the first {}, {} of the {} from {} had nothing to offer. No figure above "
                  "counts them, as their levels had another hand. Give that source more upgrades "
                  "or a fallback.",
                  found->runs == 1 ? "run" : count_of(found->runs, "run"),
                  with_commas(found->dropped), count_of(found->choices, "choice"),
                  in_quotes(played.design().sources[found->source].id)),
      run.scenario_command("replay", played, {"--run", std::to_string(found->first_run)})};
}

MaybeConcern worst_drought(const RunResults& run, const MeasuredScenario& played) {
  const MetricId worst = as_lived(played.measured(), metrics::rare_streak_max);
  const double length = played.value(worst);
  if (length == 0) return {};
  const Design& design = played.design();
  const std::optional<int> guarantee = rare_guarantee(played.scenario().setup);
  const char* cap = guarantee ? "" : ", and no guarantee caps it";
  if (longer_gap(played.measured(), metrics::rare_streak_max) != nullptr) {
    cap = guarantee && length >= *guarantee
              ? ": the guarantee cannot help a choice that has none to show"
              : ", counting those that had none to show";
  }
  return Concern{
      length,
      fmt::format("The worst {} was {} with no {}{}.", is_gap(worst) ? "wait" : "drought",
                  count_of(static_cast<std::uint64_t>(length), "choice"), rare_card(design), cap),
      replay_line(run, played, worst)};
}

MaybeConcern unseen_upgrades(const RunResults& run, const MeasuredScenario& played) {
  constexpr double seldom = 0.05;
  std::size_t count = 0;
  const Entry* rarest = nullptr;
  const Metric* least = nullptr;
  for (const auto& entry : played.design().entries) {
    const Metric* seen =
        entry.is_drawn() ? played.find({metrics::upgrade_seen_rate, entry.id}) : nullptr;
    // The interval keeps a handful of runs from raising the alarm.
    if (seen == nullptr || seen->value >= seldom || seen->high >= 2 * seldom) continue;
    ++count;
    if (least == nullptr || seen->value < least->value) {
      least = seen;
      rarest = &entry;
    }
  }
  if (least == nullptr) return {};
  std::string text = least->value == 0 ? fmt::format("{} was never seen", in_quotes(rarest->id))
                                       : fmt::format("{} is seen in only {} of runs",
                                                     in_quotes(rarest->id), show_roughly(*least));
  if (count > 1) {
    text += fmt::format(", and {} in under {}", count_of(count - 1, "other upgrade"),
                        show_odds(seldom));
  }
  std::vector<std::string> why;
  add_option(why, "--why", rarest->id);
  return Concern{1 - least->value, text + ".", run.design_command("odds", played, why)};
}

MaybeConcern repeating_hands(const RunResults& run, const MeasuredScenario& played) {
  const double rate = played.value(metrics::repeat_card_rate);
  if (rate < 0.5) return {};
  return Concern{rate,
                 fmt::format("Hands mostly repeat: {} of cards were in the offer before too.",
                             played.roughly(metrics::repeat_card_rate)),
                 replay_line(run, played, metrics::repeat_card_rate)};
}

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
  Concern concern{rate,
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

/// The rerolls besides `starting_rerolls`, as words to append.
std::string further_rerolls(const Design& design) {
  std::vector<std::string> kinds;
  if (uses_free_rerolls(design)) kinds.emplace_back("the free ones");
  if (uses_changes_to(design, {RuleChange::Rule::rerolls})) kinds.emplace_back("those paid out");
  return kinds.empty() ? "" : ", besides " + join_with_and(kinds);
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
  return Concern{used,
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
    return Concern{unspent,
                   fmt::format("A run ends with {} points unspent: the tree has too little to buy, "
                               "or the points that entries pay come too late.",
                               played.roughly(metrics::unspent_points_per_run)),
                   replay_line(run, played, metrics::unspent_points_per_run)};
  }
  return Concern{
      unspent,
      fmt::format("A run ends with {} of its {} points unspent: the tree has too little to buy.",
                  played.roughly(metrics::unspent_points_per_run), show_number(earned)),
      replay_line(run, played, metrics::unspent_points_per_run)};
}

MaybeConcern untried_builds(const RunResults& run, const MeasuredScenario& played) {
  const auto builds = ranked_builds(played);
  const bool someone_aims = std::ranges::any_of(run.all(), [](const MeasuredScenario* other) {
    return other->scenario().setup.policy.kind == Policy::Kind::build;
  });
  if (builds.empty() || someone_aims) return {};
  const Ranked<Build> hardest = std::ranges::min(builds, {}, &Ranked<Build>::value);
  if (hardest.metric == nullptr || hardest.value() == 1) return {};
  const std::string& id = hardest.item->id;
  return Concern{
      1 - hardest.value(),
      fmt::format(
          "{} comes together {} in {} of runs. Compare a player who aims for it:", in_quotes(id),
          played.scenario().setup.policy.kind == Policy::Kind::taste
              ? "for " + the_player(played.scenario().policy())
              : "by chance",
          show_roughly(*hardest.metric)),
      run.scenario_command(
          "run", played,
          {"--policy", played.scenario().policy() + "," + policy_name(Policy::Kind::build, id)})};
}

/// This is no fault of the design, but it shows most clearly what the tricks are good for.
std::optional<List::Item> cost_of_plain(const RunResults& run) {
  const auto plain = std::ranges::find(
      run.all(), "plain", [](const MeasuredScenario* played) { return played->scenario().id; });
  if (plain == run.all().end() || run.primary().value(metrics::dead_offer_rate) > 0 ||
      (*plain)->value(metrics::dead_offer_rate) == 0)
    return {};
  return List::Item{fmt::format("Without the tricks, {} of offers would hold a card that does "
                                "nothing. With them none does.",
                                (*plain)->roughly(metrics::dead_offer_rate)),
                    replay_line(run, **plain, metrics::dead_offer_rate)};
}

/// The most serious first.
constexpr std::array concern_finders{
    drained_pool,    dropped_choices, dead_offers,    repeating_hands, common_rares,
    unseen_upgrades, endless_rerolls, unspent_points, worst_drought,   untried_builds};

List advice_list(const RunResults& run) {
  constexpr std::uint64_t enough_runs = 100;
  List list;
  if (run.report().runs < enough_runs) {
    list.items.push_back(
        {fmt::format("With {}, these figures are mostly luck.", count_of(run.report().runs, "run")),
         run.scenario_command("run", run.primary(), {"--runs", "10000"})});
  }
  for (const auto find_concern : concern_finders) {
    MaybeConcern worst;
    for (const MeasuredScenario* played : run.baselines()) {
      MaybeConcern concern = find_concern(run, *played);
      if (!concern || (worst && concern->weight <= worst->weight)) continue;
      if (run.baselines().size() > 1) concern->text.insert(0, run.baseline_label(*played) + ": ");
      worst = std::move(concern);
    }
    if (worst) list.items.push_back({worst->text, worst->command});
  }
  const std::span<const Finding> findings = run.options().findings;
  const auto inversion = std::ranges::find(findings, &codes::rarity_inversion, &Finding::code);
  if (inversion != findings.end()) {
    list.items.push_back(
        {inversion->message + ".", run.design_command("lint", run.primary()) + " --notes"});
  }
  if (const auto cost = cost_of_plain(run)) list.items.push_back(*cost);
  return list;
}

}  // namespace

void add_advice(Page& page, const RunResults& run) {
  List list = advice_list(run);
  if (list.items.empty()) return;
  const std::string title = "Worth a look";
  page.section({title, title, {}, Section::Placement::top});
  page.heading(title);
  page.add(std::move(list));
}

}  // namespace perksim::cli
