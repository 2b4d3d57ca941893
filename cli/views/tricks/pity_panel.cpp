#include "cli/views/tricks/pity_panel.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/numbers.hpp"
#include "sim/base/json_value.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// "each common card raises the odds by 1 percentage point until one shows, and ...".
std::string how_pity_works(const Setup& setup) {
  const Design& design = *setup.design;
  const Pity& pity = *design.pity;
  std::vector<std::string> parts;
  if (pity.step != 0) {
    std::vector<std::string> misses;
    misses.reserve(pity.counts.size());
    for (const RarityIndex rarity : pity.counts) misses.push_back(design.rarities[rarity].id);
    const std::string kinds = join(misses, " or ");
    const bool is_number = kinds.find_first_of("0123456789") == 0;
    const double size = std::abs(pity.step);
    parts.push_back(
        fmt::format("each {}{} {} the odds by {} percentage point{} until one shows",
                    is_number ? "card of rarity " + kinds : kinds + " card",
                    pity.after > 0 ? fmt::format(" after the first {}", pity.after) : "",
                    pity.step > 0 ? "raises" : "lowers", show_number(size), size == 1 ? "" : "s"));
  }
  if (const auto choices = rare_guarantee(setup)) {
    parts.push_back("one is guaranteed within " + count_of(*choices, "choice"));
  }
  return parts.empty() ? "the odds do not grow, and none is guaranteed" : join(parts, ", and ");
}

/// The side without pity. What counts as rare must stay, and `pity.rarity` may have moved it.
PanelSide play_without_pity(Trials& trials, const PanelSide& with) {
  Design design = with.played->design();
  const auto named_rare = std::ranges::find_if(
      design.rarities, [](const Rarity& rarity) { return fold(rarity.id) == "rare"; });
  const bool is_usual_tier = named_rare == design.rarities.end()
                                 ? design.rare_tier + 1 == design.rarities.size()
                                 : design.rarities[design.rare_tier].id == "rare";
  if (is_usual_tier) {
    design.pity.reset();
    return trials.play_edited(with, std::move(design), "pity=false");
  }
  design.pity = Pity{.step = 0};
  std::string edit = fmt::format(R"(pity={{"rarity":{},"step":0}})",
                                 to_json(design.rarities[design.rare_tier].id));
  return trials.play_edited(with, std::move(design), std::move(edit));
}

PanelSide play_with_pity(Trials& trials, const PanelSide& without) {
  Design design = without.played->design();
  design.pity = Pity{};
  return trials.play_edited(without, std::move(design), "pity=true");
}

/// Null if no hand of the choice has a rare card.
const Event* hand_with_rare(const Design& design, const SampleChoice& choice) {
  const auto hand = std::ranges::find_if(choice.hands, [&](const Event& event) {
    return std::ranges::any_of(
        event.hand, [&](const ShownCard& shown) { return design.is_rare(shown.card.rarity); });
  });
  return hand != choice.hands.end() ? &*hand : nullptr;
}

/// The longest row of choices without a rare in any run.
struct WorstDrought {
  std::size_t length = 0;
  SampleChoice last;                  ///< its last choice, if it has one
  std::optional<SampleChoice> ender;  ///< the choice after it, unless the run ended first
};

WorstDrought worst_drought_of(const PanelSide& side, const MetricId& worst, std::uint64_t seed) {
  const Metric* metric = side.played->find(worst);
  if (metric == nullptr || !metric->run) return {};
  const auto choices = choices_of_run(side.setup(), seed, *metric->run);
  WorstDrought found;
  std::size_t length = 0;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    length = hand_with_rare(side.played->design(), choices[i]) != nullptr ? 0 : length + 1;
    if (length == 0 || length < found.length || (length == found.length && found.ender)) continue;
    found = {length, choices[i]};
    if (i + 1 < choices.size()) found.ender = choices[i + 1];
  }
  return found;
}

ExampleHands still_waiting(const Design& named, const WorstDrought& drought) {
  return {drought.last.run,
          {card_row(named, drought.last.offer(), where_offered(named, drought.last), false)},
          "The unluckiest run has now gone " + strong(count_of(drought.length, "choice")) +
              fmt::format(" with no {}.", rare_card(named))};
}

