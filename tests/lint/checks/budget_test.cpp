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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
