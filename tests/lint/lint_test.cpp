#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(one_finding_a_mistake)

BOOST_AUTO_TEST_CASE(a_loop_an_unknown_skill_and_an_impossible_rank_are_each_reported) {
  BOOST_TEST(problems_in(tree_of(R"(
    {"id": "hen", "requires": "egg"}, {"id": "egg", "requires": "hen"},
    {"id": "fox", "requires": "den"},
    {"id": "dog", "max_rank": 2}, {"id": "pack", "requires": "dog:3"})")) ==
             "cycle:hen unknown-reference:fox impossible-rank:pack");
}

BOOST_AUTO_TEST_CASE(a_valid_tree_reports_nothing) {
  BOOST_TEST(problems_in(tree_of(R"(
    {"id": "dog", "max_rank": 2}, {"id": "pack", "requires": "dog:2"},
    {"id": "hunt", "requires": ["pack", "dog:max"], "min_spent": 3})",
                                 R"("levels": 4)")) == "");
}

BOOST_AUTO_TEST_CASE(each_invalid_requirement_is_reported_even_behind_another) {
  BOOST_TEST(problems_in(tree_of(R"({"id": "a"}, {"id": "b", "requires": ["a:2", "ghost"]},
    {"id": "c", "requires": ["b:4", "c"]})")) ==
             "impossible-rank:b unknown-reference:b impossible-rank:c cycle:c");
}

BOOST_AUTO_TEST_CASE(an_unknown_reference_lists_what_it_blocks) {
  const std::string said = messages_of("unknown-reference", tree_of(R"(
    {"id": "a", "requires": "ghost"}, {"id": "b", "requires": "a"})"));
  BOOST_TEST(said.find("\nthis also blocks 1 skill: \"b\"\n") != std::string::npos, said);
}

BOOST_AUTO_TEST_CASE(a_damaged_entry_causes_no_second_finding) {
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "max_rank": "many"}, {"id": "b", "requires": "a:9"},
    {"id": "c", "min_spent": 2})",
                                 R"("levels": 3)")) == "bad-value:a");
  BOOST_TEST(problems_in(tree_of(
                 R"({"id": "a"}, {"id": "a", "max_rank": 3}, {"id": "b", "requires": "a:3"})")) ==
             "duplicate-id:a");
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "cost": 9})",
                                 R"("levels": 3, "points_per_level": "lots")")) == "bad-value");
}

BOOST_AUTO_TEST_CASE(a_start_that_breaks_a_limit_is_one_finding) {
  const char* start = R"("start": ["a", "b"])";
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "excludes": "b"}, {"id": "b"},
    {"id": "c", "requires": "b"})",
                                 start)) == "bad-value");
  BOOST_TEST(problems_in(tree_of(R"({"id": "a", "slot": "hat"}, {"id": "b", "slot": "hat"})",
                                 start)) == "bad-value");
}

BOOST_AUTO_TEST_CASE(a_refused_pity_is_one_finding) {
  BOOST_TEST(problems_in(pool_of(R"({"id": "a"})", R"("pity": {"rarity": "common"})")) ==
             "bad-value");
}

BOOST_AUTO_TEST_CASE(without_odds_the_other_checks_go_on) {
  BOOST_TEST(problems_in(pool_of(
                 R"({"id": "a", "rarity": "tin"}, {"id": "b", "rarity": "ruby", "requires": "a"},
    {"id": "c", "rarity": "tin", "requires": "c"})")) == "cycle:c");
}

BOOST_AUTO_TEST_CASE(conflicts_and_unreachable_entries_do_not_stop_a_simulation) {
  const std::string pool =
      R"({"id": "off", "weight": 0}, {"id": "a", "requires": "off"}, {"id": "b"},
    {"id": "c", "requires": "b", "excludes": "b"})";
  BOOST_TEST(problems_in(pool_of(pool)) == "unreachable:a exclusion-conflict:c");
  BOOST_TEST(!stops_simulation(linted(pool_of(pool)).findings));

  const Draft draft = read_bytes("d.json", pool_of(pool + R"(, {"id": "d", "requires": "d"})"));
  BOOST_TEST(problems_in({{}, stopping_errors(draft, resolve(draft))}) == "cycle:d");
  BOOST_TEST(stopping_errors(draft, resolve(draft), {.ignore = {"cycle:d"}}).empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
