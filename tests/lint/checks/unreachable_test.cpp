#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(unreachable_checks)

BOOST_AUTO_TEST_CASE(what_needs_an_upgrade_that_is_never_offered_is_unreachable) {
  BOOST_TEST(messages_of("unreachable", pool_of(R"({"id": "map", "weight": 0},
    {"id": "dig", "requires": "map"}, {"id": "gold", "requires": "dig"})")) ==
             R"("dig" needs "map", which is never offered (its weight is 0)
this also blocks 1 upgrade: "gold"
give "map" (d.json:1) a weight above 0; if the game gives it to the player, put it in "start")");
}

BOOST_AUTO_TEST_CASE(content_that_is_switched_off_may_need_more_of_its_kind) {
  BOOST_TEST(problems_in(pool_of(R"({"id": "a"}, {"id": "old", "weight": 0},
    {"id": "older", "weight": 0, "requires": "old"})")) == "");
}

BOOST_AUTO_TEST_CASE(min_spent_counts_only_what_can_come_before_it_in_its_branch) {
  BOOST_TEST(messages_of("unreachable", tree_of(R"({"id": "a", "branch": "sea", "max_rank": 2},
    {"id": "land", "cost": 9}, {"id": "b", "branch": "sea", "min_spent": 3, "max_rank": 5},
    {"id": "c", "branch": "sea", "requires": "b"})")) ==
             R"("b" needs 3 points spent in the branch "sea", where only 2 can be spent before it
this also blocks 1 skill: "c"
lower its min_spent to 2, or add ranks to the branch "sea")");
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "max_rank": 2}, {"id": "b", "min_spent": 2})",
                                 R"("start": ["a"])")) == "unreachable:b");
}

BOOST_AUTO_TEST_CASE(a_min_spent_that_only_another_error_blocks_is_listed_under_it) {
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "cost": 3, "requires": "ghost"},
    {"id": "b", "min_spent": 3})")) == "unknown-reference:a");
}

BOOST_AUTO_TEST_CASE(an_option_that_is_never_offered_is_a_dead_alternative) {
  BOOST_TEST(
      messages_of("dead-alternative", pool_of(R"({"id": "key", "weight": 0}, {"id": "bar"},
    {"id": "vault", "requires_any": ["key", "bar"]})")) ==
      R"(one option of "vault" can never be met: it needs "key", which is never offered (its weight is 0)
remove the option, or give "key" (d.json:1) a weight above 0; if the game gives it to the player, put it in "start")");
}

BOOST_AUTO_TEST_CASE(an_option_with_an_error_of_its_own_is_no_dead_alternative) {
  BOOST_TEST(problems_in(tree_of(R"({"id": "a"}, {"id": "loop", "requires": "loop"},
    {"id": "x", "requires_any": ["a", "a:2", "ghost", "loop"]})")) ==
             "cycle:loop impossible-rank:x unknown-reference:x");
}

BOOST_AUTO_TEST_CASE(a_starting_skill_needs_its_min_spent_for_a_higher_rank) {
  const auto tree = [](int others) {
    return fmt::format(R"({{"start": ["ink"], "skills": [
      {{"id": "ink", "max_rank": 2, "branch": "art", "min_spent": 4}},
      {{"id": "pen", "max_rank": {}, "branch": "art"}},
      {{"id": "mural", "max_rank": 2, "cost": 2, "branch": "art", "requires": "ink:2"}},
      {{"id": "fame", "requires": "mural"}}]}})",
                       others);
  };
  BOOST_TEST(problems_in(tree(4)) == "");
  BOOST_TEST(messages_of("unreachable", tree(3)) ==
             R"x("mural" needs "ink:2", which never rises above its starting rank of 1
this also blocks 1 skill: "fame"
ask for a lower rank, or lower the min_spent of "ink" (d.json:2))x");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
