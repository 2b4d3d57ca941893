#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/linted.hpp"
#include "tests/support/skill_grid.hpp"

// The path search with its warm start, as seen in lint's findings.

namespace perksim {

BOOST_AUTO_TEST_SUITE(warm_path_finder)

BOOST_AUTO_TEST_CASE(needs_that_exclude_each_other_conflict_unless_there_is_another_way) {
  const std::string sides = R"({"id": "day", "excludes": "night"}, {"id": "night"},
    {"id": "owl", "requires": "night"}, {"id": "bat", "requires": "night"}, {"id": "cat"}, )";
  BOOST_TEST(problems_in(tree_of(sides + R"({"id": "x", "requires": ["day", "owl"]})")) ==
             "exclusion-conflict:x");
  BOOST_TEST(problems_in(tree_of(sides + R"({"id": "x", "requires": ["day", "owl|bat"]})")) ==
             "exclusion-conflict:x");
  BOOST_TEST(problems_in(tree_of(sides + R"({"id": "x", "requires": ["day", "owl|cat"]})")) ==
             "dead-alternative:x");
  BOOST_TEST(problems_in(tree_of(sides + R"({"id": "x", "requires": "day|owl"})")) == "");
  BOOST_TEST(problems_in(tree_of(sides, R"("builds": {"both": ["day", "bat"]})")) ==
             "exclusion-conflict:both");
}

BOOST_AUTO_TEST_CASE(excluding_a_name_spares_the_provider_that_says_so) {
  const std::string stances = R"({"id": "a", "provides": "stance", "excludes": "stance"},
    {"id": "b", "provides": "stance", "excludes": "stance"}, )";
  BOOST_TEST(problems_in(tree_of(stances + R"({"id": "x", "requires": "stance"})")) == "");
  BOOST_TEST(problems_in(tree_of(stances + R"({"id": "x", "requires": ["a", "b"]})")) ==
             "exclusion-conflict:x");
}

BOOST_AUTO_TEST_CASE(a_path_must_fit_its_slots) {
  const char* skills = R"({"id": "a", "slot": "arm"}, {"id": "b", "slot": "arm", "requires": "a"},
    {"id": "c", "slot": "arm", "requires": "b"})";
  BOOST_TEST(problems_in(tree_of(skills, R"("slots": {"arm": 3})")) == "");
  BOOST_TEST(
      messages_of("exclusion-conflict", tree_of(skills, R"("slots": {"arm": 2})")) ==
      R"("c" needs more than the 2 entries that the slot "arm" holds: there is no room for "a"
give the slot "arm" more room in "slots", or move an entry to another slot)");
}

BOOST_AUTO_TEST_CASE(only_one_side_of_an_either_or_counts_toward_min_spent) {
  const std::string tier = R"({"id": "a", "excludes": "b"}, {"id": "b", "max_rank": 2},
    {"id": "c", "slot": "s"}, {"id": "d", "slot": "s"}, )";
  BOOST_TEST(problems_in(tree_of(tier + R"({"id": "x", "min_spent": 3})")) == "");
  BOOST_TEST(problems_in(tree_of(tier + R"({"id": "x", "min_spent": 3, "requires": "a"})")) ==
             "unreachable:x");
  BOOST_TEST(messages_of("unreachable", tree_of(tier + R"({"id": "x", "min_spent": 4})")) ==
             R"("x" needs 4 points spent first, but exclusions or slots leave too few ranks to buy
lower the min_spent, or add ranks that can be owned together with it)");
}

BOOST_AUTO_TEST_CASE(a_tag_count_above_a_slot_is_found_without_trying_every_set) {
  std::string pool = R"({"id": "arsenal", "requires": "#gun:13"})";
  for (int i = 0; i < 60; ++i)
    pool += fmt::format(R"(, {{"id": "g{}", "tags": "gun", "slot": "belt"}})", i);
  BOOST_TEST(problems_in(pool_of(pool, R"("slots": {"belt": 12})")) ==
             "exclusion-conflict:arsenal");
  BOOST_TEST(problems_in(pool_of(pool, R"("slots": {"belt": 13})")) == "");
  BOOST_TEST(problems_in(pool_of(pool, R"("slots": {"belt": 13}, "levels": 13)")) ==
             "out-of-budget:arsenal");
}

BOOST_AUTO_TEST_CASE(a_search_that_is_cut_short_says_so_and_raises_no_alarm) {
  std::string skills = R"({"id": "x", "requires": "#t:41"})";
  for (int i = 0; i < 40; ++i) {
    skills += fmt::format(
        R"(, {{"id": "a{0}", "tags": "t", "excludes": "b{0}"}}, {{"id": "b{0}", "tags": "t"}})", i);
  }
  BOOST_TEST(problems_in(tree_of(skills)) == "");
  BOOST_TEST(messages_of("search-cut-short", tree_of(skills)) ==
             R"(the search for conflicts was cut short at "x"
lint assumed that nothing is wrong there, so it may have missed a problem)");
}

BOOST_AUTO_TEST_CASE(a_shared_need_is_paid_once_and_separate_needs_add_up) {
  const char* diamond =
      R"({"id": "root", "cost": [1, 2, 9]}, {"id": "left", "cost": 2, "requires": "root:2"},
    {"id": "right", "cost": 2, "requires": "root"}, {"id": "top", "requires": ["left", "right"]},
    {"id": "over", "cost": 0, "requires": "top"})";
  BOOST_TEST(problems_in(tree_of(diamond, R"("levels": 8)")) == "");
  BOOST_TEST(
      messages_of("out-of-budget", tree_of(diamond, R"("levels": 3, "points_per_level": 2)")) ==
      R"("top" takes at least 8 points by its cheapest path, but a run of 3 levels has 6
this also blocks 1 skill: "over"
make the path cheaper, or raise levels to 4)");
}

BOOST_AUTO_TEST_CASE(the_min_spent_of_different_branches_adds_up) {
  const char* skills =
      R"({"id": "a", "branch": "A", "max_rank": 9}, {"id": "b", "branch": "B", "max_rank": 9},
    {"id": "a2", "branch": "A", "min_spent": 4}, {"id": "b2", "branch": "B", "min_spent": 4})";
  BOOST_TEST(problems_in(tree_of(skills, R"("levels": 10, "builds": {"both": ["a2", "b2"]})")) ==
             "");
  BOOST_TEST(problems_in(tree_of(skills, R"("levels": 9, "builds": {"both": ["a2", "b2"]})")) ==
             "out-of-budget:both");
}

BOOST_AUTO_TEST_CASE(a_web_of_any_ofs_is_measured_exactly) {
  const std::string grid = grid_of_skills(15);
  BOOST_TEST(problems_in(tree_of(grid, R"("levels": 29)")) == "");
  BOOST_TEST(problems_in(tree_of(grid, R"("levels": 28)")) == "out-of-budget:14-14");
  BOOST_TEST(messages_of("search-cut-short", tree_of(grid, R"("levels": 20)")) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
