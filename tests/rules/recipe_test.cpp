#include <boost/test/unit_test.hpp>

#include "tests/rules/test_game.hpp"

namespace perksim {
namespace {

constexpr std::string_view armoury = R"({"offer_size": 3, "start": ["ring"], "owned_chance": 1,
  "hand": [["#relic", "owned"], {"#weapon": 1, "#armour": 3}, "new"], "upgrades": [
  {"id": "sword", "tags": "weapon"}, {"id": "spear", "tags": "weapon"}, {"id": "mail", "tags": "armour"},
  {"id": "ring"}, {"id": "crown", "tags": "relic", "min_level": 2}, {"id": "coin", "fallback": true}]})";

constexpr std::string_view gacha =
    R"({"offer_size": 1, "rarities": {"common": 80, "epic": 10, "legendary": 10},
  "pity": {"step": 0, "guarantee": {"epic": 2, "legendary": 5}}, "upgrades": [{"id": "c"},
  {"id": "e", "rarity": "epic"}, {"id": "l", "rarity": "legendary"}]})";

/// The first card of each of so many levels.
std::string pulls(TestGame& game, int levels) {
  std::string cards;
  for (; levels > 0; --levels) {
    game.level();
    cards += game.ids().at(0);
    game.skip();
  }
  return cards;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(recipes)

BOOST_AUTO_TEST_CASE(each_place_uses_its_first_filter_with_a_candidate_or_rolls_one) {
  // A number for each card, and one before it for a place with odds.
  TestGame game(armoury, TestGame::Rolls{0, 0.24, 0.9, 0, 0, 0.26, 0, 0});
  game.level();
  BOOST_TEST(game.hand() == "ring spear sword");
  game.skip();
  game.level();
  BOOST_TEST(game.hand() == "crown mail sword");
}

BOOST_AUTO_TEST_CASE(a_place_without_a_candidate_is_left_out_and_fallbacks_come_last) {
  TestGame game(armoury, TestGame::Rolls(), {{"hand", R"(["#relic", "#armour", "#weapon"])"}});
  game.level();
  BOOST_TEST(game.hand() == "mail sword coin");
}

BOOST_AUTO_TEST_CASE(a_banished_card_gives_way_to_one_of_its_own_place) {
  TestGame game(armoury, TestGame::Rolls(), {{"hand", R"(["#relic", "#weapon", "#armour"])"}});
  game.level();
  game.banish("sword");
  BOOST_TEST(game.hand() == "spear mail coin");
  game.banish("mail");
  BOOST_TEST(game.hand() == "spear coin");
}

BOOST_AUTO_TEST_CASE(a_reroll_goes_through_the_places_and_the_first_old_cards_stay) {
  TestGame game(armoury, TestGame::Rolls(), {{"hand", R"(["#armour", "owned", "#weapon"])"}});
  game.level();
  game.reroll();
  BOOST_TEST(game.hand() == "spear mail ring");

  TestGame stuck(armoury, TestGame::Rolls(), {{"hand", R"(["owned"])"}});
  stuck.level();
  BOOST_TEST(stuck.reroll() == "nothing-new");
  BOOST_TEST(stuck.hand() == "ring coin");
}

BOOST_AUTO_TEST_CASE(no_trick_switches_a_recipe_off) {
  const Design design = design_from(armoury, {{"hand", R"(["#armour"])"}});
  Game game(design, Tricks::all_off(), std::uint64_t{1});
  game.level_up();
  BOOST_TEST(game.hand().size() == 3U);
  for (const ShownCard& shown : game.hand())
    BOOST_TEST(shown.card.upgrade == find_entry(design, "mail"));
}

BOOST_AUTO_TEST_CASE(a_forced_card_takes_the_first_place_whatever_its_filter) {
  TestGame game(gacha, TestGame::Rolls(), {{"hand", R"(["owned"])"}, {"pity.guarantee", "1"}});
  game.level();
  BOOST_TEST(game.hand() == "l");
}

BOOST_AUTO_TEST_CASE(of_several_guarantees_the_rarest_that_is_due_decides) {
  TestGame game(gacha);
  BOOST_TEST(pulls(game, 10) == "cecelcecel");
}

BOOST_AUTO_TEST_CASE(a_guaranteed_card_is_rolled_first_so_a_rarer_one_keeps_its_chance) {
  TestGame game(gacha, TestGame::Rolls{0, 0, 0.95, 0});
  BOOST_TEST(pulls(game, 7) == "clcecel");
}

BOOST_AUTO_TEST_CASE(a_guarantee_is_honoured_by_a_rarer_card_or_waits) {
  TestGame no_epic(gacha, TestGame::Rolls(), {{"upgrades.e.min_level", "9"}});
  BOOST_TEST(pulls(no_epic, 4) == "clcl");
  TestGame no_legendary(gacha, TestGame::Rolls(), {{"upgrades.l.min_level", "7"}});
  BOOST_TEST(pulls(no_legendary, 7) == "cececel");
  TestGame no_pity(gacha, TestGame::Rolls(),
                   {{"sources", R"([{"id": "free", "to": 5, "pity": false}])"}});
  BOOST_TEST(pulls(no_pity, 6) == "cccccl");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
