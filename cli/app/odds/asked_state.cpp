#include "cli/app/odds/asked_state.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "cli/app/load.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/odds/level_sources.hpp"

namespace perksim::cli {
namespace {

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

SourceIndex source_in_option(const Design& design, const Option& option, const std::string& id) {
  std::vector<std::string> ids;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (design.sources[source].id == id) return source;
    ids.push_back(design.sources[source].id);
  }
  throw Error(
      fmt::format("{} names {}, which is no source of the design", option.name, in_quotes(id)),
      suggest(id, ids));
}

/// Besides the sources that are named, one must have been picked from if nothing else offers an
/// upgrade that was gained.
void give_sources_their_places(const Invocation& invocation, Holdings& holdings) {
  const Design& design = holdings.design();
  for (const std::string& value : invocation.arguments.values(picked_from_option)) {
    if (value.empty()) continue;
    const bool is_one_id = std::ranges::count(design.sources, value, &Source::id) > 0;
    for (const std::string& id : is_one_id ? std::vector{value} : split(value, ',')) {
      const SourceIndex source = source_in_option(design, picked_from_option, id);
      if (design.sources[source].slot == none) {
        print_note(fmt::format("--picked-from {} changes nothing: it has no slot", in_quotes(id)));
      }
      holdings.take_place(source);
    }
  }
  for (const EntryIndex entry : holdings.owned()) {
    const std::vector<SourceIndex>& sources = design.entries[entry].sources;
    if (sources.size() == 1 && holdings.rank(entry) > holdings.starting_rank(entry)) {
      holdings.take_place(sources[0]);
    }
  }
}

/// What to type for a source that is not among those of the level.
std::string hint_for_source(const Design& design, const OfferSchedule& schedule, Level asked,
                            const std::string& id) {
  std::vector<std::string> ids;
  for (const OfferRules& stated : schedule.at(asked))
    ids.push_back(design.sources[stated.source].id);
  const auto is_it = [&](const OfferRules& stated) {
    return design.sources[stated.source].id == id;
  };
  for (Level later = 1; later < design.levels; ++later) {
    const Level level = (asked + later - 1) % design.levels + 1;
    if (std::ranges::any_of(schedule.at(level), is_it)) {
      return fmt::format("ask about it with --level {}, or {}", level, suggest("", ids));
    }
  }
  return suggest(id, ids);
}

constexpr std::uint64_t highest_pity_count = std::uint64_t{limits::levels} * 100'000;

/// Reads `epic:7,legendary:40`, as a count for each of these rarities, which are ascending. One
/// that is not named has waited as long as the commoner one before it, which is the least it can
/// have.
std::vector<int> listed_droughts(const Design& design, const std::vector<RarityIndex>& rarities,
                                 const std::vector<std::string>& items) {
  std::vector<std::string> ids;
  ids.reserve(rarities.size());
  for (const RarityIndex rarity : rarities) ids.push_back(design.rarities[rarity].id);
  std::vector<std::optional<int>> named(ids.size());
  for (const std::string& item : items) {
    const std::size_t colon = item.rfind(':');
    const auto count =
        colon == std::string::npos ? std::nullopt : parse_whole_number(item.substr(colon + 1));
    if (!count || *count > highest_pity_count) {
      throw Error(fmt::format("--drought cannot read {}", in_quotes(item)),
                  fmt::format("give one whole number, or a rarity with its count: {}",
                              shell_word(ids[0] + ":3")));
    }
    const std::string id = item.substr(0, colon);
    const auto position = static_cast<std::size_t>(std::ranges::find(ids, id) - ids.begin());
    if (position == ids.size()) {
      throw Error(fmt::format("--drought names {}, which has no guarantee", in_quotes(id)),
                  suggest(id, ids));
    }
    if (named[position]) {
      throw Error(fmt::format("--drought names {} twice", in_quotes(id)), "give it one count");
    }
    named[position] = static_cast<int>(*count);
  }
  std::vector<int> droughts;
  droughts.reserve(named.size());
  for (const std::optional<int> count : named) {
    droughts.push_back(count.value_or(droughts.empty() ? 0 : droughts.back()));
  }
  return droughts;
}

/// The rarity of each guarantee, in either form.
std::vector<RarityIndex> guaranteed_rarities(const Design& design) {
  std::vector<RarityIndex> rarities;
  if (!design.pity) return rarities;
  if (design.pity->guarantee) rarities.push_back(design.rare_tier);
  for (const Guarantee& guarantee : design.pity->guarantees) rarities.push_back(guarantee.rarity);
  return rarities;
}

}  // namespace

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

