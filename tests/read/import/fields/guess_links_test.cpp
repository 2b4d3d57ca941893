#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

BOOST_AUTO_TEST_SUITE(reading_guessed_links)

using namespace perksim;

BOOST_AUTO_TEST_CASE(costs_and_order_tell_which_way_an_unlock_points) {
  BOOST_TEST(links_of(R"([{"id": "a", "cost": 1}, {"id": "b", "cost": 2, "unlockSkill": "a"}])") ==
             "a b<a");
  BOOST_TEST(links_of(R"([{"id": "a", "cost": 1, "unlockSkill": "b"}, {"id": "b", "cost": 2}])") ==
             "a b<a");
  BOOST_TEST(links_of(R"([{"id": "b", "cost": 2}, {"id": "a", "cost": 1, "unlockSkill": "b"}])") ==
             "[ambiguous-reading] b<a a");
}

BOOST_AUTO_TEST_CASE(an_unlock_may_give_a_name_that_others_require) {
  BOOST_TEST(outcome_of("cards.csv", "id,needs_tool,unlock_tool\na,,saw\nb,saw,\n") ==
             R"(a{"provides":["saw"]} b{"requires":["saw"]})");
}

BOOST_AUTO_TEST_CASE(a_root_is_marked_by_a_flag_a_type_or_a_key_beside_the_entries) {
  for (const char* json : {
           R"([{"id": "a", "neighbours": "b"}, {"id": "b", "isStart": true}])",
           R"([{"id": "a", "type": "minor", "out": "b"}, {"id": "b", "type": "start", "in": "a"}])",
           R"({"startNode": "b", "nodes": [{"id": "a"}, {"id": "b"}], "links": [["a", "b"]]})",
       }) {
    BOOST_TEST(links_of(json) == "a<b b", json);
  }
}

BOOST_AUTO_TEST_CASE(lines_that_only_draw_the_requirements_add_nothing) {
  BOOST_TEST(links_of(R"([{"id": "a", "connections": "b"}, {"id": "b", "requires": "a"}])") ==
             "a b<a");
  BOOST_TEST(
      links_of(
          R"({"nodes": [{"id": "a"}, {"id": "b", "requires": "a"}], "edges": [{"from": "b", "to": "a"}]})") ==
      "a b<a");
}

BOOST_AUTO_TEST_CASE(an_import_names_its_edges_by_path_or_by_file) {
  for (const std::string edges :
       {R"("wires")", R"("more.json")", R"({"from": "more.json", "at": "x"})"}) {
    const Draft draft = draft_of(
        {{"d.json", R"({"format": 2, "skills": {"from": "t.json", "at": "nodes", "ignored": )" +
                        std::string(edges == R"("wires")" ? "[]" : R"("wires")") +
                        R"(, "edges": )" + edges + "}}"},
         {"t.json",
          R"({"nodes": [{"id": "a"}, {"id": "b"}], "wires": [{"from": "a", "to": "b"}]})"},
         {"more.json", R"({"x": [{"from": "a", "to": "b"}]})"}});
    BOOST_TEST(links_of(draft) == "a b<a", edges);
  }
}

BOOST_AUTO_TEST_CASE(a_name_that_format_1_reads_stays_an_error_where_it_dangles) {
  BOOST_TEST(links_of(R"([{"id": "dig", "requires": "digg"}])") == "[unknown-reference] dig<digg");
  BOOST_TEST(links_of(R"([{"id": "a", "parent": "LeftPanel"}])") == "a");
}

BOOST_AUTO_TEST_CASE(a_word_that_turns_a_name_round_is_not_overlooked) {
  const auto with = [](const std::string& key) {
    return links_of(R"([{"id": "a"}, {"id": "b", ")" + key + R"(": "a"}])");
  };
  BOOST_TEST(with("childOf") == "a b<a");
  BOOST_TEST(with("parentOf") == "a<b b");
  BOOST_TEST(with("requiresNot") == "[unread-field] a b");
  BOOST_TEST(with("optional_prereqs") == "[unread-field] a b");
}

BOOST_AUTO_TEST_SUITE_END()
