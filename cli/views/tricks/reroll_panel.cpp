#include "cli/views/tricks/reroll_panel.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "cli/views/common/phrases.hpp"
#include "cli/views/labels/glossary.hpp"
#include "cli/views/tricks/obstacles.hpp"
#include "sim/base/text.hpp"
#include "sim/design/appeal.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t reroll_trick = 3;
static_assert(all_tricks[reroll_trick].is_on == &Tricks::reroll_banish);

/// One choice with the trick on, then with it off.
using SecondChance = std::array<SampleChoice, 2>;

bool is_same_card(const ShownCard& one, const ShownCard& other) {
  return one.card.upgrade == other.card.upgrade && one.card.rarity == other.card.rarity &&
         one.rank == other.rank;
}

bool hand_holds(const Event& event, const ShownCard& card) {
  return std::ranges::any_of(shown_hand(event),
                             [&](const ShownCard& shown) { return is_same_card(shown, card); });
}

/// Whether the player took a card that it would not have seen without the trick, and prefers.
bool paid_off(const Design& design, Policy player, const SecondChance& choices) {
  const auto& [with, without] = choices;
  if (with.picks.empty()) return false;
  const ShownCard& gained = with.picks[0];
  if (!hand_holds(with.hands.back(), gained) || hand_holds(with.offer(), gained)) return false;
  if (player.kind == Policy::Kind::synergy) return shows_synergy(gained);
  if (player.kind == Policy::Kind::taste) {
    return is_wanted_appeal(appeal_of(design, design.players[player.player], gained.card.upgrade));
  }
  const auto value = [&](const ShownCard& shown) {
    return design.entries[shown.card.upgrade].value_of(shown.card.rarity, shown.rank + 1);
  };
  return player.kind != Policy::Kind::greedy || without.picks.empty() ||
         value(gained) > value(without.picks[0]);
}

/// Two runs on the same luck are alike up to the first reroll or banish, so that one is the only
/// choice that is sure to start from the same hand.
std::optional<SecondChance> first_use_in_run(const Setup& on, const Setup& off, std::uint64_t seed,
                                             std::uint64_t run) {
  const auto with = choices_of_run(on, seed, run);
  const auto used =
      std::ranges::find_if(with, [](const SampleChoice& one) { return one.hands.size() > 1; });
  if (used == with.end()) return {};
  const auto without = choices_of_run(off, seed, run);
  const auto index = static_cast<std::size_t>(used - with.begin());
  if (index >= without.size() || used->offer().level != without[index].offer().level ||
      !std::ranges::equal(used->offer().hand, without[index].offer().hand, is_same_card) ||
      look_alike(shown_hand(used->offer()), shown_hand(used->hands.back()))) {
    return {};
  }
  return SecondChance{*used, without[index]};
}

/// The clearest example is one that paid off, in the fewest steps.
std::optional<SecondChance> find_second_chance(const PlayedScenarios& report, const OnAndOff& pair,
                                               Policy player) {
  std::array setups{pair[0].setup(), pair[1].setup()};
  setups[0].policy = setups[1].policy = player;
  const auto flaws = [&](const SecondChance& one) {
    return std::pair(!paid_off(*setups[0].design, player, one), one[0].hands.size() - 2);
  };
  std::optional<SecondChance> best;
  for (std::uint64_t run = 1; run <= std::min(report.runs, most_runs_searched); ++run) {
    auto found = first_use_in_run(setups[0], setups[1], report.seed, run);
    if (found && (!best || flaws(*found) < flaws(*best))) best = std::move(found);
    if (best && flaws(*best) == std::pair(false, std::size_t{0})) break;
  }
  return best;
}

/// The report's own player comes first, unless that is the random one.
std::vector<Policy> players_who_may_reroll(const Setup& setup) {
  constexpr std::size_t most = 5;
  std::vector<Policy> players = all_policies(*setup.design);
  std::erase(players, setup.policy);
  players.insert(players.begin(), setup.policy);
  std::erase_if(players, [&](Policy player) {
    return player.kind == Policy::Kind::random ||
           (player.kind == Policy::Kind::synergy && setup.design->tags.empty());
  });
  players.resize(std::min(players.size(), most));
  return players;
}

