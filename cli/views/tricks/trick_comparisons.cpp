#include "cli/views/tricks/trick_comparisons.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "cli/views/tricks/hand_contrast.hpp"
#include "cli/views/tricks/obstacles.hpp"
#include "cli/views/tricks/pity_panel.hpp"
#include "cli/views/tricks/reroll_panel.hpp"

namespace perksim::cli {
namespace {

/// In the order of `all_tricks`, for a reader who has not met them.
constexpr std::array<std::string_view, all_tricks.size()> trick_subtitles{
    "the cards of a hand all differ, and the player may skip it",
    "cards are drawn by their odds, and pity shortens the wait for a rare one",
    "cards that go with what the player owns come up more often",
    "the player can swap a hand for a new one, or throw a card out of the pool",
    "a card that would do nothing is never offered"};

/// What a trick may do to the cards, and to other figures.
struct TrickEvidence {
  std::vector<CardTrait> traits;  ///< the first that differs between the sides is shown
  std::vector<MetricId> others;   ///< for more gauges
};

TrickEvidence evidence_of(const Trick& trick, const Design& named, const OnAndOff& pair) {
  if (trick.is_on == &Tricks::pick_three) {
    if (pair[0].played->value(metrics::skips_per_run) == 0) return {{duplicate_trait(named)}};
    return {{duplicate_trait(named)}, {metrics::skips_per_run}};
  }
  if (trick.is_on == &Tricks::no_dead_picks)
    return {{dead_trait(named)}, {metrics::dead_pick_rate}};
  TrickEvidence evidence;
  if (trick.is_on == &Tricks::synergy) {
    evidence = {{synergy_trait()}, {metrics::synergy_pick_rate}};
    if (named.tags.empty()) evidence = {};
    if (named.owned_chance > 0) evidence.traits.push_back(owned_trait());
    evidence.traits.push_back(dead_trait(named));  // a combo that does not wait for its parts
    return evidence;
  }
  if (named.rare_tier != none) evidence.traits.push_back(rare_trait(named));
  if (auto upgrade = most_moved_upgrade(named, pair))
    evidence.traits.push_back(std::move(*upgrade));
  return evidence;
}

Comparison::Part contrast_part(const Trials& trials, const OnAndOff& pair,
                               const TrickEvidence& evidence) {
  const auto trait = std::ranges::find_if(
      evidence.traits, [&](const CardTrait& one) { return is_moved(pair, one); });
  std::vector<MetricId> gauges = evidence.others;
  const bool shows_in_hands = trait != evidence.traits.end();
  if (!evidence.traits.empty()) {
    const MetricId& lead = (shows_in_hands ? *trait : evidence.traits.front()).metric;
    std::erase(gauges, lead);
    gauges.insert(gauges.begin(), lead);
  }
  std::vector<ExampleHands> hands;
  Text text = "It makes no difference here beyond what luck explains.";
  if (shows_in_hands) {
    text = trials.figures_sentence(pair, trait->metric);
    hands = contrasting_hands(trials, pair, *trait);
    if (hands.empty()) text += " The first few runs have no two hands at one level that show it.";
  } else if (const auto moved = std::ranges::find_if(
                 gauges, [&](const MetricId& id) { return is_moved(pair, id); });
             moved != gauges.end()) {
    text = trials.figures_sentence(pair, *moved);
  } else if (evidence.traits.size() == 1 && evidence.traits[0].is_fault &&
             pair[1].played->value(gauges[0]) == 0) {
    text = "It makes no difference here: even with it off, no hand had such a card.";
  }
  if (gauges.empty()) return {std::move(text)};
  return {std::move(text), trials.sides(pair, trials.on_and_off(pair), gauges, std::move(hands))};
}

/// Two of the report's scenarios that differ in this trick alone. One is the primary if possible.
std::optional<OnAndOff> scenarios_switching(const Trials& trials, const Trick& trick) {
  ScenarioList starts{trials.report().primary};
  starts.insert(starts.end(), trials.report().all.begin(), trials.report().all.end());
  for (const MeasuredScenario* start : starts) {
    Tricks tricks = start->scenario().setup.tricks;
    tricks.*trick.is_on = true;
    const MeasuredScenario* on = trials.with_tricks(tricks);
    tricks.*trick.is_on = false;
    const MeasuredScenario* off = trials.with_tricks(tricks);
    if (on != nullptr && off != nullptr) return OnAndOff{{{on}, {off}}};
  }
  return {};
}

/// Whether a scenario turns the trick off although the design has it off anyway.
bool is_off_twice(const PlayedScenarios& report, const Trick& trick) {
  const Setup& setup = report.primary->scenario().setup;
  const std::string id = fmt::format("without:{}", trick.name);
  return setup.tricks == setup.design->tricks && !(setup.tricks.*trick.is_on) &&
         std::ranges::any_of(report.all, [&](const MeasuredScenario* played) {
           return played->scenario().id == id;
         });
}

std::string edit_to_turn_on(const Trick& trick) {
  return fmt::format("tricks.{}=true", trick.name);
}

OnAndOff play_turned_on(Trials& trials, const Trick& trick) {
  const PanelSide off{trials.report().primary};
  Design design = off.played->design();
  design.tricks.*trick.is_on = true;
  if (const MeasuredScenario* on = trials.with_tricks(design.tricks)) return {{{on}, off}};
  return {trials.play_edited(off, std::move(design), edit_to_turn_on(trick)), off};
}

std::optional<Comparison> trick_comparison(Trials& trials, std::size_t index) {
  const Trick& trick = all_tricks.at(index);
  const auto pair = is_off_twice(trials.report(), trick) ? play_turned_on(trials, trick)
                                                         : scenarios_switching(trials, trick);
  if (!pair) return {};
  Comparison comparison{std::string(trick.name), std::string(trick_subtitles.at(index))};
  if (trick.is_on == &Tricks::reroll_banish) {
    comparison.parts = {reroll_part(trials, *pair)};
  } else if (const auto reason = why_trick_is_ineffective(index, pair->at(0).setup())) {
    comparison.parts.push_back({"It cannot matter here: " + *reason + "."});
  } else {
    comparison.parts = {contrast_part(trials, *pair, evidence_of(trick, trials.named(), *pair))};
  }
  if (trick.is_on == &Tricks::rarity_weights) {
    if (Comparison::Part& odds = comparison.parts.front(); !odds.sides.empty()) {
      odds.conclusion = "With it off, every upgrade is as likely as any other. " + odds.conclusion;
    }
    comparison.parts.push_back(pity_part(trials, pair->at(0)));
  }
  Comparison::Part& first = comparison.parts.front();
  if (!(trials.named().tricks.*trick.is_on)) {
    first.conclusion = strong("The design has this trick off. ") + first.conclusion;
    if (!first.sides.empty()) {
      first.conclusion += " To turn it on, add " + code("--set " + edit_to_turn_on(trick)) + ".";
    }
  }
  return comparison;
}

Comparison all_together(const Trials& trials, const MeasuredScenario& plain) {
  const MeasuredScenario& primary = *trials.report().primary;
  const Design& named = trials.named();
  const OnAndOff pair{{{&primary}, {&plain}}};
  const TrickEvidence evidence{
      {dead_trait(named), duplicate_trait(named), rare_trait(named), synergy_trait()},
      {metrics::dead_offer_rate, metrics::duplicate_offer_rate}};
  const bool is_as_designed = primary.scenario().setup.tricks == named.tricks;
  return {"all together",
          (is_as_designed ? "the design's tricks" : primary.label()) + " against none at all",
          {contrast_part(trials, pair, evidence)}};
}

void add_sample_hands(Page& page, const Trials& trials) {
  const PanelSide primary{trials.report().primary};
  const auto choices = choices_of_run(primary.setup(), trials.report().seed, 1);
  if (choices.empty()) return;
  const auto side = [&](const char* title, const SampleChoice& choice) {
    return Comparison::Side{.title = {title, {}},
                            .rows = {card_row(trials.named(), choice.offer(),
                                              where_offered(trials.named(), choice), false)},
                            .command = trials.replay_command(primary, choice.run)};
  };
  Comparison::Part hands{.sides = {side("first hand", choices.front())}};
  if (choices.size() > 1) hands.sides.push_back(side("last hand", choices.back()));
  page.section({"Hands", "Sample hands",
                "Leave out " + code("--scenario") + " to see each trick on and off.",
                Section::Placement::top});
  page.add(Comparison{.parts = {std::move(hands)}});
}

}  // namespace

void add_trick_comparisons(Page& page, PlayedScenarios played) {
  if (played.primary->design().upgrade_count == 0) return;
  Trials trials(std::move(played));
  std::vector<Comparison> comparisons;
  const MeasuredScenario* plain = trials.with_tricks(Tricks::all_off());
  if (plain != nullptr && plain != trials.report().primary) {
    comparisons.push_back(all_together(trials, *plain));
  }
  for (std::size_t trick = 0; trick < all_tricks.size(); ++trick) {
    if (auto comparison = trick_comparison(trials, trick)) {
      comparisons.push_back(std::move(*comparison));
    }
  }
  if (comparisons.empty()) return add_sample_hands(page, trials);
  page.section({"Tricks", "Each trick, on and off",
                "A trick is a rule that makes random offers feel fair. The hands come from the "
                "simulated runs, and show what it does. The bars count all the runs.",
                Section::Placement::top});
  for (Comparison& comparison : comparisons) page.add(std::move(comparison));
}

}  // namespace perksim::cli
