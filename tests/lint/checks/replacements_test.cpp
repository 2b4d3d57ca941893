#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(replacement_checks)

BOOST_AUTO_TEST_CASE(evolutions_that_take_their_weapons_slots_are_clean) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "levels": 6, "slots": {"arm": 2}, "builds": {"both": ["lash", "staff"]},
    "upgrades": [{"id": "whip", "max_rank": 2, "slot": "arm"},
      {"id": "wand", "max_rank": 2, "slot": "arm"},
      {"id": "lash", "max_rank": 1, "slot": "arm", "replaces": "whip", "requires": "whip:max"},
      {"id": "staff", "max_rank": 1, "slot": "arm", "replaces": "wand",
      "requires": "wand:max"}]})") == "");
  BOOST_TEST(problems_in(R"({"format": 2,
    "levels": 5, "slots": {"arm": 2}, "builds": {"both": ["lash", "staff"]},
    "upgrades": [{"id": "whip", "max_rank": 2, "slot": "arm"},
      {"id": "wand", "max_rank": 2, "slot": "arm"},
      {"id": "lash", "max_rank": 1, "slot": "arm", "replaces": "whip", "requires": "whip:max"},
      {"id": "staff", "max_rank": 1, "slot": "arm", "replaces": "wand",
      "requires": "wand:max"}]})") == "out-of-budget:both");
  BOOST_TEST(
      messages_of("exclusion-conflict", R"({"format": 2,
    "slots": {"arm": 1}, "builds": {"both": ["lash", "staff"]},
    "upgrades": [{"id": "whip", "max_rank": 2, "slot": "arm"},
      {"id": "wand", "max_rank": 2, "slot": "arm"},
      {"id": "lash", "max_rank": 1, "slot": "arm", "replaces": "whip", "requires": "whip:max"},
      {"id": "staff", "max_rank": 1, "slot": "arm", "replaces": "wand",
      "requires": "wand:max"}]})") ==
      R"(build "both" needs more than the 1 entry that the slot "arm" holds: there is no room for "staff", and nothing makes enough room first
give the slot "arm" more room in "slots", or move an entry to another slot)");
  BOOST_TEST(messages_of("pool-runs-dry", R"({"format": 2,
    "levels": 7, "slots": {"arm": 2},
    "upgrades": [{"id": "whip", "max_rank": 2, "slot": "arm"},
      {"id": "wand", "max_rank": 2, "slot": "arm"},
      {"id": "lash", "max_rank": 1, "slot": "arm", "replaces": "whip", "requires": "whip:max"},
      {"id": "staff", "max_rank": 1, "slot": "arm", "replaces": "wand",
      "requires": "wand:max"}]})") ==
             R"(the pool holds at most 6 picks for a run of 7 levels, so it runs dry by level 7
add ranks or upgrades, or a fallback such as {"id": "heal", "fallback": true})");
}

BOOST_AUTO_TEST_CASE(a_replacer_must_be_able_to_own_what_it_replaces) {
  BOOST_TEST(messages_of("exclusion-conflict", R"({"format": 2,
    "skills": [{"id": "cub"}, {"id": "bear", "replaces": "cub", "excludes": "cub"}]})") ==
             R"("bear" replaces "cub", which it excludes
remove the exclusion (d.json:2); what is replaced must be owned first, and is never offered again)");
  BOOST_TEST(messages_of("exclusion-conflict", R"({"format": 2,
    "skills": [{"id": "cub", "excludes": "bear"}, {"id": "bear", "replaces": "cub"}]})") ==
             R"("bear" replaces "cub", which excludes it
remove the exclusion (d.json:2); what is replaced must be owned first, and is never offered again)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "skills": [{"id": "cub", "max_rank": 2},
      {"id": "bear", "replaces": "cub", "requires": "cub:3"}]})") == "impossible-rank:bear");
  BOOST_TEST(messages_of("unreachable", R"({"format": 2,
    "upgrades": [{"id": "cub", "weight": 0}, {"id": "pup", "provides": "cub"},
      {"id": "bear", "replaces": "cub"}]})") ==
             R"("bear" replaces "cub", which is never offered (its weight is 0)
give "cub" (d.json:2) a weight above 0; if the game gives it to the player, put it in "start")");
  BOOST_TEST(messages_of("cycle", R"({"format": 2,
    "skills": [{"id": "cub", "requires": "bear"}, {"id": "pup", "provides": "cub"},
      {"id": "bear", "replaces": "cub"}]})") ==
             R"("cub" needs itself through a loop: cub -> bear -> cub
