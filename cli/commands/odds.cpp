#include "sim/odds/odds.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/app/load.hpp"
#include "cli/app/version.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/odds/odds_data.hpp"
#include "cli/views/odds/odds_page.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr Option own_option{"--own", "LIST",
                            "what the player has besides `start`: ember:2,grit,discs:max", true};
constexpr Option hand_level_option{"--level", "N", "the level that earns the hand (1)"};
constexpr Option misses_option{"--misses", "N", "the pity counter: misses since the last rare (0)"};
constexpr Option drought_option{"--drought", "N",
                                "choices in a row without a rare, for the guarantee (0)"};
constexpr Option banished_option{"--banished", "LIST", "upgrades that the player has banished",
                                 true};
constexpr Option hand_source_option{"--source", "ID",
                                    "the source of the hand, where the level draws one at random"};
constexpr Option why_option{"--why", "LIST", "explain these upgrades' chances step by step", true};

/// The items of a list of entries. A value that is exactly an id is that id, commas and all.
std::vector<std::string> listed_entries(const Invocation& invocation, const Design& design,
                                        const Option& option) {
  std::vector<std::string> items;
  for (const std::string& value : invocation.arguments.values(option)) {
    if (find_entry(design, value) != none) {
      items.push_back(value);
    } else if (!value.empty()) {
      for (std::string& item : split(value, ',')) items.push_back(std::move(item));
    }
  }
  return items;
}

EntryIndex entry_in_option(const Design& design, const Option& option, const std::string& id) {
  const EntryIndex entry = find_entry(design, id);
  if (entry != none) return entry;
  throw Error(
      fmt::format("{} names {}, which the design does not have", option.name, in_quotes(id)),
      suggest(id, entry_ids(design)));
}

std::vector<EntryIndex> listed_upgrades(const Invocation& invocation, const Design& design,
                                        const Option& option) {
  std::vector<EntryIndex> upgrades;
  for (const std::string& id : listed_entries(invocation, design, option)) {
    const EntryIndex entry = entry_in_option(design, option, id);
    if (design.entries[entry].is_skill) {
      throw Error(fmt::format("{} names {}, which is a skill", option.name, in_quotes(id)),
                  "name an upgrade: skills are bought, and are never in a hand");
    }
    if (std::ranges::count(upgrades, entry) == 0) upgrades.push_back(entry);
  }
  return upgrades;
}

/// `ember`, `ember:2` or `ember:max`.
StartingRank owned_rank(const Design& design, const std::string& item) {
  const std::size_t colon = item.rfind(':');
  if (colon == std::string::npos || find_entry(design, item) != none) {
    return {entry_in_option(design, own_option, item), 1};
  }
  const EntryIndex index = entry_in_option(design, own_option, item.substr(0, colon));
  const Entry& entry = design.entries[index];
  const bool has_limit = entry.max_rank != no_limit;
  const std::string rank_text = item.substr(colon + 1);
  if (has_limit && fold(rank_text) == "max") return {index, entry.max_rank};

  const std::uint64_t most = has_limit ? entry.max_rank : no_limit - 1;
  const auto rank = parse_whole_number(rank_text);
  if (rank && *rank <= most) return {index, static_cast<Rank>(*rank)};
  throw Error(
      fmt::format("--own cannot give {} the rank {}", in_quotes(entry.id), in_quotes(rank_text)),
      has_limit ? fmt::format("give a whole number up to {}, or max", entry.max_rank)
                : "give a whole number; it has no max_rank");
}

Holdings holdings_asked_about(const Invocation& invocation, const Design& design, Level level) {
  Holdings holdings(design);
  std::vector<Rank> ranks = holdings.ranks();
  std::vector<bool> is_named(ranks.size());
  for (const std::string& item : listed_entries(invocation, design, own_option)) {
    const StartingRank owned = owned_rank(design, item);
    const std::string& id = design.entries[owned.entry].id;
    if (is_named[owned.entry]) {
      throw Error(fmt::format("--own names {} twice", in_quotes(id)),
                  "name it once, with its rank: " + shell_word(id + ":2"));
    }
    is_named[owned.entry] = true;
    ranks[owned.entry] = std::max(ranks[owned.entry], owned.rank);
  }
  holdings.set_ranks(ranks, level);
  for (const EntryIndex upgrade : listed_upgrades(invocation, design, banished_option)) {
    holdings.banish(upgrade);
  }
  return holdings;
}

