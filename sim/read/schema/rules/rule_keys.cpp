#include "sim/read/schema/rules/rule_keys.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/schema/rules/rarities.hpp"
#include "sim/read/schema/rules/recipes.hpp"
#include "sim/read/schema/rules/sources.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// The lowest format that holds the design, so that older releases read as much as they can.
JsonValue write_format(const Design& design, const Design& /*same*/) {
  const bool needs_second = std::ranges::any_of(design.entries, [](const Entry& entry) {
    return entry.until_level != no_limit || entry.is_unlinked || !entry.changes.empty() ||
           !entry.replaces.empty() || entry.values.size() > 1 || !entry.rarity_values.empty();
  });
  return needs_second || !design.players.empty() ? 2 : 1;
}

void read_format(Resolver& in, Design& /*design*/, const LocatedValue& given, const KeyInfo& key) {
  const auto format = in.number(given, key, Shape::whole(1, max_count));
  if (format > design_format) {
    in.report(codes::bad_value, given.place,
              fmt::format("the design has format {}, and this perksim reads up to format {}",
                          *format, design_format),
              "use a newer perksim");
  } else if (format && given.place.is_override() && *format != in.draft.content.format) {
    in.report(codes::ambiguous_reading, in.place_to_warn(given.place),
              "--set format does not change which fields are read",
              fmt::format(R"(write "format": {} in the design's file)", *format))
        .id = "format";
  }
}

const Keys<Tricks>& trick_keys() {
  static const Keys<Tricks> keys = [] {
    Keys<Tricks> made;
    for (const Trick& trick : all_tricks) {
      made.push_back(plain_key(std::string(trick.name).c_str(), trick.is_on,
                               Shape::of(Shape::Type::flag), std::string(trick.summary).c_str()));
    }
    return made;
  }();
  return keys;
}

void read_slots(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  for (const LocatedValue& member : in.members(given, key)) {
    if (const SlotIndex first = in.slots.find(member.key); first != none) {
      in.report_duplicate_key(member, design.slots[first].place);
      continue;
    }
    const double capacity = in.number(member, key, key.shape.item[0]).value_or(max_count);
    in.slots.append(member.key);
    design.slots.push_back({member.key, static_cast<int>(capacity), member.key_place()});
  }
}

JsonValue write_slots(const Design& design, const Design& /*same*/) {
  JsonValue slots = JsonValue::object();
  for (const Slot& slot : design.slots) slots.add(slot.id, slot.capacity);
  return design.slots.empty() ? JsonValue() : slots;
}

void read_policy(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  const auto name = in.text(given, key);
  try {
    if (name) design.policy = policy_named(design, *name);
  } catch (const Error& error) {
    const bool has_id = name->starts_with(policy_name(Policy::Kind::build, "")) ||
                        name->starts_with(policy_name(Policy::Kind::taste, ""));
    in.report(has_id ? codes::unknown_reference : codes::bad_value, given.place, error.what(), "")
        .hints = split(error.hint(), '\n');
  }
}

const Keys<WrittenExpectation>& expectation_keys() {
  static const Keys<WrittenExpectation> keys{
      plain_key("that", &WrittenExpectation::that, {}, "a metric, a comparison and a number"),
      plain_key("scenario", &WrittenExpectation::scenario, {},
                "the scenario in which it must hold"),
      plain_key("policy", &WrittenExpectation::policy, {}, "the player for whom it must hold"),
      plain_key("variant", &WrittenExpectation::variant, {},
                "the variant in which it must hold, or each"),
  };
  return keys;
}

void read_expect(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  for (const LocatedValue& item :
       items_of(given, [](const std::string& /*text*/) { return true; })) {
    WrittenExpectation expectation{.that = item.kind == NodeKind::text ? item.text : "",
                                   .place = item.place};
    if (item.is_object()) {
      read_record(in, expectation_keys(), expectation, item, key, key.shape.item[0]);
    }
    if (expectation.that.empty()) {
      in.report_bad_value(item, key,
                          R"(text like "dead_offer_rate == 0", or an object with it in "that")");
    } else {
      design.expect.push_back(std::move(expectation));
    }
  }
}

JsonValue write_expect(const Design& design, const Design& /*same*/) {
  const WrittenExpectation defaults;
  return list_or_null(design.expect, [&](const WrittenExpectation& expectation) {
    const JsonValue keys = write_record(design, expectation_keys(), expectation, &defaults);
    return keys.as<JsonValue::Object>()->size() == 1 ? JsonValue(expectation.that) : keys;
  });
}

