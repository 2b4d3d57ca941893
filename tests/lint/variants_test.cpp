#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(lint_with_variants)

BOOST_AUTO_TEST_CASE(one_variant_that_reaches_an_entry_is_enough) {
  const std::string pool = R"({"id": "lute", "weight": 0}, {"id": "axe", "weight": 0},
    {"id": "song", "requires": "lute"}, {"id": "chop", "requires": "axe"})";
  const char* rules =
      R"("variants": {"bard": {"start": ["lute"]}, "dwarf": {"upgrades.axe.weight": 1}})";
  BOOST_TEST(problems_in(pool_of(pool, rules)) == "");
  BOOST_TEST(problems_in(pool_of(pool, rules), {.variant = "bard"}) == "");
  BOOST_TEST(problems_in(pool_of(pool + R"(, {"id": "war-song", "requires": ["song", "chop"]})",
                                 rules)) == "unreachable:war-song");
}

BOOST_AUTO_TEST_CASE(an_entry_that_each_variant_blocks_in_its_own_way_is_unreachable) {
  BOOST_TEST(problems_in(pool_of(
                 R"({"id": "lute", "weight": 0}, {"id": "vow", "weight": 0, "excludes": "song"},
    {"id": "song", "requires": "lute"}, {"id": "encore", "requires": "song"})",
                 R"("variants": {"monk": {"start": ["lute", "vow"]}})")) == "unreachable:song");
}

BOOST_AUTO_TEST_CASE(a_variant_can_open_a_loop_or_raise_a_limit) {
  BOOST_TEST(
      problems_in(tree_of(R"({"id": "a", "requires": "b"}, {"id": "b", "requires": "a"},
    {"id": "c"}, {"id": "d", "requires": "c:2"})",
                          R"("variants": {"v": {"start": ["a"], "skills.c.max_rank": 2}})")) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
