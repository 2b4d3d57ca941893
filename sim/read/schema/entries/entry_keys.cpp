#include "sim/read/schema/entries/entry_keys.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/entries/changes.hpp"
#include "sim/read/schema/entries/links.hpp"
#include "sim/read/schema/entries/replacements.hpp"
#include "sim/read/schema/requirements.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

void read_max_rank(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  const auto number = parse_number(given.text);
  // Games also say "no limit" with the largest number that they can hold.
  const bool is_unlimited =
      means_no_limit(given.text) || (number && (number->value == -1 || number->value > max_count));
  const auto rank = is_unlimited ? no_limit : in.number(given, key, key.shape);
  if (!rank) return;
  entry.max_rank = static_cast<Rank>(*rank);
  entry.max_rank_place = given.place;
}

JsonValue write_max_rank(const Design& /*design*/, const Entry& entry) {
  if (entry.max_rank != no_limit) return entry.max_rank;
  return entry.is_skill ? JsonValue(-1) : JsonValue();
}

void read_tags(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  const EntryIndex index = in.design.entry_count();
  const LocatedValue listed{.kind = NodeKind::list, .parts = tag_words(given)};
  for (const LocatedValue& word : in.names_in(listed, key)) {
    const TagIndex tag = in.tags.intern(word.text);
    if (tag == in.design.tags.size()) in.design.tags.push_back({word.text, {}, word.place});
    auto& holders = in.design.tags[tag].holders;
    if (!holders.empty() && holders.back() == index) continue;
    holders.push_back(index);
    entry.tags.push_back(tag);
  }
}

void read_provides(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  const EntryIndex index = in.design.entry_count();
  for (const LocatedValue& word : in.names_in(given, key)) {
    const NameIndex name = in.names.intern(word.text);
    if (name == in.design.names.size()) in.design.names.push_back({word.text});
    auto& holders = in.design.names[name].holders;
    if (name == name_of(index) || (!holders.empty() && holders.back() == index)) continue;
    holders.push_back(index);
    entry.provides.push_back(name);
  }
}

JsonValue write_provides(const Design& design, const Entry& entry) {
  std::vector<NameIndex> written = entry.provides;
  std::erase_if(written, [&](NameIndex name) { return design.names[name].is_implied; });
  return list_or_null(written, [&](NameIndex name) { return design.names[name].text; });
}

void read_requires_any(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  Requirement any = read_all_of(in, given, key);
  if (any.parts.empty()) return;
  any.count = 1;
  if (!entry.requirement.place.known()) entry.requirement.place = given.place;
  entry.requirement.parts.push_back(any.parts.size() > 1 ? std::move(any)
                                                         : std::move(any.parts[0]));
  ++entry.requirement.count;
}

void read_excludes(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  std::set<NameIndex> seen;
  for (const LocatedValue& word : in.names_in(given, key, in.name_test())) {
    const std::string id = in.spelling_of(word.text, word.place);
    if (const NameIndex name = in.names.find(id); name != none) {
      if (seen.insert(name).second) entry.excludes.push_back({name, word.place});
    } else if (!means_nothing(id) && !in.accept_as_external(id, word.place, "excludes") &&
               !in.draft.content.dropped.contains(id)) {
      in.report_unknown_id(id, word.place, "excludes");
    }
  }
}

void read_slot(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  entry.slot = in.slot_named(given, key);
}

void read_min_level(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  entry.min_level = std::max(1, static_cast<Level>(in.number(given, key, key.shape).value_or(1)));
}

void read_until_level(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  if (means_no_limit(given.text)) return;
  entry.until_level = static_cast<Level>(in.number(given, key, key.shape).value_or(no_limit));
}

void read_entry_rarity(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  if (entry.fallback) return;
  const auto is_rarity = [&](const std::string& text) { return in.rarities.has(text); };
  for (const LocatedValue& word : in.names_in(given, key, is_rarity)) {
    if (!is_rarity(word.text) && fold(word.text) == "any") {
      entry.rarities.resize(in.design.rarities.size());
      std::iota(entry.rarities.begin(), entry.rarities.end(), RarityIndex{0});
    } else if (const RarityIndex rarity = in.rarity_named(word.text, word.place); rarity != none) {
      entry.rarities.push_back(rarity);
    }
  }
  sort_and_deduplicate(entry.rarities);
}

JsonValue write_entry_rarity(const Design& design, const Entry& entry) {
  if (design.odds_origin == OddsOrigin::single) return {};
  const auto id_of = [&](RarityIndex rarity) { return design.rarities[rarity].id; };
  const bool is_plain = entry.rarities.size() == 1 && !means_nothing(id_of(entry.rarities[0])) &&
                        id_of(entry.rarities[0]).find_first_of(",;[\n") == std::string::npos;
  return is_plain ? JsonValue(id_of(entry.rarities[0])) : list_or_null(entry.rarities, id_of);
}

