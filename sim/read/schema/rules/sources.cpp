#include "sim/read/schema/rules/sources.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/read/schema/requirements.hpp"
#include "sim/read/schema/rules/recipes.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

void read_source_levels(Resolver& in, Source& source, const LocatedValue& given,
                        const KeyInfo& key) {
  for (const LocatedValue& item : items_of(given)) {
    if (const auto level = in.number(item, key, key.shape.item[0])) {
      source.levels.push_back(static_cast<Level>(*level));
    }
  }
  sort_and_deduplicate(source.levels);
}

/// Converts odds in the form `[{"id": "rare", "weight": 5}]` into members of an object.
std::vector<LocatedValue> listed_odds(Resolver& in, const LocatedValue& list, const KeyInfo& key) {
  std::vector<LocatedValue> members;
  for (const LocatedValue& item : list.parts) {
    const LocatedValue* id = item.find("id");
    const LocatedValue* weight = item.find("weight");
    if (id == nullptr || weight == nullptr || item.parts.size() > 2) {
      in.report_bad_value(item, key, R"(plain odds, like {"common": 50, "rare": 50})");
    } else {
      members.push_back({weight->kind, weight->text, weight->place, {}, id->text});
    }
  }
  return members;
}

void read_source_odds(Resolver& in, Source& source, const LocatedValue& given, const KeyInfo& key) {
  const std::size_t findings = in.findings.size();
  std::vector<double> odds(in.design.rarities.size());
  std::vector<Place> places(odds.size());
  for (const LocatedValue& member :
       given.is_list() ? listed_odds(in, given, key) : in.members(given, key)) {
    const RarityIndex rarity = in.rarity_named(member.key, member.key_place());
    const auto weight = in.number(member, key, key.shape.item[0]);
    if (rarity == none || !weight) continue;
    if (places[rarity].known()) in.report_duplicate_key(member, places[rarity]);
    odds[rarity] = *weight;
    places[rarity] = member.key_place();
  }
  if (in.findings.size() > findings) return;
  if (are_all_zero(odds)) {
    in.report(codes::bad_value, given.place,
              fmt::format("the odds of the source {} add up to 0", in_quotes(source.id)),
              "give at least one rarity odds above 0");
  } else {
    source.odds = std::move(odds);
  }
}

JsonValue write_source_odds(const Design& design, const Source& source) {
  if (source.odds.empty()) return {};
  JsonValue odds = JsonValue::object();
  JsonValue listed = JsonValue::list();
  bool needs_list = false;
  for (RarityIndex rarity{0}; rarity < source.odds.size(); ++rarity) {
    const std::string& id = design.rarities[rarity].id;
    odds.add(id, source.odds[rarity]);
    listed.push(JsonValue::object({{"id", id}, {"weight", source.odds[rarity]}}));
    needs_list = needs_list || is_comment_key(id);
  }
  return needs_list ? listed : odds;
}

std::vector<ChoiceCount> read_choice_odds(Resolver& in, const Source& source,
                                          const LocatedValue& given, const KeyInfo& key) {
  const std::size_t findings = in.findings.size();
  std::vector<ChoiceCount> choices;
  std::map<double, Place> seen;
  for (const LocatedValue& member : in.members(given, key)) {
    const KeyInfo info{"the odds of " + in_quotes(member.key), Shape::number(0, limits::weight),
                       "the chance of that many choices, against the other numbers"};
    const auto count = in.number({NodeKind::text, member.key, member.key_place()}, key, key.shape);
    const auto odds = count ? in.number(member, info, info.shape) : std::nullopt;
    if (!count || !odds) continue;
    if (const auto first = seen.emplace(*count, member.key_place()); !first.second)
      in.report_duplicate_key(member, first.first->second);
    choices.push_back({static_cast<int>(*count), *odds});
  }
  if (in.findings.size() == findings &&
      std::ranges::count(choices, 0.0, &ChoiceCount::odds) == std::ssize(choices)) {
    in.report(codes::bad_value, given.place,
              fmt::format("the odds of the choices of {} add up to 0", in_quotes(source.id)),
              R"(give at least one number of choices odds above 0, as in {"1": 80, "3": 20})");
  }
  if (in.findings.size() > findings) choices.clear();
  std::ranges::sort(choices, {}, &ChoiceCount::count);
  return choices;
}

void read_choices(Resolver& in, Source& source, const LocatedValue& given, const KeyInfo& key) {
  if (given.is_object() || given.text.find(':') != std::string::npos) {
    source.choices = read_choice_odds(in, source, given, key);
  } else if (given.is_list()) {
    in.report_bad_value(given, key, R"(a number, or odds for each number: {"1": 80, "3": 20})");
  } else if (const auto count = in.number(given, key, key.shape)) {
    source.choices = {{static_cast<int>(*count)}};
  }
  if (source.choices.size() != 1) return;
  source.choices[0].odds = 1;
  if (source.choices[0].count == 1) source.choices.clear();
}

