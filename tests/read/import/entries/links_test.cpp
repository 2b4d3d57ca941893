#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

BOOST_AUTO_TEST_SUITE(writing_links)

using namespace perksim;

BOOST_AUTO_TEST_CASE(a_neutral_name_needs_all_parents_unless_that_cannot_be) {
  const auto with = [](const std::string& key, const std::string& of_b) {
    return links_of(R"([{"id": "a"}, {"id": "b", ")" + key + "\": " + of_b + R"(}, {"id": "c", ")" +
                    key + R"(": ["a", "b"]}])");
  };
  BOOST_TEST(with("parents", R"("a")") == "a b<a c<a and b");
  BOOST_TEST(with("parents", R"(["a", "c"])") == "[ambiguous-reading] a b<a or c c<a or b");
  BOOST_TEST(with("parents", R"([], "conflicts": "a")") == "[ambiguous-reading] a b c<a or b");
  BOOST_TEST(with("required_skills", R"(["a", "c"])") == "a b<a and c c<a and b");
}

BOOST_AUTO_TEST_CASE(a_loop_that_any_parent_would_not_open_stays_a_loop) {
  BOOST_TEST(links_of(R"([{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}])") == "a<b b<a");
}

BOOST_AUTO_TEST_CASE(an_own_id_is_a_link_only_under_a_name_that_says_required) {
  BOOST_TEST(links_of(R"([{"id": "a", "parent": "a"}, {"id": "b", "parent": "a"}])") == "a b<a");
  BOOST_TEST(links_of(R"([{"id": "a", "requirement": "a"}])") == "a<a");
}

BOOST_AUTO_TEST_CASE(each_entry_may_say_whether_any_one_will_do) {
  for (const std::string any : {R"("prereqMode": "or")", R"("requireAll": false)"}) {
    BOOST_TEST(links_of(R"([{"id": "a"}, {"id": "b"}, {"id": "c", "prereqs": ["a", "b"]},
                            {"id": "d", "prereqs": ["a", "b"], )" +
                        any + "}]") == "a b c<a and b d<a or b");
  }
}

BOOST_AUTO_TEST_CASE(a_list_apart_holds_links_exclusions_or_a_map) {
  const std::string nodes = R"({"nodes": [{"id": "root"}, {"id": "a"}, {"id": "b"}], )";
  BOOST_TEST(
      outcome_of(
          "tree.json",
          nodes +
              R"("links": {"normal": [["root", "a"], ["b", "root"]], "exclusive": [["a", "b"]]}})") ==
      R"(root{"max_rank":1,"cost":1} a{"max_rank":1,"requires":["root"],"excludes":["b"],"cost":1} b{"max_rank":1,"requires":["root"],"cost":1})");
  BOOST_TEST(links_of(nodes + R"("prerequisites": {"b": ["a"]}})") == "root a b<a");
  BOOST_TEST(
      links_of(
          nodes +
          R"("edges": [{"from": "a", "to": "b"}, {"from": "a", "to": "x"}, {"from": "y", "to": "b"}]})") ==
      "[unknown-reference] [unknown-reference] root a b<a and y");
  BOOST_TEST(links_of(nodes + R"("edges": [{"from": 1, "to": 2}]})") == "[unread-field] root a b");
}

BOOST_AUTO_TEST_CASE(a_link_that_two_fields_give_counts_once) {
  BOOST_TEST(links_of(R"([{"id": "a"}, {"id": "b", "requires": "a", "parent": "a"}])") == "a b<a");
}

BOOST_AUTO_TEST_SUITE_END()