/// With pity the hand that ends the worst drought, and without it the last hand of the worst one.
std::vector<ExampleHands> drought_hands(const Trials& trials, const OnAndOff& pair,
                                        const MetricId& worst) {
  const Design& named = trials.named();
  const WorstDrought with = worst_drought_of(pair[0], worst, trials.report().seed);
  const WorstDrought without = worst_drought_of(pair[1], worst, trials.report().seed);
  if (with.length == 0 || without.length == 0) return {};
  if (with.ender) {
    const Event& hand = *hand_with_rare(named, *with.ender);
    const ShownHand cards = shown_hand(hand);
    const auto rare = std::ranges::find_if(
        cards, [&](const ShownCard& shown) { return named.is_rare(shown.card.rarity); });
    if (rare != cards.end()) {
      const char* when = hand.kind == Event::Kind::offer    ? ""
                         : hand.kind == Event::Kind::reroll ? ", after a reroll"
                                                            : ", after a banish";
      const ExampleHands ended{
          with.ender->run,
          {card_row(named, hand, where_offered(named, *with.ender) + when, false)},
          "The unluckiest run is offered " + strong(named.entries[rare->card.upgrade].id) +
              " after " + strong(count_of(with.length, "choice")) +
              fmt::format(" with no {}.", rare_card(named))};
      return {ended, still_waiting(named, without)};
    }
  }
  if (look_alike(shown_hand(with.last.offer()), shown_hand(without.last.offer()))) return {};
  return {still_waiting(named, with), still_waiting(named, without)};
}

}  // namespace

Comparison::Part pity_part(Trials& trials, const PanelSide& on) {
  const Design& design = on.played->design();
  const std::string title = "What pity buys";
  Text text = fmt::format(
      "Pity is protection from bad luck: the longer no {} shows up, the better the chance of one. ",
      rare_card(design));
  if (design.rare_tier == none) {
    return {text + "This design has one rarity, so it has no use for that.", {}, title};
  }
  if (on.played->find(metrics::rare_streak_max) == nullptr) return {text, {}, title};

  const bool has_pity = design.pity.has_value();
  const OnAndOff pair = has_pity ? OnAndOff{on, play_without_pity(trials, on)}
                                 : OnAndOff{play_with_pity(trials, on), on};
  text += has_pity ? "Here " : "This design has none. With " + code("--set pity=true") + ", ";
  text += how_pity_works(pair[0].setup()) + ". ";

  const auto lived = [&](const MetricId& streak) {
    return as_lived(pair[0].played->measured(), as_lived(pair[1].played->measured(), streak));
  };
  const std::vector<MetricId> droughts{lived(metrics::rare_streak_max),
                                       lived(metrics::rare_streak_mean)};
  const MetricId& worst = droughts[0];
  const auto length = [&](const PanelSide& side) {
    return strong(count_of(static_cast<std::uint64_t>(side.played->value(worst)), "choice"));
  };
  const bool helps =
      is_moved(pair, worst) && pair[0].played->value(worst) < pair[1].played->value(worst);
  const std::string among = " in " + count_of(trials.report().runs, "run");
  if (helps) {
    text += (has_pity ? "That cuts the worst drought" : "That would cut the worst drought") +
            among + " from " + length(pair[1]) + " to " + length(pair[0]) + ".";
  } else {
    text += "That does little for the worst drought" + among + ": " + length(pair[0]) +
            " with pity and " + length(pair[1]) + " without.";
    if (is_gap(worst)) text += " Pity cannot help a choice that has no rare card to show.";
  }
  return {std::move(text),
          trials.sides(pair,
                       {"with pity", has_pity || on.setup().tricks != trials.named().tricks
                                         ? "without pity"
                                         : "without pity, as designed"},
                       droughts,
                       helps ? drought_hands(trials, pair, worst) : std::vector<ExampleHands>()),
          title};
}

}  // namespace perksim::cli
