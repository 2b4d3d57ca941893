#include <limits>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>

#include "tests/rules/test_game.hpp"

namespace perksim {
namespace {

constexpr std::string_view seven = R"({"upgrades": [
  {"id": "a", "max_rank": 1}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"}, {"id": "f"},
  {"id": "g"}]})";

std::string plain_pool(std::string_view ids, std::string_view more = "") {
  std::string upgrades;
  for (const char id : ids) upgrades += std::string(R"({"max_rank": 1, "id": ")") + id + "\"},";
  return R"({"upgrades": [)" + upgrades + std::string(more) + "]}";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(perk_machine)

BOOST_AUTO_TEST_CASE(the_first_level_offers_three_different_cards) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    TestGame table(seven, seed);
    table.level();
    const auto ids = table.ids();
    BOOST_TEST(ids.size() == 3);
    BOOST_TEST(std::set(ids.begin(), ids.end()).size() == 3);
    BOOST_TEST(table.game.level() == 1);
    BOOST_TEST(table.game.owed() == 1);
  }
}

BOOST_AUTO_TEST_CASE(the_same_numbers_give_the_same_cards_in_the_same_order) {
  for (int again = 0; again < 2; ++again) {
    TestGame table(seven, TestGame::Rolls{0.5, 0.99, 0.2});
    table.level();
    BOOST_TEST(table.hand() == "d g b");
  }
}

BOOST_AUTO_TEST_CASE(evenly_spaced_numbers_bring_cards_up_by_their_weights) {
  std::map<std::string, int> times;
  for (int step = 0; step < 320; ++step) {
    TestGame table(R"({"offer_size": 1, "upgrades": [{"id": "a", "weight": 10},
      {"id": "b", "weight": 10}, {"id": "c", "weight": 8}, {"id": "d", "weight": 4}]})",
                   TestGame::Rolls{step / 320.0});
    table.level();
    ++times[table.hand()];
  }
  BOOST_TEST((times == std::map<std::string, int>{{"a", 100}, {"b", 100}, {"c", 80}, {"d", 40}}));
}

BOOST_AUTO_TEST_CASE(a_pick_adds_one_rank_and_closes_the_hand) {
  TestGame table(seven);
  table.level();
  BOOST_TEST(table.pick("b") == "ok");
  for (const Entry& entry : table.design.entries)
    BOOST_TEST(table.rank(entry.id) == (entry.id == "b"));
  BOOST_TEST(table.hand() == "");
  BOOST_TEST(table.game.owed() == 0);
  BOOST_TEST(table.phase() == "idle");
}

BOOST_AUTO_TEST_CASE(an_upgrade_at_its_limit_is_absent_even_from_a_hand_of_six) {
  TestGame table(seven, TestGame::Rolls(), {{"offer_size", "6"}});
  table.level();
  table.pick("a");
  table.level();
  BOOST_TEST(table.hand() == "b c d e f g");
}

BOOST_AUTO_TEST_CASE(an_upgrade_is_absent_until_its_need_is_owned) {
  TestGame table(plain_pool("ab", R"({"id": "c", "requires": "a"})"));
  table.level();
  BOOST_TEST(table.hand() == "a b");
  table.pick("a");
  table.level();
  BOOST_TEST(table.hand() == "b c");
}

BOOST_AUTO_TEST_CASE(two_candidates_make_a_hand_of_two) {
  TestGame table(plain_pool("ab"));
  table.level();
  BOOST_TEST(table.hand() == "a b");
}

BOOST_AUTO_TEST_CASE(levels_during_an_open_hand_are_owed_and_wait_to_be_opened) {
  TestGame table(seven);
  for (int level = 0; level < 3; ++level) table.level();
  BOOST_TEST(table.game.owed() == 3);
  BOOST_TEST(table.open() == "not-waiting");
  table.pick("a");
  BOOST_TEST(table.game.owed() == 2);
  BOOST_TEST(table.phase() == "waiting");
  table.level();
  BOOST_TEST(table.phase() == "waiting");
  BOOST_TEST(table.hand() == "");
  BOOST_TEST(table.open() == "ok");
  BOOST_TEST(table.hand() == "b c d");
}

