#include <boost/test/unit_test.hpp>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"
#include "tests/rules/test_game.hpp"

namespace perksim {
namespace {

using Numbers = std::vector<double>;

Numbers shifted(const Numbers& odds, RarityIndex pity_rarity, double bonus) {
  Numbers result(odds.size());
  shift_odds(odds, pity_rarity, bonus, result);
  return result;
}

constexpr std::string_view three_tiers = R"({"offer_size": 1,
  "rarities": {"common": 60, "uncommon": 37, "rare": 3}, "pity": {"step": 1},
  "upgrades": [{"id": "tin", "rarity": "common"}, {"id": "iron", "rarity": "uncommon"},
               {"id": "gem", "rarity": "rare"}]})";

Numbers odds_of(const std::vector<Override>& set, int misses, RaritySet available) {
  const Design design = design_from(three_tiers, set);
  const OfferSchedule schedule(design, Tricks());
  Numbers odds(3);
  rarity_odds(design, schedule.at(1)[0], misses, available, odds);
  return odds;
}

std::string hands_of(TestGame& table, int levels) {
  std::vector<std::string> hands;
  for (int level = 0; level < levels; ++level) {
    table.level();
    hands.push_back(table.hand());
    table.skip();
  }
  return join(hands, ", ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(draw)

BOOST_AUTO_TEST_CASE(the_bonus_moves_thresholds) {
  BOOST_TEST(shifted({60, 37, 3}, RarityIndex{2}, 10) == (Numbers{50, 37, 13}));
  BOOST_TEST(shifted({60, 37, 3}, RarityIndex{2}, -5) == (Numbers{65, 35, 0}));
  BOOST_TEST(shifted({60, 37, 3}, RarityIndex{2}, 80) == (Numbers{0, 17, 83}));
  BOOST_TEST(shifted({60, 30, 8, 2}, RarityIndex{2}, 500) == (Numbers{0, 0, 98, 2}));
  BOOST_TEST(shifted({60, 30, 8, 2}, RarityIndex{2}, -20) == (Numbers{80, 18, 0, 2}));
  BOOST_TEST(shifted({0, 90, 10}, RarityIndex{2}, -5) == (Numbers{0, 90, 5}));
}

BOOST_AUTO_TEST_CASE(the_bonus_starts_late_and_stops_at_its_cap) {
  const Pity pity{.step = 6, .start = -5, .cap = 40, .after = 72};
  BOOST_TEST(pity_bonus(pity, 72) == -5);
  BOOST_TEST(pity_bonus(pity, 74) == 7);
  BOOST_TEST(pity_bonus(pity, 99) == 40);
}

BOOST_AUTO_TEST_CASE(an_empty_rarity_is_reweighed_or_downgraded) {
  BOOST_TEST(odds_of({}, 10, 0b101) == (Numbers{50, 0, 13}));
  BOOST_TEST(odds_of({{"empty_rarity", "downgrade"}}, 10, 0b101) == (Numbers{87, 0, 13}));
  BOOST_TEST(odds_of({{"empty_rarity", "downgrade"}}, 10, 0b110) == (Numbers{0, 87, 13}));
}

BOOST_AUTO_TEST_CASE(there_is_no_bonus_while_the_pity_rarity_has_no_candidate) {
  BOOST_TEST(odds_of({}, 10, 0b011) == (Numbers{60, 37, 0}));
}

BOOST_AUTO_TEST_CASE(a_shift_that_leaves_nothing_is_undone) {
  BOOST_TEST(odds_of({{"pity.start", "-5"}}, 0, 0b100) == (Numbers{0, 0, 3}));
}

BOOST_AUTO_TEST_CASE(only_counted_rarities_are_misses_and_a_rare_resets_them) {
  TestGame table(three_tiers, TestGame::Rolls{0, 0, 0.7, 0, 0, 0, 0.999, 0});
  for (const int misses : {1, 1, 2, 0}) {
    hands_of(table, 1);
    BOOST_TEST(table.game.misses() == misses);
  }
}

BOOST_AUTO_TEST_CASE(the_guarantee_forces_a_rare_and_stays_due_through_a_source_without_pity) {
  TestGame table(
      three_tiers, TestGame::Rolls(),
      {{"pity.guarantee", "3"}, {"sources", R"([{"id": "shop", "levels": [6], "pity": false}])"}});
  BOOST_TEST(hands_of(table, 7) == "tin, tin, gem, tin, tin, tin, gem");
}

BOOST_AUTO_TEST_CASE(drawing_by_weights_lets_rarity_multiply_each_card) {
  // 10 x (1 + 3) against 20 x 3: the rare has the last 60%.
  TestGame table(R"({"offer_size": 1, "draw": "weights", "rarities": {"common": 10, "rare": 20},
    "upgrades": [{"id": "a"}, {"id": "b", "weight": 3}, {"id": "gem", "rarity": "rare", "weight": 3}]})",
                 TestGame::Rolls{0.39, 0.24, 0.39, 0.26, 0.41, 0});
  BOOST_TEST(hands_of(table, 3) == "a, b, gem");
}

