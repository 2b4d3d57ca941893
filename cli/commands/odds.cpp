#include "sim/odds/odds.hpp"

#include "cli/app/load.hpp"
#include "cli/app/odds/asked_state.hpp"
#include "cli/app/version.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/odds/odds_data.hpp"
#include "cli/views/odds/odds_page.hpp"
#include "sim/base/error.hpp"

namespace perksim::cli {
namespace {

ExitCode run_odds(Invocation& invocation) {
  const Scenario scenario = load_one_scenario(invocation);
  const Design& design = scenario.design();
  if (design.upgrade_count == 0) {
    throw Error("the design has no upgrades, so there is no hand to give odds for",
                "a tree has no luck in it; perksim run shows how often each skill is bought");
  }
  const Level level = level_asked_about(invocation, design);
  OfferSchedule schedule(design, scenario.setup.tricks);
  OddsQuery query{.holdings = holdings_asked_about(invocation, design, level),
                  .tricks = scenario.setup.tricks,
                  .assumes_choice = invocation.arguments.has(hand_source_option),
                  .seed = invocation.options.seed};
  query.possible_offers = offers_asked_about(invocation, schedule, query.holdings);
  query.pity = pity_asked_about(invocation, design);
  const std::vector<LevelSource> sources = level_sources(schedule, query.holdings);
  const std::vector<EntryIndex> explained = listed_upgrades(invocation, design, why_option);
  const OddsAnswer answer{.scenario = scenario,
                          .query = query,
                          .level_sources = sources,
                          .offers_by_level = offers_by_level(query.holdings, query.tricks),
                          .changes = HandChanges(query, sources),
                          .hand = next_hand_odds(query),
                          .steady_state = steady_state(query),
                          .explained = explained,
                          .shows_all = invocation.arguments.has(all_option),
                          .question = question_words(invocation)};
  if (invocation.output.format() == Format::json) {
    invocation.output.write_json(odds_json(answer, program_version()), 2);
  } else if (invocation.output.format() == Format::csv) {
    if (answer.hand.simulated_hands > 0) print_note(simulation_notice(answer.hand.simulated_hands));
    invocation.output.write_csv(odds_records(answer));
  } else {
    invocation.output.write_page(odds_page(answer));
  }
  return ExitCode::success;
}

}  // namespace

Command odds_command() {
  return {
      .name = "odds",
      .summary = "work out exact chances, and what keeps a card out of the hand",
      .description =
          "For any state of a run, works out exactly how likely the next hand is to hold each "
          "upgrade, and what makes it so or keeps the upgrade out. It also gives the share of "
          "each rarity in the long run, pity included.\n"
          "The hand is the one that opens, before any reroll or banish, and follows the `changes` "
          "of what is owned. Where there are too many "
          "different hands to count, it simulates and says so.",
      .options = std::vector{own_option, hand_level_option, misses_option, drought_option,
                             banished_option, picked_from_option, hand_source_option, why_option,
                             all_option.with_help("list every upgrade, however many there are"),
                             one_scenario_option, one_variant_option,
                             seed_option.with_help("the random seed, if it has to simulate (1)")} +
                 design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown},
      .examples = {{"perksim odds :demo", "the first hand of a run"},
                   {"perksim odds game.json --own ember:2,grit --level 12 --misses 9",
                    "a hand in the middle of a run"},
                   {"perksim odds game.json --own ember --why fire-wheel",
                    "why one card does or does not show"},
                   {"perksim odds game.json --level 5 --source chest",
                    "the hand of an extra source"}},
      .run = run_odds};
}

}  // namespace perksim::cli