BOOST_AUTO_TEST_CASE(a_reroll_replaces_every_card_and_costs_one) {
  TestGame table(seven);
  table.level();
  BOOST_TEST(table.game.rerolls() == 2);
  BOOST_TEST(table.reroll() == "ok");
  BOOST_TEST(table.hand() == "d e f");
  BOOST_TEST(table.game.rerolls() == 1);
}

BOOST_AUTO_TEST_CASE(a_reroll_with_none_left_or_nothing_new_is_refused_and_free) {
  TestGame spent(seven, TestGame::Rolls(), {{"starting_rerolls", "0"}});
  spent.level();
  BOOST_TEST(spent.reroll() == "no-rerolls");
  BOOST_TEST(spent.hand() == "a b c");

  TestGame small(plain_pool("abc"));
  small.level();
  BOOST_TEST(small.reroll() == "nothing-new");
  BOOST_TEST(small.game.rerolls() == 2);
  BOOST_TEST(small.hand() == "a b c");
}

BOOST_AUTO_TEST_CASE(a_skip_takes_nothing_and_earns_a_reroll) {
  TestGame table(seven);
  table.level();
  BOOST_TEST(table.skip() == "ok");
  for (const Entry& entry : table.design.entries) BOOST_TEST(table.rank(entry.id) == 0);
  BOOST_TEST(table.hand() == "");
  BOOST_TEST(table.game.rerolls() == 3);
}

BOOST_AUTO_TEST_CASE(picking_a_card_that_is_not_on_offer_changes_nothing) {
  TestGame table(seven);
  BOOST_TEST(table.pick("a") == "no-hand");
  table.level();
  BOOST_TEST(table.pick("g") == "not-in-hand");
  BOOST_TEST(table.rank("a") + table.rank("g") == 0);
  BOOST_TEST(table.hand() == "a b c");
  BOOST_TEST(table.game.owed() == 1);
}

BOOST_AUTO_TEST_CASE(with_nothing_to_offer_the_level_counts_and_nothing_stays_owed) {
  TestGame table(plain_pool("a"));
  table.level();
  table.level();
  table.pick("a");
  BOOST_TEST(table.phase() == "full");
  BOOST_TEST(table.game.owed() == 0);
  table.level();
  BOOST_TEST(table.game.level() == 3);
  BOOST_TEST(table.phase() == "full");
  BOOST_TEST(table.game.owed() == 0);
}

BOOST_AUTO_TEST_CASE(with_one_new_card_a_reroll_keeps_two_old_ones) {
  TestGame table(plain_pool("abcd"));
  table.level();
  table.reroll();
  BOOST_TEST(table.hand() == "d a b");
}

BOOST_AUTO_TEST_CASE(a_bad_random_number_still_draws_a_valid_card) {
  using Limits = std::numeric_limits<double>;
  TestGame table(seven, TestGame::Rolls{Limits::quiet_NaN(), -3, 1, Limits::infinity()},
                 {{"offer_size", "5"}});
  table.level();
  BOOST_TEST(table.hand() == "a b g f c");
}

BOOST_AUTO_TEST_CASE(a_banished_card_is_replaced_and_never_comes_back) {
  TestGame table(plain_pool("abcdefghijklmnopqrs"));
  table.level();
  BOOST_TEST(table.banish("b") == "ok");
  BOOST_TEST(table.hand() == "a d c");

  TestGame whole_pool(plain_pool("abcdefghijklmnopqrs"), std::uint64_t{7}, {{"offer_size", "19"}});
  whole_pool.level();
  BOOST_TEST(whole_pool.ids().size() == 19);
  whole_pool.banish("b");
  do {
    BOOST_TEST(whole_pool.ids().size() == 18);
    BOOST_TEST(!whole_pool.offers("b"));
    whole_pool.skip();
  } while (whole_pool.level() == "ok");
}

BOOST_AUTO_TEST_CASE(a_fallback_fills_a_short_hand) {
  TestGame table(plain_pool("abc", R"({"id": "heal", "fallback": true})"));
  table.level();
  BOOST_TEST(table.hand() == "a b c");
  table.pick("b");
  table.level();
  BOOST_TEST(table.hand() == "a c heal");
  BOOST_TEST(table.banish("heal") == "fallback");
}

