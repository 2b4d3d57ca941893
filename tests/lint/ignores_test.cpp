#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(ignores)

BOOST_AUTO_TEST_CASE(a_warning_is_silenced_by_code_or_by_id) {
  const char* skills = R"({"id": "mod:a", "cost": 9}, {"id": "b", "cost": 9})";
  BOOST_TEST(problems_in(tree_of(skills, R"("levels": 2, "ignore": ["out-of-budget:mod:a"])")) ==
             "out-of-budget:b");
  BOOST_TEST(problems_in(tree_of(skills, R"("levels": 2)"), {.ignore = {"out-of-budget"}}) == "");
}

BOOST_AUTO_TEST_CASE(an_error_is_accepted_only_by_id_and_only_for_unfinished_content) {
  const std::string tree =
      tree_of(R"({"id": "a", "requires": "later"}, {"id": "b", "requires": "a"},
    {"id": "c", "max_rank": -2})");
  BOOST_TEST(problems_in(tree, {.ignore = {"unknown-reference", "bad-value:c"}}) ==
             "unknown-reference:a bad-value:c");
  BOOST_TEST(problems_in(tree, {.ignore = {"unknown-reference:a"}}) == "bad-value:c");
}

BOOST_AUTO_TEST_CASE(an_unknown_code_gets_the_nearest_name) {
  BOOST_TEST(
      messages_of("bad-value", tree_of(R"({"id": "a"})", R"("ignore": ["out-of-buget:a"])")) ==
      "there is no lint code \"out-of-buget\"\ndid you mean \"out-of-budget\"?");
  BOOST_CHECK_EXCEPTION(
      linted(tree_of(R"({"id": "a"})"), {.ignore = {"cylce"}}), Error,
      [](const Error& error) { return error.hint() == "did you mean \"cycle\"?"; });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
