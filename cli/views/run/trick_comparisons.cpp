#include "cli/views/run/trick_comparisons.hpp"

#include <algorithm>
#include <array>

#include "cli/views/common/droughts.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/run/ineffective_tricks.hpp"
#include "cli/views/run/sample_hands.hpp"
#include "sim/study/target_search.hpp"

namespace perksim::cli {
namespace {

/// The metrics and the kind of hand that show what a trick does.
struct TrickEvidence {
  std::array<const MetricDefinition*, 2> measures;
  ChoiceScore score;
  bool shows_when_on;  ///< rather than when it is off
};

/// In the order of `all_tricks`.
constexpr std::array<TrickEvidence, all_tricks.size()> trick_evidence{{
    {{&metrics::duplicate_offer_rate, &metrics::repeat_card_rate}, duplicates_shown, false},
    {{&metrics::rare_offer_rate, &metrics::rare_streak_mean}, rares_shown, false},
    {{&metrics::synergy_card_rate, &metrics::synergy_pick_rate}, synergies_shown, true},
    {{&metrics::synergy_pick_rate, &metrics::value_per_run}, reroll_or_banish_shown, true},
    {{&metrics::dead_offer_rate, &metrics::dead_pick_rate}, dead_cards_shown, false},
}};

int nothing_shown(const Design& /*design*/, const SampleChoice& /*choice*/) { return 0; }

int waste_shown(const Design& design, const SampleChoice& choice) {
  return dead_cards_shown(design, choice) > 0 ? 2 : std::min(duplicates_shown(design, choice), 1);
}

constexpr TrickEvidence evidence_of_all{
    {&metrics::dead_offer_rate, &metrics::duplicate_offer_rate}, waste_shown, false};

/// The scenario with a trick on, then the one with it off.
using OnAndOff = std::array<const MeasuredScenario*, 2>;

/// Two scenarios that differ in this trick alone: if possible, one of them is the primary.
std::optional<OnAndOff> scenarios_switching(const RunResults& run, const Trick& trick) {
  ScenarioList starts{&run.primary()};
  starts.insert(starts.end(), run.all().begin(), run.all().end());
  for (const MeasuredScenario* start : starts) {
    Tricks tricks = start->scenario().setup.tricks;
    tricks.*trick.is_on = true;
    const MeasuredScenario* on = run.with_tricks(tricks);
    tricks.*trick.is_on = false;
    const MeasuredScenario* off = run.with_tricks(tricks);
    if (on != nullptr && off != nullptr) return OnAndOff{on, off};
  }
  return {};
}

/// The evidence's metrics, with `rare_gap` for `rare_streak` if they differ on either side.
std::vector<MetricId> measures_of(const OnAndOff& pair, const TrickEvidence& evidence) {
  std::vector<MetricId> ids;
  for (const MetricDefinition* id : evidence.measures) {
    ids.push_back(as_lived(pair[0]->measured(), as_lived(pair[1]->measured(), *id)));
  }
  return ids;
}

/// The first metric that differs by more than luck explains; null if none does.
const Metric* moved_metric(const OnAndOff& pair, const TrickEvidence& evidence) {
  for (const MetricId& id : measures_of(pair, evidence)) {
    const Metric* on = pair[0]->find(id);
    const Metric* off = pair[1]->find(id);
    if (on != nullptr && off != nullptr && differ(*on, *off)) return on;
  }
  return nullptr;
}

Text trick_conclusion(const OnAndOff& pair, const TrickEvidence& evidence) {
  const Metric* moved = moved_metric(pair, evidence);
  if (moved == nullptr) return "Neither figure moves by more than luck explains.";
  return sentence(metric_subject(moved->id) + " is " + strong(pair[0]->show(moved->id)) +
                  " when on and " + strong(pair[1]->show(moved->id)) + " when off");
}

std::vector<Gauge> side_gauges(const OnAndOff& pair, const MeasuredScenario& played,
                               const TrickEvidence& evidence, Colour colour) {
  std::vector<Gauge> gauges;
  for (const MetricId& id : measures_of(pair, evidence)) {
    const Metric* metric = played.find(id);
    if (metric == nullptr) continue;
    const double full =
        metric->kind() == MetricKind::rate ? 1 : std::max(pair[0]->value(id), pair[1]->value(id));
    gauges.push_back(gauge_of(metric_title(id), metric, played.source(), full, colour));
  }
  return gauges;
}

std::string replay_of(const RunResults& run, const MeasuredScenario& played,
                      const SampleChoice& choice, Policy player) {
  if (choice.hands.empty()) return {};
  std::vector<std::string> options{"--run", std::to_string(choice.run)};
  if (player != played.scenario().setup.policy) {
    options.insert(options.begin(), {"--policy", policy_name(played.design(), player)});
  }
  return run.scenario_command("replay", played, options);
}

/// `player` is the one whose hands are shown; if the report has another, there are no gauges.
std::vector<Comparison::Side> trick_sides(const RunResults& run, const OnAndOff& pair,
                                          const TrickEvidence& evidence, Policy player) {
  std::array setups{pair[0]->scenario().setup, pair[1]->scenario().setup};
  setups[0].policy = setups[1].policy = player;
  const std::size_t more = evidence.shows_when_on ? 0 : 1;
  // Where the figures do not differ, hands that do would only show luck.
  const bool seeks_contrast =
      evidence.score == reroll_or_banish_shown || moved_metric(pair, evidence) != nullptr;
  auto choices = contrasting_choices(setups.at(more), setups.at(1 - more),
                                     seeks_contrast ? evidence.score : nothing_shown,
                                     run.report().seed, run.report().runs);
  if (more == 1) std::swap(choices[0], choices[1]);

  std::vector<Comparison::Side> sides{{{"on", {}}}, {{"off", {Colour::Kind::muted}}}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const MeasuredScenario& played = *pair.at(i);
    sides[i].rows =
        card_rows(played.design(), choices.at(i), evidence.score == reroll_or_banish_shown);
    sides[i].command = replay_of(run, played, choices.at(i), player);
    if (player != played.scenario().setup.policy) continue;
    sides[i].gauges = side_gauges(pair, played, evidence, sides[i].title.colour);
  }
  return sides;
}

Comparison trick_comparison(const RunResults& run, const OnAndOff& pair, std::size_t trick) {
  const TrickEvidence& evidence = trick_evidence.at(trick);
  const Design& design = run.primary().design();
  Comparison comparison{std::string(all_tricks.at(trick).name),
                        std::string(all_tricks.at(trick).summary),
                        trick_conclusion(pair, evidence)};
  Setup setup = pair[0]->scenario().setup;
  if (const auto reason = why_trick_is_ineffective(trick, setup)) {
    comparison.conclusion = "It cannot matter here: " + *reason + ".";
    // If only the random player makes it ineffective, another can show what the trick is for.
    setup.policy = {design.tags.empty() ? Policy::Kind::greedy : Policy::Kind::synergy};
    if (why_trick_is_ineffective(trick, setup)) return comparison;
    comparison.conclusion += " These hands are that player's.";
  }
  comparison.sides = trick_sides(run, pair, evidence, setup.policy);
  return comparison;
}

void add_sample_hands(Page& page, const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  Comparison hands{.sides = {{{"first hand", {}}}, {{"last hand", {}}}}};
  const auto choices = first_and_last_choices(primary.scenario().setup, run.report().seed);
  if (choices[0].hands.empty()) return;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    hands.sides[i].rows = card_rows(primary.design(), choices.at(i), false);
    hands.sides[i].command =
        replay_of(run, primary, choices.at(i), primary.scenario().setup.policy);
  }
  page.section({"Hands", "Sample hands",
                "Leave out " + code("--scenario") + " to see each trick on and off.",
                Section::Placement::top});
  page.add(std::move(hands));
}

}  // namespace

void add_trick_comparisons(Page& page, const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  if (primary.design().upgrade_count == 0) return;
  std::vector<Comparison> comparisons;
  if (const MeasuredScenario* plain = run.without_tricks()) {
    const OnAndOff pair{&primary, plain};
    comparisons.push_back(
        {"all together", primary.label() + " against " + plain->label(),
         trick_conclusion(pair, evidence_of_all),
         trick_sides(run, pair, evidence_of_all, primary.scenario().setup.policy)});
  }
  for (std::size_t trick = 0; trick < all_tricks.size(); ++trick) {
    if (const auto pair = scenarios_switching(run, all_tricks.at(trick))) {
      comparisons.push_back(trick_comparison(run, *pair, trick));
    }
  }
  if (comparisons.empty()) return add_sample_hands(page, run);
  page.section({"Tricks", "Each trick, on and off",
                "The hands are real, and picked to show the difference. The bars tell how often it "
                "comes up.",
                Section::Placement::top});
  for (Comparison& comparison : comparisons) page.add(std::move(comparison));
}

}  // namespace perksim::cli
