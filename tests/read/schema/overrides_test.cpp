#include "sim/read/schema/overrides.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

namespace perksim {

namespace {

constexpr const char* changeable = R"({
  "rarities": {"common": 60, "uncommon": 30, "rare": 10},
  "sources": [{"id": "act.1", "every": 5}], "slots": {"Weapon": 2},
  "variants": {"mage": {"start": ["a.b"], "levels": 9, "upgrades.axe.weight": 0}},
  "upgrades": [{"id": "a.b", "slot": "weapon"}, {"id": "axe", "max_rank": 2}], "skills": [{"id": "grit"}]})";

std::string changed_rule(const Override& change, const std::string& key) {
  return rule_of(design_from(changeable, {change}), key);
}

std::string change_refusal(const Override& change) {
  return refusal_of([&] { design_from(changeable, {change}); });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_overrides)

BOOST_AUTO_TEST_CASE(every_form_of_path_reaches_its_rule) {
  BOOST_TEST(changed_rule({"offerSize", "4"}, "offer_size") == "4");
  BOOST_TEST(changed_rule({"start", "axe:2,grit"}, "start") == R"(["axe:2","grit"])");
  BOOST_TEST(changed_rule({"slots.weapon", "6"}, "slots") == R"({"Weapon":6})");
  BOOST_TEST(changed_rule({"builds.x", R"(["axe:max"])"}, "builds") == R"({"x":["axe:max"]})");
  BOOST_TEST(changed_rule({"sources.act.1.every", "4"}, "sources") ==
             R"([{"id":"act.1","every":4}])");
  BOOST_TEST(design_from(changeable, {{"sources.act.1.rarities.rare", "1"}}).sources[1].odds[2] ==
             1);
  BOOST_TEST(design_from(changeable, {{"pity.step", "2"}}).pity->step == 2);
  BOOST_TEST(!design_from(changeable, {{"pity.step", "2"}, {"pity", "false"}}).pity);
  BOOST_TEST(!design_from(changeable, {{"tricks.no_dead_picks", "false"}}).tricks.no_dead_picks);
}

BOOST_AUTO_TEST_CASE(a_change_inside_a_flag_or_text_turns_it_into_an_object_and_keeps_its_members) {
  for (const char* flag : {"false", "true", "none"}) {
    const Design design = design_from(changeable, {{"pity", flag}, {"pity.step", "3"}});
    BOOST_TEST(design.pity.value_or(Pity{}).step == 3, flag);
  }
  const Design design = design_from(changeable, {{"slots", "weapon:6"},
                                                 {"slots.weapon", "5"},
                                                 {"tricks", "synergy:false"},
                                                 {"tricks.pick-three", "false"}});
  BOOST_TEST(design.slots.at(0).capacity == 5);
  BOOST_TEST(!design.tricks.synergy);
  BOOST_TEST(!design.tricks.pick_three);
  BOOST_TEST(refusal_of([] {
               design_from(changeable,
                           {{"sources.act.1.rarities", R"([{"id": "common", "weight": 1}])"},
                            {"sources.act.1.rarities.rare", "1"}});
             }).ends_with("set the whole of it, or write it as an object"));
}

BOOST_AUTO_TEST_CASE(a_change_that_a_sources_list_of_levels_overrules_is_refused) {
  const Override listed{"sources.act.1.levels", "3,7"};
  BOOST_TEST(design_from(changeable, {listed}).sources[1].levels.size() == 2U);
  BOOST_TEST(refusal_of([&] {
               design_from(changeable, {listed, {"sources.act.1.every", "2"}});
             }).starts_with(R"(--set sources.act.1.every=2: the source "act.1" lists its levels)"));
}

BOOST_AUTO_TEST_CASE(odds_change_but_their_order_does_not) {
  BOOST_TEST(changed_rule({"rarities.rare", "99"}, "rarities") ==
             R"({"common":60,"uncommon":30,"rare":99})");
  BOOST_TEST(changed_rule({"rarities", "epic:30,common:70"}, "rarities") ==
             R"({"common":70,"uncommon":0,"rare":0,"epic":30})");
  BOOST_TEST(design_from(changeable, {{"rarities.rare.per_level", "2"}}).rarities[2].per_level ==
             2);
}

BOOST_AUTO_TEST_CASE(assumed_odds_keep_their_pity_and_missing_ones_can_be_filled_in) {
  const Design usual = design_from(R"([{"id": 1, "rarity": "rare"}])", {{"rarities.rare", "5"}});
  BOOST_TEST(rule_of(usual, "rarities") == R"({"common":60,"uncommon":37,"rare":5})");
  BOOST_TEST(usual.pity.has_value());

  const char* own = R"([{"id": 1, "rarity": "gold"}, {"id": 2, "rarity": "tin"}])";
  BOOST_TEST(rule_of(design_from(own, {{"rarities", "tin:9,gold:1"}}), "rarities") ==
             R"({"tin":9,"gold":1})");
  BOOST_TEST((design_from(own, {{"rarities.tin", "9"}}).odds_origin == OddsOrigin::missing));
  BOOST_TEST((design_from(own, {{"rarities.tin", "9"}, {"rarities.gold", "1"}}).odds_origin ==
              OddsOrigin::stated));
}

BOOST_AUTO_TEST_CASE(entries_change_by_id_or_by_pattern_and_the_draft_stays_as_it_was) {
  const Draft draft = read_bytes("design.json", changeable);
  const Design changed = resolve(draft, {},
                                 std::vector<Override>{{"upgrades.*.weight", "2"},
                                                       {"upgrades.a.b.weight", "3"},
                                                       {"upgrades.axe.max_rank", "null"}})
                             .design;
  BOOST_TEST(changed.entries[0].weight == 3);
  BOOST_TEST(changed.entries[1].weight == 2);
  BOOST_TEST(changed.entries[1].max_rank == no_limit);
  BOOST_TEST(resolve(draft).design.entries[1].max_rank == 2);
}

