#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(requirement_checks)

BOOST_AUTO_TEST_CASE(an_impossible_rank_names_the_limit_and_what_it_blocks) {
  BOOST_TEST(messages_of("impossible-rank", tree_of(R"(
    {"id": "jab", "max_rank": 2},
    {"id": "hook", "requires": "jab:3"},
    {"id": "cross", "requires": "hook"}, {"id": "finish", "requires": "cross"})",
                                                    R"("builds": {"boxer": ["finish"]})")) ==
             R"("hook" needs rank 3 of "jab", which stops at rank 2
this also blocks 2 skills and 1 build: "cross", "finish", build "boxer"
ask for "jab:2", or raise its max_rank (d.json:2))");
}

BOOST_AUTO_TEST_CASE(a_loop_shows_its_path_from_its_first_member) {
  BOOST_TEST(messages_of("cycle", tree_of(R"({"id": "tail", "requires": "c"},
    {"id": "a", "requires": "#gem"}, {"id": "b", "tags": "gem", "requires": "c"},
    {"id": "c", "requires": "a"})")) ==
             R"("a" needs itself through a loop: a -> #gem -> b -> c -> a
this also blocks 1 skill: "tail"
remove one of these requirements, add an option outside the loop with requires_any, or put one of the entries in "start")");
}

BOOST_AUTO_TEST_CASE(a_requirement_is_redundant_only_at_a_rank_that_another_implies) {
  const std::string base = R"({"id": "a", "max_rank": 3}, {"id": "b", "requires": "a:2"}, )";
  const std::string implied = base + R"({"id": "x", "requires": ["a", "b"]})";
  BOOST_TEST(messages_of("redundant-requirement", tree_of(implied)) ==
             "\"x\" needs \"a\", which \"b\" already implies\nyou can remove it without changing "
             "how the game plays");
  BOOST_TEST(messages_of("redundant-requirement", tree_of(implied, R"("start": ["b"])")) == "");
  BOOST_TEST(messages_of("redundant-requirement",
                         tree_of(base + R"({"id": "x", "requires": ["a:3", "b"]})")) == "");
  BOOST_TEST(messages_of("redundant-requirement",
                         tree_of(base + R"({"id": "c"}, {"id": "x", "requires": ["a", "b|c"]})")) ==
             "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