void read_entry_sources(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  const auto is_source = [&](const std::string& text) { return in.sources.has(text); };
  for (const LocatedValue& word : in.names_in(given, key, is_source)) {
    if (const SourceIndex source = in.sources.find(word.text); source != none) {
      entry.sources.push_back(source);
      continue;
    }
    in.report(codes::unknown_reference, word.place,
              fmt::format("{} comes from the source {}, which does not exist", in_quotes(entry.id),
                          in_quotes(word.text)),
              in.did_you_mean(word.text, in.sources.all())
                  .value_or(R"(add it to "sources"; ordinary levels are "level-up")"));
    entry.damaged = true;
  }
  sort_and_deduplicate(entry.sources);
  // If the finding is ignored, a source that is not made yet must not mean "every source".
  if (entry.damaged && entry.sources.empty()) entry.weight = 0;
}

Keys<Entry> shared_entry_keys() {
  const Shape requirement = Shape::of(Shape::Type::requirement);
  return {
      plain_key("id", &Entry::id, {}, "what requirements and reports call it; exact").cosmetic(),
      plain_key("name", &Entry::name, {}, "what the player sees").cosmetic(),
      plain_key("description", &Entry::description, {}, "what the card says that it does")
          .cosmetic(),
      custom_key<Entry>("max_rank", Shape::whole(1, max_count).or_else(Shape::whole(-1, -1)),
                        "times it can be taken; -1 for no limit", read_max_rank, write_max_rank),
      custom_key<Entry>("tags", Shape::list({}), "what it has synergy with", read_tags,
                        [](const Design& design, const Entry& entry) {
                          return list_or_null(entry.tags,
                                              [&](TagIndex tag) { return design.tags[tag].text; });
                        }),
      custom_key<Entry>("provides", Shape::list({}),
                        "other names by which it can be required or excluded", read_provides,
                        write_provides),
      custom_key<Entry>(
          "requires", requirement, R"(all that must be owned first: "ember:2", "#fire", "a|b")",
          [](Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
            entry.requirement = read_all_of(in, given, key);
          },
          [](const Design& design, const Entry& entry) {
            return entry.is_unlinked ? JsonValue() : write_all_of(design, entry.requirement);
          })
          .naming_entries(),
      custom_key<Entry>("requires_any", requirement, "requirements of which one must hold as well",
                        read_requires_any, [](const Design&, const Entry&) { return JsonValue(); })
          .naming_entries(),
      custom_key<Entry>("excludes", Shape::list({}),
                        "ids that cannot be owned with it; binds both ways", read_excludes,
                        [](const Design& design, const Entry& entry) {
                          return list_or_null(entry.excludes, [&](const Exclusion& exclusion) {
                            return design.names[exclusion.name].text;
                          });
                        })
          .naming_entries(),
      custom_key<Entry>("slot", {}, "the slot that it takes a place in", read_slot,
                        [](const Design& design, const Entry& entry) {
                          return entry.slot == none ? JsonValue() : design.slots[entry.slot].id;
                        }),
      custom_key<Entry>(
          "min_level", Shape::whole(0, max_count), "the first level at which it can be taken",
          read_min_level,
          [](const Design&, const Entry& entry) { return JsonValue(entry.min_level); }),
      custom_key<Entry>("until_level", Shape::whole(1, max_count),
                        "the last level at which it can be taken", read_until_level,
                        [](const Design&, const Entry& entry) {
                          return entry.until_level == no_limit ? JsonValue() : entry.until_level;
                        })
          .since_format(2),
      replaces_key().since_format(2),
      changes_key().since_format(2),
      value_key(),
  };
}

Keys<Entry> upgrade_keys() {
  const Shape flag = Shape::of(Shape::Type::flag);
  return {
      plain_key("fallback", &Entry::fallback, flag, "never drawn; it only fills a short hand"),
      custom_key<Entry>("rarity", Shape::list({}),
                        "its rarity; a list of them, or any, if it is rolled for each card",
                        read_entry_rarity, write_entry_rarity),
      plain_key("weight", &Entry::weight, Shape::number(0, limits::weight),
                "its chance against the others of its rarity; 0 for never offered"),
      plain_key("combo", &Entry::combo, flag, "offered only once its requirement holds"),
      custom_key<Entry>(
          "sources", Shape::list({}), "the only sources that offer it", read_entry_sources,
          [](const Design& design, const Entry& entry) {
            return list_or_null(entry.sources,
                                [&](SourceIndex source) { return design.sources[source].id; });
          }),
  };
}

Keys<Entry> skill_keys() {
  return {
      cost_key(),
      custom_key<Entry>(
          "branch", {}, "the part of the tree whose spent points its min_spent counts",
          [](Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
            if (const auto name = in.text(given, key)) entry.branch = in.branches.intern(*name);
          },
          [](const Design& design, const Entry& entry) {
            return entry.branch == none ? JsonValue() : design.branches[entry.branch];
          }),
      plain_key("min_spent", &Entry::min_spent, Shape::whole(0, limits::points),
                "points that must be spent in its branch first"),
  };
}

}  // namespace

const Keys<Entry>& entry_keys() {
  static const Keys<Entry> keys = [] {
    Keys<Entry> all = shared_entry_keys();
    for (auto& key : link_keys()) all.push_back(std::move(key).since_format(2));
    for (auto& key : upgrade_keys()) all.push_back(std::move(key).only_on(EntryKinds::upgrades));
    for (auto& key : skill_keys()) all.push_back(std::move(key).only_on(EntryKinds::skills));
    return all;
  }();
  return keys;
}

const Shape& entry_shape() {
  static const Shape shape = record_of(entry_keys());
  return shape;
}

}  // namespace perksim