BOOST_AUTO_TEST_CASE(an_id_may_hold_dots_and_the_names_of_fields) {
  for (const std::string id :
       {"a.b", "1.5", "a.", "a.weight", "a.value", "a.value.b", "a.changes.x"}) {
    const std::string path = "upgrades." + id;
    const Design design =
        design_from(R"({"rarities": {"common": 9, "r.x": 1}, "upgrades": [{"id": "a"}, {"id": ")" +
                        id + R"("}]})",
                    {{path + ".weight", "3"},
                     {path + ".value.r.x", "7"},
                     {path + ".value.common", "2"},
                     {path + ".changes.offer_size", "+1"},
                     {"upgrades.a.value.common", "5"},
                     {"upgrades.a.changes." + path + ".weight", "*2"},
                     {"players.p.q", "{}"},
                     {"players.p.q." + id, "4"}});
    BOOST_TEST_CONTEXT(id) {
      const Entry& entry = design.entries[1];
      BOOST_TEST(entry.weight == 3);
      BOOST_TEST(entry.rarity_values == std::vector<double>({2, 7}));
      BOOST_TEST(entry.changes.at(0).path == "offer_size");
      BOOST_TEST(design.entries[0].weight == 1);
      BOOST_TEST(design.entries[0].rarity_values.at(0) == 5);
      BOOST_TEST(design.entries[0].changes.at(0).upgrades.at(0) == 1U);
      BOOST_TEST(design.players.at(0).id == "p.q");
      BOOST_TEST(design.players.at(0).entries.at(0).appeal == 4);
      BOOST_TEST(is_whole_setting(path + ".changes.offer_size"));
      BOOST_TEST(is_weight_setting(path + ".weight"));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_change_keeps_its_decimal_point_in_a_table_of_decimal_commas) {
  const Draft draft = draft_of({{"t.csv", "id;weight\na;2,5\n"}});
  BOOST_TEST(outcome_of(draft, {{"upgrades.a.weight", "1.125"}}) ==
             R"(a{"rarity":"common","weight":1.125})");
}

BOOST_AUTO_TEST_CASE(a_variant_comes_before_the_changes) {
  const Design design = design_from(changeable, {{"levels", "4"}}, "mage");
  BOOST_TEST(design.levels == 4);
  BOOST_TEST(design.start.size() == 1U);
  BOOST_TEST(design.entries[1].weight == 0);
  BOOST_TEST(refusal_of([] { design_from(changeable, {}, "mag"); }) ==
             R"(there is no variant "mag" | did you mean "mage"?)");
}

BOOST_AUTO_TEST_CASE(a_typo_in_a_change_gets_the_nearest_name) {
  BOOST_TEST(change_refusal({"ofer_size", "4"}) ==
             R"(--set ofer_size=4: there is no setting "ofer_size" | did you mean "offer_size"?)");
  const NamedTexts paths{{"guarantee", "pity.guarantee"},   {"pity.stpe", "step"},
                         {"rarities.rar", "rare"},          {"upgrades.axes.weight", "axe"},
                         {"upgrades.axe.wieght", "weight"}, {"slots.wepon", "Weapon"}};
  for (const auto& each : paths) {
    BOOST_TEST(change_refusal({each.first, "4"}).ends_with("did you mean \"" + each.second + "\"?"),
               each.first);
  }
  BOOST_TEST(
      change_refusal({"upgrades.grit.max_rank", "4"}).ends_with("start the path with skills"));
  BOOST_TEST(change_refusal({"levels", ""}).starts_with(R"(--set levels=: levels cannot be "")"));
  BOOST_TEST(
      change_refusal({"pity", "{step"}).starts_with(R"(--set pity={step: "step" is not JSON)"));
}

BOOST_AUTO_TEST_CASE(setting_the_format_comes_too_late_and_gets_a_warning) {
  const std::string skills = R"("skills": [{"id": "a", "unlocks": "b"}, {"id": "b"}]})";
  BOOST_TEST(links_of(draft_of({{"d.json", "{" + skills}}), {{"format", "1"}}) ==
             "[ambiguous-reading] a b<a");
  BOOST_TEST(links_of(draft_of({{"d.json", R"({"format": 2, )" + skills}}), {{"format", "2"}}) ==
             "a b<a");
}

BOOST_AUTO_TEST_CASE(a_hint_does_not_cut_an_id_at_its_dot) {
  BOOST_TEST(change_refusal({"upgrades.a.b", "1"}).ends_with("as in upgrades.ID.max_rank"));
  BOOST_TEST(change_refusal({"sources.act.2.every", "1"}).ends_with(R"(did you mean "act.1"?)"));
  BOOST_TEST(change_refusal({"rarities.ra.re", "1"}).ends_with(R"(did you mean "rare"?)"));
}

BOOST_AUTO_TEST_CASE(whole_number_settings_are_known_by_their_path) {
  for (const char* path : {"offer_size", "pity.guarantee", "sources.a.every", "slots.weapon",
                           "skills.a.b.cost", "rarities.rare.from"}) {
    BOOST_TEST(is_whole_setting(path), path);
  }
  for (const char* path : {"pity.step", "rarities.rare", "upgrades.a.weight",
                           "sources.a.rarities.rare", "owned_chance", "nothing", ""}) {
    BOOST_TEST(!is_whole_setting(path), path);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