Key<Design> tricks_key() {
  return custom_key<Design>(
      "tricks", record_of(trick_keys()), R"(all are on; {"synergy": false} turns one off)",
      [](Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
        read_record(in, trick_keys(), design.tricks, given, key, key.shape);
      },
      [](const Design& design, const Design& /*same*/) {
        return write_record(design, trick_keys(), design.tricks);
      });
}

Key<Design> external_key() {
  return custom_key<Design>(
      "external", Shape::list({}), "ids from elsewhere in the game, which always count as owned",
      [](Resolver& in, Design& /*design*/, const LocatedValue& given, const KeyInfo& key) {
        for (const LocatedValue& word : in.names_in(given, key)) in.add_external(word.text);
      },
      [](const Design& design, const Design& /*same*/) {
        return list_or_null(design.external, [](const std::string& id) { return id; });
      });
}

Key<Design> ignore_key() {
  return custom_key<Design>(
      "ignore", Shape::list({}), "lint findings to accept, each CODE or CODE:ID",
      [](Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
        for (const LocatedValue& word : in.names_in(given, key)) {
          design.ignore.push_back({word.text, word.place});
        }
      },
      [](const Design& design, const Design& /*same*/) {
        return list_or_null(design.ignore, [](const Ignored& ignored) { return ignored.text; });
      });
}

Keys<Design> make_rule_keys() {
  const Shape rerolls = Shape::whole(0, limits::rerolls);
  return {
      custom_key<Design>("format", Shape::whole(1, design_format),
                         "the version of the design file format", read_format, write_format)
          .cosmetic(),
      plain_key("name", &Design::name, {}, "what reports call the design").cosmetic(),
      plain_key("levels", &Design::levels, Shape::whole(1, limits::levels), "level-ups in a run"),
      plain_key("offer_size", &Design::offer_size, Shape::whole(1, limits::offer_size),
                "cards in a hand"),
      plain_key("picks", &Design::picks, Shape::whole(1, limits::offer_size),
                "cards taken from one hand")
          .added_later(),
      hand_key<Design>().added_later(),
      plain_key("once", &Design::once, Shape::of(Shape::Type::flag),
                "true if an upgrade that is shown and not picked leaves the pool")
          .added_later(),
      plain_key("free_rerolls", &Design::free_rerolls, rerolls,
                "rerolls for each choice, which are not kept")
          .added_later(),
      plain_key("starting_rerolls", &Design::starting_rerolls, rerolls, "rerolls for a whole run"),
      plain_key("starting_banishes", &Design::starting_banishes, rerolls,
                "banishes for a whole run"),
      plain_key("skip_rerolls", &Design::skip_rerolls, rerolls,
                "rerolls gained by skipping a hand"),
      plain_key("synergy_multiplier", &Design::synergy_multiplier,
                Shape::number(1 / limits::weight, limits::synergy_multiplier),
                "multiplies the weight of an upgrade that has an owned tag"),
      plain_key("owned_chance", &Design::owned_chance, Shape::number(0, 1),
                "the chance that a card is drawn from the owned upgrades alone"),
      plain_key("points_per_level", &Design::points_per_level, Shape::whole(0, limits::points),
                "skill points that each level brings"),
      tricks_key(),
      plain_key("draw", &Design::draw, Shape::choice({"tiers", "weights"}),
                "tiers rolls a rarity and then a card; weights draws once, by odds times weight"),
      plain_key("empty_rarity", &Design::empty_rarity, Shape::choice({"reweigh", "downgrade"}),
                "where the odds of a rarity with no card left go: to all others, or to the next"),
      rarities_key(),
      pity_key(),
      sources_key(),
      custom_key<Design>("slots", Shape::map(Shape::whole(0, max_count)),
                         "how many different entries each slot holds; 1 if it is not listed",
                         read_slots, write_slots),
      external_key(),
      start_key(),
      builds_key(),
      players_key(),
      custom_key<Design>("policy", {},
                         "the simulated player: random, synergy, greedy, build:ID or player:NAME",
                         read_policy,
                         [](const Design& design, const Design& /*same*/) {
                           return JsonValue(policy_name(design, design.policy));
                         })
          .naming_entries(),
      custom_key<Design>("expect", Shape::list(record_of(expectation_keys()).or_else({})),
                         R"(what `perksim check` holds the design to, like "dead_offer_rate == 0")",
                         read_expect, write_expect)
          .cosmetic(),
      ignore_key().cosmetic(),
  };
}

}  // namespace

const Keys<Design>& rule_keys() {
  static const Keys<Design> keys = make_rule_keys();
  return keys;
}

const Shape& rules_shape() {
  static const Shape shape = record_of(rule_keys());
  return shape;
}

}  // namespace perksim