JsonValue write_choices(const Design& /*design*/, const Source& source) {
  if (source.choices.size() < 2) return source.choices.empty() ? 1 : source.choices[0].count;
  JsonValue odds = JsonValue::object();
  for (const ChoiceCount& each : source.choices) odds.add(std::to_string(each.count), each.odds);
  return odds;
}

Key<Source> source_requires_key() {
  return custom_key<Source>(
             "requires", Shape::of(Shape::Type::requirement),
             "it covers its levels only while all of this is owned",
             [](Resolver& in, Source& source, const LocatedValue& given, const KeyInfo& key) {
               source.requirement = read_all_of(in, given, key);
             },
             [](const Design& design, const Source& source) {
               return write_all_of(design, source.requirement);
             })
      .naming_entries();
}

/// It is read late so that the slots which `slots` lists come first.
Key<Source> source_slot_key() {
  return custom_key<Source>(
             "slot", {}, "the slot that it takes a place in, at the first pick from it",
             [](Resolver& in, Source& source, const LocatedValue& given, const KeyInfo& key) {
               if (!given.is_text_or_number() || !means_nothing(given.text))
                 source.slot = in.slot_named(given, key);
             },
             [](const Design& design, const Source& source) {
               return source.slot == none ? JsonValue() : design.slots[source.slot].id;
             })
      .read_late();
}

const Keys<Source>& source_keys() {
  const auto level = [] { return Shape::whole(1, limits::levels); };
  static const Keys<Source> keys{
      plain_key("id", &Source::id, {}, "the source's name, which upgrades list in `sources`"),
      custom_key<Source>("levels", Shape::list(level()),
                         "the levels that it covers, in place of from, to and every",
                         read_source_levels,
                         [](const Design& /*design*/, const Source& source) {
                           return list_or_null(source.levels, [](Level each) { return each; });
                         }),
      plain_key("from", &Source::from, level(), "the first level that it can cover"),
      plain_key("to", &Source::to, level(), "the last level that it can cover"),
      plain_key("every", &Source::every, level(), "it covers the levels that this divides"),
      custom_key<Source>("rarities", Shape::map(Shape::number(0, limits::weight)),
                         "its own odds; a rarity that is left out has none", read_source_odds,
                         write_source_odds),
      plain_key("offer_size", &Source::offer_size, Shape::whole(1, limits::offer_size),
                "cards in its hands"),
      plain_key("pity", &Source::pity, Shape::of(Shape::Type::flag),
                "false if its hands neither use nor move pity"),
      plain_key("weight", &Source::weight, Shape::number(0, limits::weight),
                "its chance against the other weighted sources that cover a level"),
      plain_key("extra", &Source::extra, Shape::of(Shape::Type::flag),
                "true if it comes on top of a level's own choices"),
      plain_key("chance", &Source::chance, Shape::number(0, 1),
                "the chance that an extra source occurs at a level that it covers"),
      source_requires_key(),
      source_slot_key(),
      custom_key<Source>(
          "choices",
          Shape::whole(0, limits::choices).or_else(Shape::map(Shape::number(0, limits::weight))),
          R"(how many it gives in a row, or the odds of each number: {"1": 80, "3": 20})",
          read_choices, write_choices),
      plain_key("picks", &Source::picks, Shape::whole(1, limits::offer_size),
                "cards taken from each of its hands"),
      plain_key("free_rerolls", &Source::free_rerolls, Shape::whole(0, limits::rerolls),
                "rerolls for each of its choices, which are not kept"),
      plain_key("once", &Source::once, Shape::of(Shape::Type::flag),
                "true if an upgrade that it shows and that is not picked leaves the pool"),
      hand_key<Source>(),
  };
  return keys;
}

/// A source's `levels` overrules its from, to and every. A file may hold both, but a --set that can
/// have no effect is surely a mistake.
void refuse_overruled_changes(Resolver& in, const Source& source, const LocatedValue& written) {
  for (const char* key : {"from", "to", "every"}) {
    const LocatedValue* given = written.find(key);
    if (source.levels.empty() || given == nullptr || !given->place.is_override()) continue;
    in.report(codes::bad_value, given->place,
              fmt::format("the source {} lists its levels, so \"{}\" does nothing",
                          in_quotes(source.id), key),
              "change its \"levels\", or empty that list with --set " +
                  shell_word("sources." + source.id + ".levels=[]"));
  }
}

