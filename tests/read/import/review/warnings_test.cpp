#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

BOOST_AUTO_TEST_SUITE(reviewing_a_reading)

using namespace perksim;

BOOST_AUTO_TEST_CASE(a_blank_weight_names_its_cell_and_is_a_note_where_the_format_is_stated) {
  const NamedTexts files{{"d.json", R"({"format": 1, "upgrades": {"from": "c.csv"}})"},
                         {"c.csv", "id,weight\na,4\nb,\n"}};
  const std::string message =
      R"([missing-value] "weight" is blank for "b" (first in cell B3), so a weight of 1 was assumed)";
  BOOST_TEST(outcome_of("c.csv", files[1].second) == "3:1 warning" + message);
  BOOST_TEST(outcome_of(draft_of(files)) == "3:1 note" + message);
}

BOOST_AUTO_TEST_CASE(a_max_level_beside_a_min_level_stays_a_limit_with_a_warning) {
  const std::string table = "id,min_level,max_level\na,2,5\nb,3,9\n";
  BOOST_TEST(outcome_of("c.csv", table).starts_with("1:3 warning[ambiguous-reading]"));
  BOOST_TEST(outcome_of("c.csv", table, {.fields = {"until_level=max_level"}})
                 .starts_with(R"(a{"min_level":2,"until_level":5})"));
  BOOST_TEST(outcome_of("c.csv", "id,min_level,max_level\na,2,5\nb,3,5\n")
                 .starts_with(R"(a{"max_rank":5,)"));
}

BOOST_AUTO_TEST_CASE(a_typo_is_not_taken_for_a_key_that_the_entry_has) {
  BOOST_TEST(links_of(R"([{"id": "a", "cost": null, "cots": 2}])") == "a");
  BOOST_TEST(links_of(R"([{"id": "a", "cots": 2}])") == "[unknown-field] a");
}

BOOST_AUTO_TEST_CASE(ids_under_a_name_that_says_nothing_are_a_warning_in_a_tree_only) {
  const char* json = R"([{"id": "a"}, {"id": "b", "danach": "a"}])";
  BOOST_TEST(links_of(json) == "[unread-field] a b");
  BOOST_TEST(links_of(json, {.as = "upgrades"}) == "a b");
  BOOST_TEST(links_of(R"([{"id": 1, "icon": 2}, {"id": 2, "icon": 1}])") == "1 2");
  BOOST_TEST(links_of(R"([{"id": 1001}, {"id": 1002, "danach": 1001}])") ==
             "[unread-field] 1001 1002");
}

BOOST_AUTO_TEST_CASE(what_a_list_of_links_or_ranks_says_besides_is_not_dropped_in_silence) {
  const auto beside = [](const std::string& list) {
    return links_of(R"({"nodes": [{"id": "a"}, {"id": "b"}], )" + list + "}");
  };
  BOOST_TEST(
      beside(
          R"("edges": [{"from": "a", "to": "b"}, {"from": "a", "to": "b"}, {"form": "b", "to": "a"}])") ==
      "[bad-value] a b<a");
  BOOST_TEST(beside(R"("edges": [{"from": "a", "to": "b", "requiredRank": 3}])") ==
             "[unread-field] a b<a");
  BOOST_TEST(beside(R"("edges": ["a->b"])") == "[unread-field] a b");
  BOOST_TEST(beside(R"("kanten": [{"von": "a", "nach": "b"}])") == "[unread-field] a b");
  BOOST_TEST(
      beside(R"("startNode": "x", "links": [["a", "b"]])").starts_with("[unknown-reference]"));
  BOOST_TEST(
      links_of(R"([{"id": "a", "ranks": [{"cost": 1}, {"cost": 2, "requiredLevel": 9}]}])") ==
      "[unread-field] a");
}

BOOST_AUTO_TEST_SUITE_END()