/// What the player is after.
MetricId aim_of(const Design& design, Policy player) {
  if (player.kind == Policy::Kind::synergy) return metrics::synergy_pick_rate;
  if (player.kind != Policy::Kind::build) return metrics::value_per_run;
  return {metrics::build_done_rate, design.builds[player.build].id};
}

void mark_card(CardRow& row, const Event& event, const ShownCard& card, Span mark) {
  const ShownHand hand = shown_hand(event);
  const auto shown =
      std::ranges::find_if(hand, [&](const ShownCard& one) { return is_same_card(one, card); });
  if (shown != hand.end()) row.cards[shown - hand.begin()].marks.push_back(std::move(mark));
}

std::string times_in_words(std::size_t count) {
  return count == 1 ? "once" : count == 2 ? "twice" : fmt::format("{} times", count);
}

ExampleHands example_of(const Design& named, const SampleChoice& choice, bool marks_synergy) {
  ExampleHands example{
      choice.run, {card_row(named, choice.offer(), where_offered(named, choice), marks_synergy)}};
  const auto name = [&](const ShownCard& shown) { return named.entries[shown.card.upgrade].id; };
  std::vector<std::string> steps;
  std::size_t rerolls = 0;
  for (const Event& step : std::span(choice.hands).subspan(1)) {
    if (step.kind == Event::Kind::reroll) {
      ++rerolls;
      continue;
    }
    steps.push_back("banishes " + name(step.card));
    mark_card(example.rows[0], choice.offer(), step.card, {"banished", Style::warning});
  }
  if (rerolls > 0) steps.push_back("rerolls " + times_in_words(rerolls));
  if (!steps.empty()) {
    example.rows.push_back(card_row(named, choice.hands.back(),
                                    "The player " + join_with_and(steps) + ", and now has",
                                    marks_synergy));
  }
  std::vector<std::string> taken;
  taken.reserve(choice.picks.size());
  for (const ShownCard& pick : choice.picks) {
    taken.push_back(name(pick));
    mark_card(example.rows.back(), choice.hands.back(), pick, {"taken", Style::good});
  }
  example.caption =
      (steps.empty() ? "Stuck with the same hand, the player " : "The player ") +
      (taken.empty() ? strong("takes nothing") : "takes " + strong(join_with_and(taken))) + ".";
  return example;
}

Text who_is_followed(const Setup& own, Policy player) {
  const Design& design = *own.design;
  const Text followed = "follows a player who " + strong(plain_habit(design, player)) + ". ";
  if (own.policy == player) return "This panel " + followed;
  return fmt::format("A player who {} {}, so this panel ", plain_habit(design, own.policy),
                     own.policy.kind == Policy::Kind::random ? "never rerolls or banishes"
                                                             : "hardly rerolls or banishes here") +
         followed;
}

}  // namespace

Comparison::Part reroll_part(Trials& trials, const OnAndOff& pair) {
  const Setup& own = pair[0].setup();
  const Setup willing{own.design, own.tricks, {Policy::Kind::greedy}};
  if (const auto reason = why_trick_is_ineffective(reroll_trick, willing)) {
    return {"It cannot matter here: " + *reason + "."};
  }
  for (const Policy player : players_who_may_reroll(own)) {
    const auto choices = find_second_chance(trials.report(), pair, player);
    if (!choices) continue;
    const OnAndOff played{trials.play_as(pair[0], player), trials.play_as(pair[1], player)};
    const std::vector<MetricId> gains{aim_of(*own.design, player), metrics::rerolls_per_run,
                                      metrics::banishes_per_run};
    const bool marks_synergy = player.kind == Policy::Kind::synergy;
    Text text = who_is_followed(own, player) + "Both sides start from the same hand. " +
                trials.figures_sentence(played, gains[0]);
    if (!is_moved(played, gains[0]))
      text += " Over a whole run that is no more than luck explains.";
    return {std::move(text),
            trials.sides(played, trials.on_and_off(played), gains,
                         {example_of(trials.named(), choices->at(0), marks_synergy),
                          example_of(trials.named(), choices->at(1), marks_synergy)})};
  }
  const std::uint64_t runs = std::min(trials.report().runs, most_runs_searched);
  return {fmt::format(
      "There is no hand to show: in the first {}, no simulated player had a use for it. A player "
      "rerolls or banishes only if the hand has no card that they want, and the pool has one.",
      runs == 1 ? "run" : count_of(runs, "run"))};
}

}  // namespace perksim::cli
