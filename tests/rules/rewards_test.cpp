#include <boost/test/unit_test.hpp>

#include "tests/rules/test_game.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(rewards)

BOOST_AUTO_TEST_CASE(extra_choices_follow_the_levels_own_in_file_order_and_see_its_pick) {
  TestGame game(
      R"({"format": 2, "sources": [{"id": "chest", "extra": true, "choices": 2}, {"id": "shrine", "extra": true}],
    "upgrades": [{"id": "key", "sources": "level-up"}, {"id": "loot", "requires": "key", "sources": ["chest", "shrine"]}]})");
  game.level();
  BOOST_TEST(game.game.owed() == 4);
  game.pick("key");
  for (const char* source : {"chest", "chest", "shrine"}) {
    game.open();
    BOOST_TEST(game.source() == source);
    BOOST_TEST(game.pick("loot") == "ok");
  }
  BOOST_TEST(game.phase() == "idle");
}

BOOST_AUTO_TEST_CASE(which_sources_occur_is_settled_when_the_level_is_gained) {
  TestGame game(
      R"({"format": 2, "sources": [{"id": "guild", "requires": "badge"}], "upgrades": [{"id": "a"}], "skills": [{"id": "badge"}]})");
  game.level();
  game.level();
  game.buy("badge");
  game.level();
  for (const char* source : {"level-up", "level-up", "guild"}) {
    game.open();
    BOOST_TEST(game.source() == source);
    game.pick("a");
  }
}

BOOST_AUTO_TEST_CASE(a_source_takes_its_place_at_a_pick_and_a_full_slot_keeps_the_others_out) {
  TestGame game(
      R"({"format": 2, "slots": {"gods": 1}, "upgrades": [{"id": "coin", "fallback": true}],
    "sources": [{"id": "sun", "to": 3, "weight": 1, "slot": "gods"}, {"id": "sea", "weight": 1, "slot": "gods"}]})",
      TestGame::Rolls{0.9, 0.1, 0.9});
  game.level();
  BOOST_TEST(game.source() == "sea");
  game.skip();
  for (const char* source : {"sun", "sun", "level-up"}) {
    game.level();
    BOOST_TEST(game.source() == source);
    game.pick("coin");
  }
}

BOOST_AUTO_TEST_CASE(a_level_whose_rivals_weigh_nothing_is_a_level_up_and_one_may_give_no_choice) {
  TestGame game(
      R"({"format": 2, "sources": [{"id": "inn", "levels": [1], "weight": 0}, {"id": "road", "levels": [2], "choices": 0}], "upgrades": [{"id": "a"}]})");
  game.level();
  BOOST_TEST(game.source() == "level-up");
  BOOST_TEST(game.pick("a") == "ok");
  game.level();
  BOOST_TEST(game.phase() == "idle");
}

BOOST_AUTO_TEST_CASE(after_a_pick_the_hand_only_shrinks_and_cannot_be_rerolled) {
  TestGame game(
      R"({"format": 2, "picks": 3, "offer_size": 4, "upgrades": [{"id": "a", "excludes": "b"}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"}]})");
  game.level();
  game.pick("a");
  BOOST_TEST(game.hand() == "c d");
  BOOST_TEST(game.reroll() == "already-picked");
  BOOST_TEST(game.banish("c") == "already-picked");
  BOOST_TEST(game.skip() == "ok");
  BOOST_TEST(game.game.rerolls() == 3);
  game.level();
  for (const char* card : {"a", "c", "d"}) BOOST_TEST(game.pick(card) == "ok");
  BOOST_TEST(game.phase() == "idle");
}

BOOST_AUTO_TEST_CASE(free_rerolls_are_used_first_and_not_kept) {
  TestGame game(
      R"({"free_rerolls": 2, "starting_rerolls": 1, "offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}]})");
  game.level();
  game.reroll();
  BOOST_TEST(game.game.rerolls() == 1);
  game.pick("b");
  game.level();
  for (int reroll = 0; reroll < 3; ++reroll) BOOST_TEST(game.reroll() == "ok");
  BOOST_TEST(game.reroll() == "no-rerolls");
}

BOOST_AUTO_TEST_CASE(once_takes_out_all_that_was_shown_but_the_picks_and_the_fallbacks) {
  TestGame game(
      R"({"once": true, "offer_size": 2, "start": ["a"], "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "coin", "fallback": true}]})");
  game.level();
  game.reroll();
  game.pick("c");
  game.level();
  BOOST_TEST(game.hand() == "c coin");
  game.skip();
  game.level();
  BOOST_TEST(game.hand() == "coin");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
