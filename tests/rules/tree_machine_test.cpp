#include <boost/test/unit_test.hpp>

#include "tests/rules/test_game.hpp"

namespace perksim {

/// At level 1, with ten points.
struct Tree : TestGame {
  explicit Tree(std::string_view json = R"({"skills": [
      {"id": "root", "max_rank": 3}, {"id": "twig"}, {"id": "stem", "cost": 2, "requires": "root:2"},
      {"id": "leaf", "requires": ["root", "twig"]}, {"id": "crown", "cost": 11}]})")
      : TestGame(json, Rolls(), {{"points_per_level", "10"}}) {
    level();
  }

  void buy_all(std::initializer_list<std::string_view> skills) {
    for (const auto skill : skills) BOOST_TEST_REQUIRE(buy(skill) == "ok");
  }
};

BOOST_AUTO_TEST_SUITE(tree_machine)

BOOST_FIXTURE_TEST_CASE(a_purchase_raises_the_rank_and_takes_the_points, Tree) {
  buy_all({"root", "root", "stem"});
  BOOST_TEST(rank("root") == 2);
  BOOST_TEST(rank("stem") == 1);
  BOOST_TEST(game.points() == 6);
}

BOOST_FIXTURE_TEST_CASE(a_purchase_without_need_room_or_points_changes_nothing, Tree) {
  buy_all({"twig"});
  BOOST_TEST(buy("stem") == "requires");
  BOOST_TEST(buy("twig") == "maxed");
  BOOST_TEST(buy("crown") == "no-points");
  BOOST_TEST(rank("stem") + rank("twig") + rank("crown") == 1);
  BOOST_TEST(game.points() == 9);
}

BOOST_FIXTURE_TEST_CASE(a_need_asks_for_its_rank_and_two_needs_for_both, Tree) {
  buy_all({"root"});
  BOOST_TEST(buy("stem") == "requires");
  BOOST_TEST(buy("leaf") == "requires");
  buy_all({"root", "stem", "twig", "leaf"});
}

BOOST_FIXTURE_TEST_CASE(a_skill_that_nothing_needs_is_refunded_in_full, Tree) {
  buy_all({"root", "root", "stem"});
  BOOST_TEST(refund("stem") == "ok");
  BOOST_TEST(rank("stem") == 0);
  BOOST_TEST(game.points() == 8);
  BOOST_TEST(refund("stem") == "not-bought");
}

BOOST_FIXTURE_TEST_CASE(only_a_spare_rank_of_a_needed_skill_is_refunded, Tree) {
  buy_all({"root", "root", "root", "stem"});
  BOOST_TEST(refund("root") == "ok");
  BOOST_TEST(refund("root") == "needed");
  BOOST_TEST(rank("root") == 2);
  BOOST_TEST(game.points() == 6);
}

BOOST_FIXTURE_TEST_CASE(a_reset_clears_every_rank_and_returns_every_point, Tree) {
  buy_all({"root", "root", "stem", "twig", "leaf"});
  game.reset_tree();
  for (const Entry& skill : design.entries) BOOST_TEST(rank(skill.id) == 0);
  BOOST_TEST(game.points() == 10);
}

BOOST_FIXTURE_TEST_CASE(a_skill_goes_from_locked_to_open_to_owned_and_back, Tree) {
  BOOST_TEST(state("stem") == "locked");
  buy_all({"root", "root"});
  BOOST_TEST(state("stem") == "open");
  buy_all({"stem"});
  BOOST_TEST(state("stem") == "owned");
  refund("stem");
  BOOST_TEST(state("stem") == "open");
  refund("root");
  BOOST_TEST(state("stem") == "locked");
  buy_all({"root", "stem"});
  game.reset_tree();
  BOOST_TEST(state("stem") == "locked");
  BOOST_TEST(state("crown") == "open");
}

BOOST_AUTO_TEST_CASE(a_refund_gives_back_the_price_of_the_top_rank_and_never_a_starting_one) {
  Tree tree(R"({"start": ["a"], "skills": [{"id": "a", "cost": [1, 2, 4]}]})");
  tree.buy_all({"a", "a"});
  tree.refund("a");
  BOOST_TEST(tree.game.points() == 8);
  tree.game.reset_tree();
  BOOST_TEST(tree.game.points() == 10);
  BOOST_TEST(tree.refund("a") == "not-bought");
  BOOST_TEST(tree.rank("a") == 1);
}

BOOST_AUTO_TEST_CASE(two_skills_cannot_hold_each_other_up) {
  Tree tree(R"({"skills": [{"id": "door"}, {"id": "a", "requires_any": ["door", "b"]},
    {"id": "b", "requires": "a"}]})");
  tree.buy_all({"door", "a", "b"});
  BOOST_TEST(tree.refund("door") == "needed");
}

BOOST_AUTO_TEST_CASE(a_gated_skill_cannot_pay_its_own_gate) {
  Tree tree(R"({"skills": [{"id": "a", "branch": "x", "max_rank": 3}, {"id": "far", "cost": 2},
    {"id": "top", "branch": "x", "cost": 3, "min_spent": 2}]})");
  tree.buy_all({"far", "a"});
  BOOST_TEST(tree.buy("top") == "min-spent");
  tree.buy_all({"a", "top"});
  BOOST_TEST(tree.refund("a") == "needed");
}

BOOST_AUTO_TEST_CASE(an_owned_upgrade_holds_its_skill_against_a_refund_but_not_a_reset) {
  Tree tree(R"({"upgrades": [{"id": "card", "requires": "key"}], "skills": [{"id": "key"}]})");
  tree.buy_all({"key"});
  tree.level();
  tree.pick("card");
  BOOST_TEST(tree.refund("key") == "needed");
  BOOST_TEST(tree.buy("card") == "not-a-skill");
  tree.game.reset_tree();
  BOOST_TEST(tree.rank("key") == 0);
  BOOST_TEST(tree.rank("card") == 1);
}

BOOST_AUTO_TEST_CASE(a_card_that_the_tree_makes_dead_is_replaced) {
  Tree tree(
      R"({"offer_size": 2, "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c", "requires": "vow"}],
    "skills": [{"id": "vow", "excludes": "a"}]})");
  BOOST_TEST(tree.hand() == "a b");
  tree.buy_all({"vow"});
  BOOST_TEST(tree.hand() == "c b");
  tree.refund("vow");
  BOOST_TEST(tree.hand() == "a b");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