Level level_asked_about(const Invocation& invocation, const Design& design) {
  const auto level = static_cast<Level>(
      invocation.arguments.whole(hand_level_option, 1, limits::levels).value_or(1));
  if (level <= design.levels) return level;
  throw Error(fmt::format("--level {} is past the design's last level, {}", level, design.levels),
              fmt::format("ask about an earlier one, or add --set levels={}", level));
}

std::vector<OfferRules> offers_asked_about(const Invocation& invocation, const Design& design,
                                           std::span<const OfferRules> possible) {
  const auto wanted = invocation.arguments.value(hand_source_option);
  if (!wanted) return {possible.begin(), possible.end()};
  std::vector<std::string> ids;
  for (const OfferRules& offer_rules : possible) {
    ids.push_back(design.sources[offer_rules.source].id);
    if (ids.back() == *wanted) return {offer_rules};
  }
  throw Error(fmt::format("level {} has no source {}", possible[0].level, in_quotes(*wanted)),
              suggest(*wanted, ids));
}

PityState pity_asked_about(const Invocation& invocation, const Design& design) {
  constexpr std::uint64_t most = std::uint64_t{limits::levels} * 100'000;
  const PityState pity{
      static_cast<int>(invocation.arguments.whole(misses_option, 0, most).value_or(0)),
      static_cast<int>(invocation.arguments.whole(drought_option, 0, most).value_or(0))};
  if (pity.misses > 0 && !design.pity) print_note("--misses changes nothing: there is no pity");
  if (pity.drought > 0 && !(design.pity && design.pity->guarantee)) {
    print_note("--drought changes nothing: there is no pity.guarantee");
  }
  return pity;
}

std::vector<std::string> question_words(const Invocation& invocation) {
  std::vector<std::string> words = words_to_repeat(invocation, design_options());
  const std::vector state{own_option,      hand_level_option,  misses_option,   drought_option,
                          banished_option, hand_source_option, scenario_option, variant_option};
  for (std::string& word : invocation.arguments.words(state)) words.push_back(std::move(word));
  return words;
}

ExitCode run_odds(Invocation& invocation) {
  const Scenario scenario = load_one_scenario(invocation);
  const Design& design = scenario.design();
  if (design.upgrade_count == 0) {
    throw Error("the design has no upgrades, so there is no hand to give odds for",
                "a tree has no luck in it; perksim run shows how often each skill is bought");
  }
  const Level level = level_asked_about(invocation, design);
  const OfferSchedule schedule(design, scenario.setup.tricks);
  const OddsQuery query{
      .holdings = holdings_asked_about(invocation, design, level),
      .tricks = scenario.setup.tricks,
      .possible_offers = offers_asked_about(invocation, design, schedule.at(level)),
      .pity = pity_asked_about(invocation, design),
      .seed = invocation.options.seed};
  const std::vector<EntryIndex> explained = listed_upgrades(invocation, design, why_option);
  const OddsAnswer answer{.scenario = scenario,
                          .schedule = schedule,
                          .query = query,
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
          "The hand is the one that opens, before any reroll or banish. Where there are too many "
          "different hands to count, it simulates and says so.",
      .options = std::vector{own_option, hand_level_option, misses_option, drought_option,
                             banished_option, hand_source_option, why_option,
                             all_option.with_help("list every upgrade, however many there are"),
                             one_scenario_option, one_variant_option,
                             seed_option.with_help("the random seed, if it has to simulate (1)")} +
                 design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown},
      .examples = {{"perksim odds :demo", "the first hand of a run"},
                   {"perksim odds game.json --own ember:2,grit --level 12 --misses 9",
                    "a hand in the middle of a run"},
                   {"perksim odds game.json --own ember --why fire-wheel",
                    "why one card does or does not show"}},
      .run = run_odds};
}

}  // namespace perksim::cli
