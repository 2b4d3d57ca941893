#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

namespace perksim {
namespace {

std::string format_2(const std::string& skills, const std::vector<Override>& overrides = {}) {
  return links_of(draft_of({{"d.json", R"({"format": 2, "skills": [)" + skills + "]}"}}),
                  overrides);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_links)

BOOST_AUTO_TEST_CASE(a_forward_link_is_a_requirement_from_the_other_end) {
  BOOST_TEST(format_2(R"({"id": "a", "unlocks": "c"}, {"id": "b", "unlocks": "c"}, {"id": "c"})") ==
             "a b c<a and b");
  BOOST_TEST(
      format_2(
          R"({"id": "a", "unlocks_any": "c"}, {"id": "b"}, {"id": "c", "requires_any": "b"})") ==
      "a b c<b or a");
}

BOOST_AUTO_TEST_CASE(a_link_at_both_ends_counts_once_and_keeps_its_rank) {
  BOOST_TEST(
      format_2(R"({"id": "a", "max_rank": 3, "unlocks": "b"}, {"id": "b", "requires": "a:2"})") ==
      "a b<a:2");
}

BOOST_AUTO_TEST_CASE(a_link_to_nothing_is_an_error_in_either_direction) {
  for (const std::string key : {"unlocks", "unlocks_any", "links"}) {
    BOOST_TEST(format_2(R"({"id": "a", ")" + key + R"(": "x"})") == "[unknown-reference] a");
  }
}

BOOST_AUTO_TEST_CASE(any_neighbour_opens_all_but_a_root) {
  const std::string ring = R"({"id": "b", "links": ["c", "b"]}, {"id": "c", "links": "a"}, )";
  const std::string read = "b<c or a c<b or a a";
  BOOST_TEST(format_2(ring + R"({"id": "a", "links": "b", "root": true})") == read);
  BOOST_TEST(format_2(ring + R"({"id": "a", "links": "b"})", {{"start", "a"}}) == read);
  BOOST_TEST(format_2(ring + R"({"id": "a", "links": "b"})", {{"skills.a.root", "true"}}) == read);
  BOOST_TEST(format_2(R"({"id": "a", "links": "root"}, {"id": "root"})") == "a<root root");
}

BOOST_AUTO_TEST_CASE(with_no_root_the_first_stands_in_and_the_user_is_asked) {
  BOOST_TEST(links_of(R"([{"id": "a", "links": "b"}, {"id": "b"}])") ==
             "[ambiguous-reading] a b<a");
}

BOOST_AUTO_TEST_CASE(in_a_web_an_entry_with_no_link_never_opens) {
  BOOST_TEST(
      format_2(
          R"({"id": "root", "links": "a"}, {"id": "a"}, {"id": "x"}, {"id": "y", "requires": "a"})") ==
      "root a<root x<never y<a");
}

BOOST_AUTO_TEST_CASE(the_format_decides_whether_the_new_keys_are_read) {
  const auto read = [](const std::string& format, const std::string& named) {
    return links_of("{" + format + R"("skills": [{"id": "dig", "unlocks": ")" + named +
                    R"("}, {"id": "mine"}]})");
  };
  BOOST_TEST(read(R"("format": 1, )", "mine") == "[unread-field] dig mine");
  BOOST_TEST(read(R"("format": 2, )", "mine") == "dig mine<dig");
  BOOST_TEST(read("", "mine") == "dig mine<dig");
  BOOST_TEST(read(R"("format": 2, )", "trophy") == "[unknown-reference] dig mine");
  BOOST_TEST(read("", "trophy") == "dig mine");
  BOOST_TEST(read("", "mien") == "[unread-field] dig mine");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
