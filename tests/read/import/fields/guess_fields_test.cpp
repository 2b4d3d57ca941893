#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/read/reading.hpp"

BOOST_AUTO_TEST_SUITE(reading_guessed_fields)

using namespace perksim;

BOOST_AUTO_TEST_CASE(an_id_ends_so_or_is_what_the_references_match) {
  BOOST_TEST(outcome_of("cards.csv", "name,card_id\nAxe,7\nBow,8\n") == "7{} 8{}");
  BOOST_TEST(outcome_of("cards.csv", "name,icon_id\nAxe,7\nBow,8\n") == "Axe{} Bow{}");
  BOOST_TEST(outcome_of("cards.csv", ",Name\naxe,Axe\nbow,Bow\n") == "axe{} bow{}");
  BOOST_TEST(outcome_of("cards.csv", ",name\n0,Axe\n1,Bow\n") == "Axe{} Bow{}");
  BOOST_TEST(links_of(R"([{"id": 1, "sid": "a"}, {"id": 2, "sid": "b", "deps": ["a"]}])") ==
             "a b<a");
  BOOST_TEST(links_of(R"([{"cost": 1}, {"cost": 1}])") == "[bad-value]");
}

BOOST_AUTO_TEST_CASE(ranks_may_be_a_number_a_flag_or_a_list_or_map_of_levels) {
  BOOST_TEST(
      outcome_of(
          "perks.json",
          R"([{"id": "a", "stackable": true, "stack_cap": 4}, {"id": "b", "stackable": false},
                                          {"id": "c", "stack_cap": 0}])") ==
      R"(a{"max_rank":4} b{"max_rank":1} c{})");
  BOOST_TEST(outcome_of("tree.json", R"([{"id": "a", "levels": [{"cost": 2}, {"cost": 5}]}])") ==
             R"(a{"max_rank":2,"cost":[2,5]})");
  BOOST_TEST(outcome_of("perks.json", R"([{"id": "a", "ranks": {"1": "+5", "4": "+9"}}])") ==
             R"(a{"max_rank":4})");
}

BOOST_AUTO_TEST_CASE(the_best_name_wins_and_of_two_equal_ones_neither) {
  BOOST_TEST(outcome_of("tree.csv", "id,gold_cost,skill_point_cost\na,90,2\n") ==
             R"(a{"max_rank":1,"cost":2})");
  BOOST_TEST(links_of(R"([{"id": "a", "gold_cost": 9, "gem_cost": 2}])") ==
             "[unread-field] [unread-field] a");
}

BOOST_AUTO_TEST_CASE(
    values_of_another_type_are_one_warning_in_a_games_file_and_errors_in_a_design) {
  const std::string skills =
      R"("skills": [{"id": "a", "cost": {"ore": 2}}, {"id": "b", "cost": {"fur": 1}}]})";
  BOOST_TEST(links_of("{" + skills) == "[unread-field] a b");
  BOOST_TEST(links_of(R"({"levels": 5, )" + skills) == "[bad-value] [bad-value] a b");
  BOOST_TEST(outcome_of("tree.json", R"([{"id": "a", "cost": {"ore": 2}}])") ==
             R"(a{"max_rank":1,"cost":2})");
}

BOOST_AUTO_TEST_CASE(a_point_gate_counts_within_its_branch_unless_that_would_shut_one) {
  BOOST_TEST(outcome_of("tree.csv", "id,path,reqPoints\na,sea,0\nb,sea,1\n")
                 .ends_with(R"("branch":"sea","min_spent":1})"));
  BOOST_TEST(outcome_of("tree.csv", "id,path,reqPoints\na,sea,0\nb,sea,0\nc,sky,1\n")
                 .ends_with(R"("cost":1,"min_spent":1})"));
  BOOST_TEST(outcome_of("tree.csv", "id,points_required\na,2\n") == R"(a{"max_rank":1,"cost":2})");
}

BOOST_AUTO_TEST_CASE(rarities_come_from_flags_groups_or_a_groups_field) {
  const std::string expected = R"(a{"rarity":"common"} b{"rarity":"rare"})";
  BOOST_TEST(outcome_of("cards.csv", "id,is_rare\na,no\nb,yes\n") == expected);
  BOOST_TEST(outcome_of("g.json", R"({"common": [{"id": "a"}], "rare": [{"id": "b"}]})") ==
             expected);
  BOOST_TEST(
      outcome_of(
          "g.json",
          R"([{"rarity": "common", "cards": [{"id": "a"}]}, {"rarity": "rare", "cards": [{"id": "b"}]}])") ==
      expected);
  BOOST_TEST(outcome_of("cards.csv", "id,is_rare,is_epic\na,no,no\nb,yes,yes\n")
                 .ends_with(R"(b{"rarity":"epic"})"));
}

BOOST_AUTO_TEST_CASE(a_games_own_odds_replace_the_conventional_ones) {
  const std::string cards =
      R"("cards": [{"id": "a", "rarity": "common"}, {"id": "b", "rarity": "rare"}]})";
  const Draft draft =
      draft_of({{"g.json", R"({"rarityWeights": {"rare": 1, "common": 9}, )" + cards}});
  BOOST_TEST(rule_of(resolve(draft).design, "rarities") == R"({"common":9,"rare":1})");
  const Draft own = draft_of(
      {{"g.json",
        R"({"rarities": {"common": {"colour": "grey", "dropChance": 3}, "rare": {"dropChance": 1}}, )" +
            cards}});
  BOOST_TEST(links_of(own) == "a b");
  BOOST_TEST(rule_of(resolve(own).design, "rarities") == R"({"common":3,"rare":1})");
  BOOST_TEST(links_of(R"({"rarityWeights": [9, 1], )" + cards) == "[unread-field] a b");
}

BOOST_AUTO_TEST_CASE(a_chance_is_a_weight_only_without_a_rarity) {
  BOOST_TEST(outcome_of("loot.csv", "id,chance\na,40\nb,25\n").ends_with(R"("weight":25})"));
  BOOST_TEST(outcome_of("loot.csv", "id,rarity,chance\na,rare,0.4\n") == R"(a{"rarity":"rare"})");
}

BOOST_AUTO_TEST_CASE(fields_inside_an_object_go_by_both_names) {
  BOOST_TEST(outcome_of("tree.json", R"([{"id": "a", "data": {"cost": 3}, "damage": {"max": 9}},
                                         {"id": "b", "requirements": {"skills": ["a"], "level": 4}}])") ==
             R"(a{"max_rank":1,"cost":3} b{"max_rank":1,"requires":["a"],"min_level":4,"cost":1})");
}

BOOST_AUTO_TEST_SUITE_END()
