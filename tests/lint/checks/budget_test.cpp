#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(budget_checks)

BOOST_AUTO_TEST_CASE(the_budget_counts_only_where_levels_are_stated) {
  const char* skills = R"({"id": "a", "cost": 31}, {"id": "b", "min_level": 31})";
  BOOST_TEST(problems_in(tree_of(skills)) == "");
  BOOST_TEST(problems_in(tree_of(skills, R"("levels": 30)")) == "out-of-budget:a out-of-budget:b");
  BOOST_TEST(problems_in(tree_of(skills), {.overrides = {{"levels", "31"}}}) == "");
}

BOOST_AUTO_TEST_CASE(picks_are_limited_by_the_levels_and_by_the_sources) {
  BOOST_TEST(messages_of("out-of-budget", pool_of(R"({"id": "a"}, {"id": "b", "requires": "a:5"})",
                                                  R"("levels": 5)")) ==
             R"("b" takes at least 6 picks by its shortest path, but a run has 5 levels
ask for fewer ranks, or raise levels to 6)");
  BOOST_TEST(
      messages_of("out-of-budget",
                  pool_of(R"({"id": "a", "sources": "boss"}, {"id": "b", "requires": "a:3"})",
                          R"("levels": 20, "sources": [{"id": "boss", "every": 10}])")) ==
      R"("b" needs rank 3 of "a", which is offered at only 2 levels
ask for a lower rank, or offer it at more levels)");
}

BOOST_AUTO_TEST_CASE(a_card_that_opens_after_its_last_offer_needs_a_choice_kept_owed) {
  const char* cards =
      R"({"id": "x"}, {"id": "late", "sources": "chest", "min_level": 6}, {"id": "next", "requires": "late"})";
  const std::string chest = R"("sources": [{"id": "chest", "levels": [3], "offer_size": 1}])";
  for (const std::string& rules : {chest, chest + R"(, "levels": 10)"}) {
    BOOST_TEST(
        messages_of("owed-choice", pool_of(cards, rules)) ==
        R"("late" shows only if a choice is kept owed until level 6, which no simulated player does
this also blocks 1 upgrade: "next"
offer "late" at level 6 or later, or lower its min_level to 3)");
  }
  BOOST_TEST(problems_in(pool_of(cards, R"("sources": [{"id": "chest", "levels": [3, 6]}])")) ==
             "");
  BOOST_TEST(problems_in(pool_of(
                 cards, chest + R"(, "variants": {"soon": {"upgrades.late.min_level": 2}})")) ==
             "");
}

BOOST_AUTO_TEST_CASE(so_does_one_whose_requirement_or_whose_turn_comes_too_late) {
  BOOST_TEST(
      messages_of("owed-choice", R"({"levels": 9, "sources": [{"id": "chest", "levels": [3]}],
    "upgrades": [{"id": "x"}, {"id": "gift", "sources": "chest", "requires": "key"}],
    "skills": [{"id": "key", "cost": 5}]})") ==
      R"("gift" shows only if a choice is kept owed until a later level, such as level 5, which no simulated player does
offer "gift" at level 5 or later, or let what it needs be had by level 3)");
  BOOST_TEST(
      messages_of(
          "owed-choice",
          pool_of(R"({"id": "x"}, {"id": "a", "min_level": 4}, {"id": "b", "requires": "a"})",
                  R"("levels": 4)")) ==
      R"("b" needs "a", which comes in time only if a choice is kept owed until a later level, such as level 4, which no simulated player does
let "a" open sooner, or offer the cards of its path at more levels)");
}

BOOST_AUTO_TEST_CASE(no_simulated_player_buys_a_skill_after_the_pick_of_its_level) {
  BOOST_TEST(
      messages_of("owed-choice", R"({"upgrades": [{"id": "x"}, {"id": "relic", "min_level": 5}],
    "skills": [{"id": "oath", "requires": "relic", "until_level": 5}]})") ==
      R"("oath" needs "relic", which comes in time only if points are spent after the pick of level 5, which no simulated player does
let "relic" be had a level sooner, or allow a level more for what needs it)");
}

BOOST_AUTO_TEST_CASE(entries_that_each_fit_their_levels_may_not_fit_together) {
  const std::string both = R"("builds": {"both": ["a", "b"]})";
  BOOST_TEST(
      problems_in(tree_of(
          R"({"id": "a", "cost": 2, "until_level": 3}, {"id": "b", "cost": 2, "until_level": 3})",
          both)) == "out-of-budget:both");
  BOOST_TEST(
      messages_of(
          "out-of-budget",
          pool_of(R"({"id": "x"}, {"id": "a", "sources": "boss"}, {"id": "b", "sources": "boss"})",
                  both + R"(, "sources": [{"id": "boss", "levels": [5]}])")) ==
      R"(build "both" has no path on which every entry is offered and taken in time
offer the cards of one of its paths at more levels, or lower a cost or a min_level on it)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
