#include <boost/test/unit_test.hpp>

#include "sim/design/schedule.hpp"
#include "tests/read/reading.hpp"

namespace perksim {

namespace {

/// `rules` are members of the top object, on line 1.
std::string with_small_pool(const std::string& rules) {
  return "{" + rules + R"(,
    "upgrades": [{"id": "a", "max_rank": 2, "slot": "hand"}, {"id": "b", "slot": "hand"},
                 {"id": "c", "excludes": "a"}]})";
}

std::string only_finding(const std::string& rules) {
  const auto findings = resolution_of(with_small_pool(rules)).findings;
  return findings.size() == 1 ? findings[0].code->name + (": " + findings[0].message)
                              : listing_of(findings);
}

Design design_with_upgrades(const std::string& upgrades) {
  return design_from(R"({"upgrades": [)" + upgrades + "]}");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_rules)

BOOST_AUTO_TEST_CASE(keys_match_whatever_their_case_and_separators) {
  const Design design = design_from(with_small_pool(
      R"("Offer Size": "5", "tricks": {"pickThree": "no"}, "DRAW": "Weights", "owned_chance": "30%")"));
  BOOST_TEST(design.offer_size == 5);
  BOOST_TEST(!design.tricks.pick_three);
  BOOST_TEST((design.draw == DrawRule::weights));
  BOOST_TEST(design.owned_chance == 0.3);
  BOOST_TEST(!design.levels_stated);
}

BOOST_AUTO_TEST_CASE(a_bad_value_says_what_would_fit) {
  BOOST_TEST(findings_of(with_small_pool(R"("offer_size": 0)")) ==
             "1:16 error[bad-value] offer_size cannot be 0\n"
             " = write a whole number from 1 to 100\n"
             " = offer_size: cards in a hand\n");
}

BOOST_AUTO_TEST_CASE(a_rule_that_cannot_work_is_one_finding) {
  const std::string odds = R"("rarities": {"common": 9, "rare": 1}, )";
  const NamedTexts cases{
      {R"("format": 3)",
       "bad-value: the design has format 3, and this perksim reads up to format 2"},
      {R"("levels": 10001)", "bad-value: levels cannot be 10001"},
      {R"("levels": 2.5)", "bad-value: levels cannot be 2.5"},
      {R"("synergy_multiplier": 0)", "bad-value: synergy_multiplier cannot be 0"},
      {R"("levels": 3, "colour": 1)",
       R"(unknown-field: "colour" is not a rule, so it was not read)"},
      {R"("tricks": {"synergi": false})", R"(unknown-field: tricks has no key "synergi")"},
      {R"("policy": "build:x")", R"(unknown-reference: there is no policy "build:x")"},
      {R"("rarities": {"common": 0})", "bad-value: the rarities' odds add up to 0 at level 1"},
      {R"("rarities": [{"id": "x", "weight": 4, "per_level": -1}])",
       "bad-value: the rarities' odds add up to 0 at level 5"},
      {R"("rarities": [{"id": "x", "weight": 4}, {"id": "y"}])",
       R"(bad-value: the rarity "y" has no odds)"},
      {R"("rarities": {"x": -1})", R"(bad-value: the odds of "x" cannot be -1)"},
      {odds + R"("pity": {"rarity": "common"})",
       R"(bad-value: pity cannot favour "common", the commonest rarity)"},
      {odds + R"("pity": {"counts": ["epic"]})", R"(unknown-rarity: there is no rarity "epic")"},
      {odds + R"("sources": [{"id": "s", "rarities": {"rar": 1}}])",
       R"(unknown-rarity: there is no rarity "rar")"},
      {odds + R"("sources": [{"id": "s", "rarities": {"rare": 0}}])",
       R"(bad-value: the odds of the source "s" add up to 0)"},
      {R"("sources": [{"id": "s", "from": 4, "to": 3}])",
       R"(bad-value: the source "s" runs from level 4 to level 3)"},
      {R"("sources": [{"id": "s"}, {"id": "s"}])",
       R"(duplicate-id: there is already a source "s")"},
      {R"("start": ["a:3"])", R"(bad-value: start has rank 3 of "a", which stops at rank 2)"},
      {R"("start": ["b:max"])", R"(bad-value: start has the top rank of "b", which has no limit)"},
      {R"("start": ["a", "b"])",
       R"(bad-value: start has no room for "b": the slot "hand" holds 1)"},
      {R"("start": ["c", "a"])",
       R"(bad-value: start has both "c" and "a", which exclude each other)"},
      {R"("start": ["a|b"])", R"(bad-value: start needs entries, and "a or b" is not one)"},
      {R"("start": ["z"])", R"(unknown-reference: start has "z", which does not exist)"},
      {R"("slots": {"hands": 2})",
       R"(unknown-slot: "a" is in the slot "hand", which "slots" does not list)"},
      {R"("builds": {"x": ["z"]})", R"(unknown-reference: "x" requires "z", which does not exist)"},
      {R"("variants": {"v": {"lvls": 2}})",
       R"(bad-value: in the variant "v", there is no setting "lvls")"},
      {R"("variants": {"v": {"start": "a:3"}})",
       R"(bad-value: in the variant "v", start has rank 3 of "a", which stops at rank 2)"},
  };
  for (const auto& each : cases) BOOST_TEST(only_finding(each.first) == each.second);
}

