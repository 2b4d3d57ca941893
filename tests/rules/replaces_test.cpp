#include <boost/test/unit_test.hpp>

#include "tests/rules/test_game.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(replaces)

BOOST_AUTO_TEST_CASE(an_evolution_takes_the_place_of_what_it_replaces_which_still_counts_as_owned) {
  TestGame game(R"({"format": 2, "points_per_level": 9, "skills": [
    {"id": "bow", "slot": "arm", "max_rank": 3}, {"id": "axe", "slot": "arm"},
    {"id": "longbow", "slot": "arm", "replaces": "bow"}, {"id": "crossbow", "slot": "arm", "replaces": "bow"},
    {"id": "quiver", "requires": "bow"}]})");
  game.level();
  BOOST_TEST(game.buy("longbow") == "requires");
  game.buy("bow");
  BOOST_TEST(game.buy("axe") == "slot");
  BOOST_TEST(game.buy("longbow") == "ok");
  BOOST_TEST(game.buy("bow") == "replaced");
  BOOST_TEST(game.buy("axe") == "slot");
  BOOST_TEST(game.buy("crossbow") == "slot");  // the place is freed once
  BOOST_TEST(game.buy("quiver") == "ok");
  BOOST_TEST(game.refund("quiver") == "ok");
  BOOST_TEST(game.refund("bow") == "needed");
  BOOST_TEST(game.refund("longbow") == "ok");
  BOOST_TEST(game.buy("bow") == "ok");
}

BOOST_AUTO_TEST_CASE(a_union_of_two_leaves_a_place_free) {
  TestGame game(R"({"format": 2, "slots": {"arm": 2}, "start": ["sun", "moon"], "upgrades": [
    {"id": "sun", "slot": "arm", "max_rank": 1}, {"id": "moon", "slot": "arm", "max_rank": 1}, {"id": "star", "slot": "arm"},
    {"id": "eclipse", "slot": "arm", "max_rank": 1, "replaces": ["sun", "moon"]}]})");
  game.level();
  BOOST_TEST(game.hand() == "eclipse");
  game.pick("eclipse");
  BOOST_TEST(game.cause("sun") == "replaced");  // though it is maxed too
  game.level();
  BOOST_TEST(game.hand() == "star");
}

BOOST_AUTO_TEST_CASE(a_refund_may_not_bring_back_what_has_no_place_any_more) {
  TestGame game(R"({"format": 2, "points_per_level": 9, "skills": [{"id": "axe", "slot": "arm"},
    {"id": "bow", "slot": "arm"}, {"id": "spirit", "replaces": "bow"}, {"id": "other"}]})");
  game.level();
  for (const char* skill : {"bow", "spirit", "axe", "other"}) BOOST_TEST(game.buy(skill) == "ok");
  BOOST_TEST(game.refund("other") == "ok");
  BOOST_TEST(game.refund("spirit") == "slot");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