Level level_asked_about(const Invocation& invocation, const Design& design) {
  const auto level = static_cast<Level>(
      invocation.arguments.whole(hand_level_option, 1, limits::levels).value_or(1));
  if (level <= design.levels) return level;
  throw Error(fmt::format("--level {} is past the design's last level, {}", level, design.levels),
              fmt::format("ask about an earlier one, or add --set levels={}", level));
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
  give_sources_their_places(invocation, holdings);
  for (const EntryIndex upgrade : listed_upgrades(invocation, design, banished_option)) {
    holdings.banish(upgrade);
  }
  return holdings;
}

std::vector<OfferRules> offers_asked_about(const Invocation& invocation, OfferSchedule& schedule,
                                           const Holdings& holdings) {
  const Design& design = holdings.design();
  const auto wanted = invocation.arguments.value(hand_source_option);
  if (!wanted) return rival_offers(schedule, holdings);
  for (const OfferRules& stated : schedule.at(holdings.level())) {
    if (design.sources[stated.source].id != *wanted) continue;
    return {certain_offer(schedule, holdings, stated.source)};
  }
  // One whose chance or weight is 0 never occurs, and so is not in the schedule.
  for (SourceIndex index{0}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    const bool is_off = source.chance == 0 || source.weight == 0;
    if (source.id == *wanted && is_off && covers(source, holdings.level())) {
      print_note(fmt::format("the source {} never occurs, since its {} is 0", in_quotes(source.id),
                             source.extra ? "chance" : "weight"));
      return {certain_offer(schedule, holdings, index)};
    }
  }
  throw Error(fmt::format("level {} has no source {}", holdings.level(), in_quotes(*wanted)),
              hint_for_source(design, schedule, holdings.level(), *wanted));
}

PityState pity_asked_about(const Invocation& invocation, const Design& design) {
  const Arguments& arguments = invocation.arguments;
  PityState pity{
      static_cast<int>(arguments.whole(misses_option, 0, highest_pity_count).value_or(0))};
  if (pity.misses > 0 && !design.pity) print_note("--misses changes nothing: there is no pity");

  const std::vector<RarityIndex> rarities = guaranteed_rarities(design);
  const std::vector<std::string> items = arguments.list(drought_option);
  const bool is_list = std::ranges::any_of(
      items, [](const std::string& item) { return item.find(':') != std::string::npos; });
  if (is_list && rarities.empty()) {
    print_note("--drought changes nothing: there is no pity.guarantee");
  } else if (is_list) {
    pity.droughts = listed_droughts(design, rarities, items);
    const auto of_rare_tier = std::ranges::find(rarities, design.rare_tier);
    if (of_rare_tier != rarities.end())
      pity.drought = pity.droughts[of_rare_tier - rarities.begin()];
  } else {
    pity.drought =
        static_cast<int>(arguments.whole(drought_option, 0, highest_pity_count).value_or(0));
    pity.droughts.assign(rarities.size(), pity.drought);
    if (pity.drought > 0 && rarities.empty()) {
      print_note("--drought changes nothing: there is no pity.guarantee");
    }
  }
  if (design.pity && design.pity->guarantee) pity.droughts.clear();
  return pity;
}

std::vector<std::string> question_words(const Invocation& invocation) {
  std::vector<std::string> words = words_to_repeat(invocation, design_options());
  const std::vector state{own_option,      hand_level_option,  misses_option,   drought_option,
                          banished_option, picked_from_option, scenario_option, variant_option};
  for (std::string& word : invocation.arguments.words(state)) words.push_back(std::move(word));
  return words;
}

}  // namespace perksim::cli