BOOST_AUTO_TEST_CASE(a_source_shows_its_own_odds_and_other_levels_keep_theirs) {
  std::map<Level, int> rares;
  for (int step = 0; step < 100; ++step) {
    const double number = (step + 0.5) / 100;
    TestGame table(R"({"levels": 3, "offer_size": 1, "rarities": {"common": 97, "rare": 3},
      "sources": [{"id": "elite", "levels": [2], "rarities": {"common": 60, "rare": 40}}],
      "upgrades": [{"id": "tin", "rarity": "common"}, {"id": "gem", "rarity": "rare"}]})",
                   TestGame::Rolls{number, 0, number, 0, number, 0});
    for (; table.level() == "ok"; table.skip()) rares[table.game.level()] += table.offers("gem");
  }
  BOOST_TEST((rares == std::map<Level, int>{{1, 3}, {2, 40}, {3, 3}}));
}

BOOST_AUTO_TEST_CASE(a_banish_falls_back_then_closes_up_then_closes_the_hand) {
  TestGame table(plain_pool("ab", R"({"id": "heal", "fallback": true})"), TestGame::Rolls(),
                 {{"offer_size", "2"}});
  table.level();
  table.banish("a");
  BOOST_TEST(table.hand() == "heal b");
  table.banish("b");
  BOOST_TEST(table.hand() == "heal");

  TestGame last(plain_pool("a"));
  last.level();
  last.banish("a");
  BOOST_TEST(last.phase() == "full");
  BOOST_TEST(last.rank("a") == 0);
}

BOOST_AUTO_TEST_CASE(an_owed_choice_keeps_the_source_of_its_level) {
  TestGame table(R"({"sources": [{"id": "chest", "levels": [2], "offer_size": 1}],
    "upgrades": [{"id": "key", "sources": "chest"}, {"id": "a"}, {"id": "late", "min_level": 3}]})");
  for (int level = 0; level < 3; ++level) table.level();
  table.skip();
  table.open();
  BOOST_TEST(table.hand() == "key");
  table.skip();
  table.open();
  BOOST_TEST(table.hand() == "a late");
}

BOOST_AUTO_TEST_CASE(full_is_not_final) {
  TestGame table(R"({"levels": 2, "upgrades": [{"id": "late", "min_level": 2}]})");
  table.level();
  BOOST_TEST(table.phase() == "full");
  table.level();
  BOOST_TEST(table.hand() == "late");
  BOOST_TEST(table.level() == "last-level");
}

BOOST_AUTO_TEST_CASE(with_the_tricks_off_cards_repeat_and_a_dead_pick_is_wasted) {
  const Design design = design_from(plain_pool("ab", R"({"id": "heal", "fallback": true})"));
  Game game(design, Tricks::all_off(), TestGame::Rolls());
  for (int level = 0; level < 2; ++level) {
    game.level_up();
    BOOST_TEST(game.hand().size() == 3);
    BOOST_TEST(game.hand()[2].card.upgrade == 0);
    BOOST_TEST(game.skip()->reason == "trick-off");
    BOOST_TEST(game.reroll()->reason == "trick-off");
    BOOST_TEST(game.banish(EntryIndex{0})->reason == "trick-off");
    BOOST_TEST(!game.pick(EntryIndex{0}));
    BOOST_TEST(game.rank(EntryIndex{0}) == 1);
  }
}

BOOST_AUTO_TEST_CASE(synergy_alone_holds_a_combo_back) {
  constexpr std::string_view json =
      R"({"tricks": {"no-dead-picks": false}, "upgrades": [{"id": "a"},
    {"id": "combo", "combo": true, "requires": "a"}, {"id": "other", "requires": "a"}]})";
  TestGame with(json);
  with.level();
  BOOST_TEST(with.hand() == "a other");
  TestGame without(json, TestGame::Rolls(), {{"tricks.synergy", "false"}});
  without.level();
  BOOST_TEST(without.hand() == "a combo other");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