BOOST_AUTO_TEST_CASE(odds_may_be_zero_at_levels_that_another_source_wins) {
  const Design design =
      design_from(with_small_pool(R"("rarities": [{"id": "x", "weight": 1, "from": 3}],
      "sources": [{"id": "early", "to": 2, "rarities": {"x": 5}}])"));
  BOOST_TEST(stated_odds(design, SourceIndex{1}, 1)[0] == 5);
}

BOOST_AUTO_TEST_CASE(rarities_that_nobody_lists_are_taken_commonest_first) {
  const auto order_in = [](const std::string& rows) {
    std::string order;
    for (const Rarity& rarity :
         resolution_of("id,rarity,weight\n" + rows, "t.csv").design.rarities) {
      order += rarity.id + " ";
    }
    return order;
  };
  BOOST_TEST(order_in("a,epic,1\nb,normal,50\nc,rare,5\nd,cursed,2\n") ==
             "normal rare cursed epic ");
  BOOST_TEST(order_in("a,rare,1\nb,cursed,50\nc,common,5\n") == "cursed common rare ");
  BOOST_TEST(order_in("a,rare\nb,cursed\nc,common\n") == "common rare cursed ");
  BOOST_TEST(order_in("a,SSR\nb,R\nc,SR\nd,R\ne,SR\nf,R\n") == "R SR SSR ");
  BOOST_TEST(order_in("a,2,9\nb,1,1\n") == "1 2 ");
}

BOOST_AUTO_TEST_CASE(usual_names_take_the_usual_order_and_others_stay_as_written) {
  const auto odds = [](const std::string& rarities) {
    return design_from(with_small_pool("\"rarities\": " + rarities));
  };
  BOOST_TEST(rule_of(odds(R"({"epic": 1, "Common": 9, "rare": 3})"), "rarities") ==
             R"({"Common":9,"rare":3,"epic":1})");
  BOOST_TEST(odds(R"({"epic": 1, "Common": 9, "rare": 3})").rare_tier == 1U);
  BOOST_TEST(rule_of(odds(R"({"rare": 1, "odd": 9, "common": 3})"), "rarities") ==
             R"({"rare":1,"odd":9,"common":3})");
  BOOST_TEST(odds(R"({"rare": 1, "odd": 9, "common": 3})").rare_tier == 2U);
  BOOST_TEST(!odds(R"({"common": 9, "rare": 1})").pity);
}

BOOST_AUTO_TEST_CASE(unstated_odds_are_inferred_or_missing_but_never_invented) {
  const Design weighted = design_with_upgrades(
      R"({"id": 1, "weight": 2, "rarity": "odd"}, {"id": 2, "weight": 1, "rarity": "rare"}, {"id": 3, "fallback": true})");
  BOOST_TEST((weighted.odds_origin == OddsOrigin::by_weight && weighted.draw == DrawRule::weights));
  BOOST_TEST(rule_of(weighted, "rarities") == R"({"odd":1,"rare":1})");

  const Design single = design_with_upgrades(R"({"id": 1, "weight": 2}, {"id": 2})");
  BOOST_TEST((single.odds_origin == OddsOrigin::single && single.rare_tier == none));

  const Design usual = design_with_upgrades(R"({"id": 1, "rarity": "Rare"}, {"id": 2})");
  BOOST_TEST(rule_of(usual, "rarities") == R"({"common":60,"uncommon":37,"rare":3})");
  BOOST_TEST((usual.pity && usual.pity->step == 1));

  const Design graded = design_with_upgrades(R"({"id": 1, "rarity": 10}, {"id": 2, "rarity": 9})");
  BOOST_TEST((graded.odds_origin == OddsOrigin::missing));
  BOOST_TEST(graded.rarities[0].id == "9");
}

BOOST_AUTO_TEST_CASE(a_misspelt_rarity_does_not_become_a_new_one_in_silence) {
  BOOST_TEST(outcome_of("t.csv", "id,rarity\na,comon\nb,rare\nc,rare+\n") ==
             R"(2:2 warning[unknown-rarity] "comon" was taken for a rarity of its own)");
}

BOOST_AUTO_TEST_CASE(a_games_own_key_is_a_misspelt_rule_only_if_it_is_plainly_one) {
  const auto beside_nodes = [](const std::string& member) {
    return links_of("{" + member + R"(, "nodes": [{"id": "a"}, {"id": "b", "parent": "a"}]})");
  };
  for (const char* slip : {R"("levles": 3)", R"("pointsPerLevl": 2)", R"("rarites": {"rare": 1})"})
    BOOST_TEST(beside_nodes(slip) == "[unknown-field] a b<a", slip);
  for (const char* own :
       {R"("level": 3)", R"("levers": ["x"])", R"("drag": 0.5)", R"("tracks": 4)"})
    BOOST_TEST(beside_nodes(own) == "a b<a", own);
}

BOOST_AUTO_TEST_CASE(several_files_are_one_design_and_must_agree) {
  const NamedTexts files{{"rules.json", R"({"levels": 5, "start": "grit"})"},
                         {"tree.json", R"({"levels": "5", "skills": [{"id": "grit"}]})"},
                         {"pool.csv", "id,weight,needs\nember,2,grit\n"},
                         {"more.json", R"({"levels": 6})"}};
  BOOST_TEST(
      outcome_of(draft_of(files, {}, 3)) ==
      R"(ember{"requires":["grit"],"rarity":"common","weight":2} grit{"max_rank":1,"cost":1})");
  BOOST_TEST(resolve(draft_of(files, {}, 3)).design.name == "rules");
  BOOST_TEST(outcome_of(draft_of(files, {}, 4)) ==
             "1:2 error[bad-value] levels is 6 here, but 5 at rules.json:1");
}

BOOST_AUTO_TEST_CASE(a_file_that_cannot_be_parsed_raises_no_alarm_in_the_others) {
  BOOST_TEST(outcome_of(draft_of({{"a.json", R"({"start": "grit"})"}, {"b.json", "["}}, {}, 2)) ==
             "1:1 error[syntax] the file ends before this bracket is closed");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
