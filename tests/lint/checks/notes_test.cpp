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

BOOST_AUTO_TEST_CASE(the_tree_budget_adds_up_every_rank) {
  BOOST_TEST(
      messages_of(
          "tree-budget",
          tree_of(R"({"id": "a", "cost": [1, 2, 3]}, {"id": "b", "cost": 500, "max_rank": 2})",
                  R"("levels": 10, "points_per_level": 20)")) ==
      "the whole tree costs 1,006 points; a run of 10 levels has 200, or 19% of it");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