/// A source either competes for a level by its weight, or comes on top with its chance.
void check_weight_and_chance(Resolver& in, const Source& source, const LocatedValue& written) {
  if (source.extra && source.weight) {
    in.report(codes::bad_value, written.find("weight")->key_place(),
              fmt::format("the source {} is extra, so it has no rival to weigh against",
                          in_quotes(source.id)),
              R"(take "weight" out; "chance", from 0 to 1, says how often it occurs)");
  } else if (!source.extra && source.chance) {
    in.report(
        codes::bad_value, written.find("chance")->key_place(),
        fmt::format("the source {} is not extra, so it cannot have a chance", in_quotes(source.id)),
        R"(add "extra": true if it comes on top of a level's own choice, or give it and its rivals a "weight")");
  }
}

void add_source(Resolver& in, Source source) {
  if (source.to && source.from > *source.to) {
    in.report(codes::bad_value, source.place,
              fmt::format("the source {} runs from level {} to level {}", in_quotes(source.id),
                          source.from, *source.to),
              R"(make "from" no later than "to")");
  }
  if (const SourceIndex first = in.sources.find(source.id); first != none) {
    in.report(codes::duplicate_id, source.place,
              fmt::format("there is already a source {}", in_quotes(source.id)),
              first == 0 ? "rename it; that name is for the levels that no source covers"
                         : "rename this one or the one at " +
                               file_and_line(in.design.sources[first].place));
  }
  in.sources.append(source.id);
  in.design.sources.push_back(std::move(source));
}

void read_sources(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  const bool is_keyed = given.is_object() && given.find("id") == nullptr;
  for (const LocatedValue& item : is_keyed ? in.members(given, key) : items_of(given)) {
    if (!item.is_object()) {
      in.report_bad_value(item, key, R"(a list of sources like {"id": "elite", "every": 5})");
      continue;
    }
    const LocatedValue* id = item.find("id");
    Source source{.id = is_keyed ? item.key : fmt::format("source-{}", design.sources.size()),
                  .place = id != nullptr ? id->place : item.key_place()};
    in.source_members.push_back(in.known_members(item, key, key.shape.item[0].keys));
    read_members(in, source_keys(), source, in.source_members.back(), false);
    check_weight_and_chance(in, source, item);
    refuse_overruled_changes(in, source, item);
    add_source(in, std::move(source));
  }
}

JsonValue write_sources(const Design& design, const Design& /*same*/) {
  const Source defaults;
  return list_or_null(std::span(design.sources).subspan(1), [&](const Source& source) {
    return write_record(design, source_keys(), source, &defaults);
  });
}

/// Returns false after reporting that the level earns too many choices, or has no odds for one.
bool check_level(Resolver& in, Level level) {
  const Design& design = in.design;
  const std::vector<SourceIndex> possible = possible_sources_at(design, level);
  if (const int most = most_choices_at(design, level); most > limits::choices) {
    in.report(codes::bad_value, design.sources[possible.back()].place,
              fmt::format("level {} can earn {} choices, and the most is {}", level, most,
                          limits::choices),
              R"(lower the "choices" of the sources that cover it, or move some to other levels)");
    return false;
  }
  const bool lacks_odds = std::ranges::any_of(possible, [&](SourceIndex source) {
    return most_choices_of(design.sources[source]) > 0 &&
           are_all_zero(stated_odds(design, source, level));
  });
  if (!lacks_odds || design.odds_origin != OddsOrigin::stated) return true;
  const auto& changes = in.draft.rarity_changes();
  const LocatedValue* rule = changes.empty() ? in.draft.rule("rarities") : &changes.back();
  in.report(codes::bad_value, rule != nullptr ? rule->key_place() : design.place,
            fmt::format("the rarities' odds add up to 0 at level {}", level),
            "keep at least one rarity's odds above 0 at every level");
  return false;
}

}  // namespace

Key<Design> sources_key() {
  const Shape record = record_of(source_keys());
  return custom_key<Design>("sources", Shape::list(record).or_else(Shape::map(record)),
                            "levels with odds of their own: elites, bosses, chests", read_sources,
                            write_sources);
}

JsonValue describe_source(const Design& design, const Source& source) {
  return write_record(design, source_keys(), source);
}

void finish_sources(Resolver& in) {
  for (std::size_t i = 0; i < in.source_members.size(); ++i) {
    Source& source = in.design.sources[i + 1];
    in.current_id = source.id;
    read_members(in, source_keys(), source, in.source_members[i], true);
  }
  in.current_id.clear();
}

void check_schedule(Resolver& in) {
  for (Level level = 1; level <= in.design.levels; ++level) {
    if (!check_level(in, level)) return;
  }
}

}  // namespace perksim
