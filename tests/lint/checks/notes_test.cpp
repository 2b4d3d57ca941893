#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(notes)

BOOST_AUTO_TEST_CASE(an_exclusion_is_one_way_unless_the_other_side_names_it_or_what_it_provides) {
  BOOST_TEST(messages_of("one-way-exclusion", tree_of(R"({"id": "a", "excludes": "b"}, {"id": "b"},
    {"id": "c", "provides": "n", "excludes": "d"}, {"id": "d", "excludes": "n"})")) ==
             R"("a" excludes "b", which does not exclude it in return
if the game checks only one side, add "a" to its excludes (d.json:1))");
}

BOOST_AUTO_TEST_CASE(a_lonely_tag_is_one_typo_from_another) {
  BOOST_TEST(messages_of("lonely-tag", pool_of(R"({"id": "a", "tags": ["shcok", "tier1", "ice"]},
    {"id": "b", "tags": ["shock", "tier2"]}, {"id": "c", "tags": "Shock"})")) ==
             "only \"a\" has the tag \"shcok\"\ndid you mean \"shock\" (2 entries)?");
}

BOOST_AUTO_TEST_CASE(one_value_for_several_rarities_is_noted) {
  const auto notes = [](const std::string& fields) {
    return messages_of("flat-value", R"({"format": 2, "rarities": {"tin": 9, "gold": 1},
        "upgrades": [{"id": "b", "rarity": "tin"}, {"id": "a", )" +
                                         fields + "}]}");
  };
  const std::string rolled = R"("rarity": ["tin", "gold"])";
  BOOST_TEST(
      notes(rolled + R"(, "value": 5)")
          .starts_with(
              R"("a" has one value for all its rarities, so "gold" is worth no more than "tin")"));
  BOOST_TEST(!notes(rolled + R"(, "value": [5, 3])").empty());
  BOOST_TEST(notes(rolled + R"(, "value": {"tin": 5, "gold": 8})").empty());
  BOOST_TEST(notes(rolled + R"(, "value": 0)").empty());
  BOOST_TEST(notes(rolled).empty());
  BOOST_TEST(notes(R"("rarity": "gold", "value": 5)").empty());
}

BOOST_AUTO_TEST_CASE(the_tree_budget_adds_up_every_rank) {
  BOOST_TEST(
      messages_of(
          "tree-budget",
          tree_of(R"({"id": "a", "cost": [1, 2, 3]}, {"id": "b", "cost": 500, "max_rank": 2})",
                  R"("levels": 10, "points_per_level": 20)")) ==
      "the whole tree costs 1,006 points; a run of 10 levels has 200, or 19% of it");
}

BOOST_AUTO_TEST_CASE(an_entry_may_exclude_its_group_but_not_its_own_id) {
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "excludes": "a"},
    {"id": "b", "provides": "group", "excludes": "group"},
    {"id": "c", "excludes": "c"}, {"id": "d", "provides": "c"})")) == "self-exclusion:a");
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "excludes": "a"}, {"id": "b", "excludes": "b"},
    {"id": "c", "excludes": "c"}, {"id": "d", "excludes": "d"}, {"id": "e", "excludes": "e"})")) ==
             "self-exclusion:a");
}

BOOST_AUTO_TEST_CASE(a_gap_in_a_series_is_a_step_that_does_not_lead_to_the_one_before) {
  const auto gaps_if_third_needs = [](const std::string& needs) {
    return messages_of("series-gap", tree_of(R"({"id": "a", "name": "Aim I"},
      {"id": "b", "name": "Aim II", "requires": "a"}, {"id": "between", "requires": "b"},
      {"id": "d", "name": "Aim IV", "requires": "c"}, {"id": "c", "name": "Aim III", "requires": ")" +
                                             needs + "\"}"));
  };
  BOOST_TEST(gaps_if_third_needs("a").starts_with(R"("c" does not need "b")"));
  BOOST_TEST(gaps_if_third_needs("b") == "");
  BOOST_TEST(gaps_if_third_needs("between") == "");
  BOOST_TEST(gaps_if_third_needs("misspelt") == "");
  BOOST_TEST(
      messages_of("series-gap", tree_of(R"({"id": "node1"}, {"id": "node2", "requires": "node1"},
    {"id": "node3", "requires": "node1"}, {"id": "node4", "requires": "node3"})")) == "");
}

BOOST_AUTO_TEST_CASE(a_rarity_is_inverted_if_its_card_beats_every_commoner_one) {
  const auto inversions_at = [](const std::string& odds) {
    return messages_of(
        "rarity-inversion",
        pool_of(R"({"id": "a", "weight": 3}, {"id": "b"}, {"id": "gem", "rarity": "rare"})",
                R"("rarities": )" + odds));
  };
  // Of the common 50%, "a" has three quarters.
  BOOST_TEST(
      inversions_at(R"({"common": 50, "rare": 50})")
          .starts_with(
              R"("gem" is of the rarity "rare", but likelier than any card of "common": 50% of draws, against at most 37.5%)"));
  BOOST_TEST(inversions_at(R"({"common": 40, "rare": 30})") == "");
  BOOST_TEST(inversions_at(R"({"common": 40, "rare": {"weight": 1, "per_level": 9}})") == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