"bear" replaces "cub", and so needs it owned first
remove one of these requirements, add an option outside the loop with requires_any, or put one of the entries in "start")");
  BOOST_TEST(
      messages_of("level-inversion", R"({"format": 2,
    "skills": [{"id": "cub", "min_level": 5},
      {"id": "bear", "replaces": "cub", "min_level": 2}]})") ==
      R"("bear" has min_level 2, but what it replaces cannot be owned before level 5, the min_level of "cub"
raise its min_level, or lower that of "cub" (d.json:2))");
  BOOST_TEST(
      messages_of("out-of-budget", R"({"format": 2,
    "skills": [{"id": "cub", "min_level": 5},
      {"id": "bear", "replaces": "cub", "until_level": 2}]})") ==
      R"("bear" can be taken only until level 2, but what it replaces cannot be owned before level 5, when "cub" opens
raise its until_level to 5 or more, or let "cub" open earlier)");
}

BOOST_AUTO_TEST_CASE(what_the_start_replaces_gains_no_rank) {
  BOOST_TEST(
      messages_of("exclusion-conflict", R"({"format": 2,
    "start": ["cub", "bear"],
    "skills": [{"id": "cub", "max_rank": 2}, {"id": "bear", "replaces": "cub"},
      {"id": "den", "requires": "cub:2"}]})") ==
      R"("den" needs more of "cub", which is replaced by "bear", and every run starts with that
take "bear" out of "start", or put the ranks that are needed there too)");
}

BOOST_AUTO_TEST_CASE(only_a_written_requirement_can_be_redundant) {
  BOOST_TEST(messages_of("redundant-requirement", R"({"format": 2,
    "skills": [{"id": "cub"}, {"id": "den", "requires": "cub"},
      {"id": "bear", "replaces": "cub", "requires": "den"}]})") == "");
  BOOST_TEST(messages_of("redundant-requirement", R"({"format": 2,
    "skills": [{"id": "den"}, {"id": "cub", "requires": "den"},
      {"id": "bear", "replaces": "cub", "requires": "den"}]})") ==
             R"("bear" needs "den", which replacing "cub" already implies
you can remove it without changing how the game plays)");
}

BOOST_AUTO_TEST_CASE(a_step_of_a_series_may_follow_by_replacing_or_by_being_raised) {
  BOOST_TEST(
      messages_of("series-gap", R"({
    "upgrades": [{"id": "aim_1"}, {"id": "aim_2", "requires": "aim_1"}, {"id": "aim_3"},
      {"id": "aim_4", "requires": "aim_3"}]})") ==
      R"("aim_3" does not need "aim_2", though each other step of its series needs the one before
add "aim_2" to its requirement, unless a player may skip it)");
  BOOST_TEST(messages_of("series-gap", R"({"format": 2,
    "upgrades": [{"id": "aim_1"}, {"id": "aim_2", "requires": "aim_1"},
      {"id": "aim_3", "replaces": "aim_2"}, {"id": "aim_4", "requires": "aim_3"},
      {"id": "scope", "provides": "aim_2"}]})") == "");
  BOOST_TEST(messages_of("series-gap", R"({"format": 2,
    "upgrades": [{"id": "aim_1"},
      {"id": "aim_2", "requires": "aim_1", "changes": {"upgrades.aim_3.weight": "+1"}},
      {"id": "aim_3", "weight": 0}, {"id": "aim_4", "requires": "aim_3"}]})") == "");
}

BOOST_AUTO_TEST_CASE(the_pool_counts_only_the_evolutions_that_fit_the_slot) {
  const char* upgrades = R"({"id": "whip", "max_rank": 2, "slot": "arm"},
    {"id": "wand", "max_rank": 2, "slot": "arm"},
    {"id": "lash", "max_rank": 1, "slot": "arm", "replaces": "whip"},
    {"id": "staff", "max_rank": 1, "slot": "arm", "replaces": "wand"})";
  BOOST_TEST(problems_in(pool_of(upgrades, R"("format": 2, "slots": {"arm": 1}, "levels": 3)")) ==
             "");
  BOOST_TEST(problems_in(pool_of(upgrades, R"("format": 2, "slots": {"arm": 1}, "levels": 4)")) ==
             "pool-runs-dry");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