BOOST_AUTO_TEST_CASE(the_least_odds_times_the_least_weights_still_draw_the_last_cards) {
  TestGame table(R"({"draw": "weights", "synergy_multiplier": 1e-100, "start": ["tin"],
    "rarities": {"common": 1e100, "rare": 1e-100}, "upgrades": [{"id": "tin", "tags": "dust"},
    {"id": "a", "rarity": "rare", "weight": 1e-100, "tags": "dust"},
    {"id": "b", "rarity": "rare", "weight": 1e-100, "tags": "dust"}]})",
                 TestGame::Rolls{0, 0, 0, 0.75});
  table.level();
  BOOST_TEST(table.hand() == "tin b a");
  BOOST_TEST(table.game.hand()[1].card.rarity == 1);
}

BOOST_AUTO_TEST_CASE(an_owned_tag_multiplies_the_weight) {
  TestGame table(R"({"offer_size": 1, "synergy_multiplier": 3, "start": ["torch"], "upgrades": [
    {"id": "flame", "tags": "fire"}, {"id": "frost"}], "skills": [{"id": "torch", "tags": "fire"}]})",
                 TestGame::Rolls{0.74, 0.76});
  BOOST_TEST(hands_of(table, 2) == "flame, frost");
}

BOOST_AUTO_TEST_CASE(a_rolled_upgrade_holds_one_place_at_the_rarity_that_came_up) {
  TestGame table(R"({"rarities": {"common": 50, "rare": 50},
    "upgrades": [{"id": "boon", "rarity": "any"}, {"id": "tin"}]})",
                 TestGame::Rolls{0.9, 0});
  table.level();
  BOOST_TEST(table.hand() == "boon tin");
  BOOST_TEST(table.game.hand()[0].card.rarity == 1);
}

BOOST_AUTO_TEST_CASE(odds_move_with_the_level_between_zero_and_their_max) {
  const Design design = design_from(R"({"upgrades": [{"id": "a"}], "rarities": [
    {"id": "common", "weight": 60}, {"id": "rare", "weight": 15, "from": 3, "per_level": 5, "max": 40}]})");
  const OfferSchedule schedule(design, Tricks());
  BOOST_TEST(schedule.at(2)[0].rarities == 0b01);
  BOOST_TEST(schedule.at(3)[0].percentages[1] == 20);
  BOOST_TEST(schedule.at(4)[0].percentages[1] == 25);
  BOOST_TEST(schedule.at(30)[0].percentages[1] == 40);
}

BOOST_AUTO_TEST_CASE(a_random_source_is_drawn_by_weight) {
  TestGame table(R"({"sources": [{"id": "sun", "weight": 1}, {"id": "moon", "weight": 3}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "tide", "sources": "moon"}]})",
                 TestGame::Rolls{0.24, 0, 0.26, 0});
  BOOST_TEST(hands_of(table, 2) == "ray, tide");
}

BOOST_AUTO_TEST_CASE(owned_chance_narrows_the_candidates_to_the_owned_ones) {
  TestGame table(R"({"offer_size": 1, "owned_chance": 0.5, "start": ["mine"],
    "upgrades": [{"id": "new"}, {"id": "mine"}]})",
                 TestGame::Rolls{0.49, 0, 0.51, 0});
  BOOST_TEST(hands_of(table, 2) == "mine, new");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
