#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

// The requirement graph, reachability in it and its components, as seen in lint's findings.

namespace perksim {

BOOST_AUTO_TEST_SUITE(requirement_graph)

BOOST_AUTO_TEST_CASE(an_entry_does_not_count_toward_its_own_tag_unless_it_starts_owned) {
  const char* skills = R"({"id": "a", "tags": "ice"},
    {"id": "b", "tags": "ice", "max_rank": 2, "requires": "#ice:2"})";
  BOOST_TEST(messages_of("impossible-rank", tree_of(skills)) ==
             R"("b" needs 2 entries with the tag "ice", but only 1 other entry has it
ask for "#ice", or give the tag to more entries)");
  BOOST_TEST(problems_in(tree_of(skills, R"("start": ["b"])")) == "");
}

BOOST_AUTO_TEST_CASE(any_provider_may_supply_a_rank) {
  const std::string providers = R"({"id": "cap", "provides": "hat"},
    {"id": "helm", "provides": "hat", "max_rank": 3}, )";
  BOOST_TEST(problems_in(tree_of(providers + R"({"id": "x", "requires": "hat:3"})")) == "");
  BOOST_TEST(problems_in(tree_of(providers + R"({"id": "x", "requires": "hat:4"})")) ==
             "impossible-rank:x");
}

BOOST_AUTO_TEST_CASE(a_loop_with_an_option_outside_it_is_no_error) {
  const std::string ring = R"({"id": "a", "requires": "b|door"}, {"id": "b", "requires": "a"}, )";
  BOOST_TEST(problems_in(tree_of(ring + R"({"id": "door"})")) == "");
  BOOST_TEST(problems_in(tree_of(ring + R"({"id": "door", "requires": "door"})")) == "cycle:door");
  BOOST_TEST(problems_in(tree_of(ring + R"({"id": "dor"})")) == "unknown-reference:a");
  BOOST_TEST(problems_in(pool_of(ring + R"({"id": "door", "weight": 0})")) == "unreachable:a");
}

BOOST_AUTO_TEST_CASE(a_start_opens_a_loop_only_with_the_rank_that_it_needs) {
  const char* ring =
      R"({"id": "a", "max_rank": 2, "requires": "b"}, {"id": "b", "requires": "a:2"})";
  BOOST_TEST(problems_in(tree_of(ring, R"("start": ["a:2"])")) == "");
  BOOST_TEST(problems_in(tree_of(ring, R"("start": ["a"])")) == "cycle:b");
}

BOOST_AUTO_TEST_CASE(loops_that_share_an_entry_are_one_component_and_loops_in_a_row_are_two) {
  const std::string joined_loops = tree_of(R"({"id": "a", "requires": ["b", "c"]},
    {"id": "b", "requires": "a"}, {"id": "c", "requires": "a"})");
  BOOST_TEST(problems_in(joined_loops) == "cycle:a");
  BOOST_TEST(messages_of("cycle", joined_loops)
                 .find("other loops that are connected to this one go through \"c\"") !=
             std::string::npos);
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "requires": "b"}, {"id": "b", "requires": "a"},
    {"id": "c", "requires": ["a", "d"]}, {"id": "d", "requires": "c"})")) == "cycle:a cycle:c");
}

BOOST_AUTO_TEST_CASE(a_starting_upgrade_that_is_never_offered_stays_at_its_starting_rank) {
  BOOST_TEST(problems_in(pool_of(R"({"id": "fist", "weight": 0}, {"id": "a", "requires": "fist"},
    {"id": "b", "requires": "fist:2"})",
                                 R"("start": ["fist"])")) == "unreachable:b");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
