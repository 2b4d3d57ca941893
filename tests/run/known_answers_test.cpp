#include <cmath>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/setups.hpp"

namespace perksim {
namespace {

Measurements play_pity_chain(const std::vector<Override>& rules, std::uint64_t runs) {
  std::string upgrades;
  for (int card = 0; card < 72; ++card) {
    const std::string rarity = card < 20 ? "common" : card < 56 ? "uncommon" : "rare";
    upgrades += R"({"id": "c)" + std::to_string(card) + R"(", "rarity": ")" + rarity + "\"},";
  }
  const std::string json = R"({"rarities": {"common": 60, "uncommon": 37, "rare": 3},
    "pity": {"step": 1}, "upgrades": [)" +
                           upgrades + "]}";
  return measure_runs(setup_as_designed(design_from(json, rules)), runs);
}

/// Within four standard errors, which must themselves be below `precision` of the answer.
void check_answer(const Measurements& measured, const std::string& name, double exact,
                  double precision = 0.005) {
  const Metric* metric = measured.find(name);
  BOOST_TEST_REQUIRE(metric != nullptr, name);
  BOOST_TEST(std::abs(metric->value - exact) <= 4 * metric->se, name << " is " << metric->value);
  BOOST_TEST(metric->se <= precision * exact, name << " has an error of " << metric->se);
}

/// So many upgrades, each with these fields, as the start of a list.
std::string like_upgrades(int count, const std::string& fields) {
  std::string list = R"("upgrades": [)";
  for (int card = 0; card < count; ++card)
    list += fmt::format(R"({{"id": "u{}"{}}},)", card, fields);
  return list;
}

Measurements play(const std::string& json, std::uint64_t runs) {
  return measure_runs(setup_as_designed(design_from(json)), runs);
}

double per_run(const Measurements& measured, Quantity quantity) {
  return static_cast<double>(measured.count(quantity)) /
         static_cast<double>(measured.count(Quantity::runs));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(known_answers)

// One run in ten picks the card at level 1. Tolerance: four standard errors, of 0.3 / 200.
BOOST_AUTO_TEST_CASE(a_card_that_widens_the_hand) {
  const Measurements measured =
      play(R"({"format": 2, "levels": 2, )" + like_upgrades(9, "") +
               R"({"id": "lens", "max_rank": 1, "changes": {"offer_size": "+1"}}]})",
           40'000);
  BOOST_TEST(std::abs(per_run(measured, Quantity::cards) - 6.1) < 0.006);
}

BOOST_AUTO_TEST_CASE(cards_that_show_once_are_all_seen) {
  const Measurements measured =
      play(R"({"once": true, "levels": 4, )" + like_upgrades(12, R"(, "max_rank": 1)") + "]}", 500);
  for (int card = 0; card < 12; ++card) {
    BOOST_TEST(measured.find(fmt::format("upgrade.u{}.seen_rate", card))->value == 1);
  }
}

// A legendary comes after (1 - 0.99^50) / 0.01 = 39.50 pulls. Tolerances: a run's last, unfinished
// wait adds 0.07 pulls, and the rest is four standard errors.
BOOST_AUTO_TEST_CASE(two_guarantees_in_the_long_run) {
  const Measurements measured = play(R"({"levels": 10000, "offer_size": 1,
    "rarities": {"common": 94, "epic": 5, "legendary": 1},
    "pity": {"step": 0, "guarantee": {"epic": 10, "legendary": 50}}, "upgrades": [{"id": "c"},
    {"id": "e", "rarity": "epic"}, {"id": "l", "rarity": "legendary"}]})",
                                     200);
  BOOST_TEST(std::abs(1 / measured.find("rarity.legendary.share")->value - 39.50) < 0.07 + 0.29);
  check_answer(measured, "rarity.epic.share", 0.1120);
}

// 10 + 5 * 0.5 * 1.5
BOOST_AUTO_TEST_CASE(a_chest_on_top_of_every_second_level) {
  const Measurements measured =
      play(R"({"levels": 10, "sources": [{"id": "chest", "extra": true, "every": 2,
    "chance": 0.5, "choices": {"1": 80, "3": 15, "5": 5}}], )" +
               like_upgrades(5, "") + "]}",
           40'000);
  check_answer(measured, "offers_per_run", 13.75);
  BOOST_TEST(measured.find("empty_rate")->value == 0);
}

BOOST_AUTO_TEST_CASE(a_level_is_empty_only_if_it_owed_a_choice_and_opened_no_hand) {
  const Measurements measured =
      play(R"({"levels": 4, "sources": [{"id": "road", "levels": [2], "choices": 0},
    {"id": "chest", "extra": true, "levels": [1, 3, 4], "choices": 2}],
    "upgrades": [{"id": "a", "max_rank": 1, "sources": "level-up"}, {"id": "b", "max_rank": 1, "min_level": 3, "sources": "chest"}]})",
           5);
  BOOST_TEST(measured.find("empty_rate")->value == 0.25);
  BOOST_TEST(measured.find("level.4.empty_rate")->value == 1);
  BOOST_TEST(per_run(measured, Quantity::offers) == 2);
}

BOOST_AUTO_TEST_CASE(a_pity_step_of_one_over_fifteen_levels) {
  const Measurements measured = play_pity_chain({{"levels", "15"}}, 60'000);
  check_answer(measured, "rarity.rare.share", 0.07254);
  check_answer(measured, "rare_offer_rate", 0.21080);
  check_answer(measured, "rare_streak.mean", 5.9085);
}

BOOST_AUTO_TEST_CASE(a_pity_step_of_one_over_thirty_levels) {
  const Measurements measured = play_pity_chain({{"levels", "30"}}, 30'000);
  check_answer(measured, "rarity.rare.share", 0.075542);
  check_answer(measured, "rare_offer_rate", 0.21948);
  check_answer(measured, "rare_streak.mean", 7.219);
}

BOOST_AUTO_TEST_CASE(the_normal_fights_of_slay_the_spire) {
  const Measurements measured =
      play_pity_chain({{"levels", "15"}, {"pity.start", "-5"}, {"pity.cap", "40"}}, 100'000);
  check_answer(measured, "rarity.common.share", 0.591354);
  check_answer(measured, "rarity.uncommon.share", 0.367150);
  check_answer(measured, "rarity.rare.share", 0.041496);
  check_answer(measured, "rare_offer_rate", 0.124487);
  check_answer(measured, "rare_streak.mean", 7.4248);
  check_answer(measured, "level.1.rarity.rare.share", 0);
  check_answer(measured, "level.2.rarity.rare.share", 0.007334, 0.025);
  check_answer(measured, "level.3.rarity.rare.share", 0.023137, 0.015);
  check_answer(measured, "level.5.rarity.rare.share", 0.046382, 0.01);
  check_answer(measured, "level.10.rarity.rare.share", 0.050547, 0.01);
}

// A run starts with no misses, so it falls short of the long run by about half a rare. Over 10,000
// levels that is a part in 3,000 here and a part in 300 for the banner, which the tolerances allow.
BOOST_AUTO_TEST_CASE(the_long_run_of_slay_the_spire) {
  const Measurements measured =
      play_pity_chain({{"levels", "10000"}, {"pity.start", "-5"}, {"pity.cap", "40"}}, 100);
  BOOST_TEST(measured.find("rarity.rare.share")->value == 0.050076,
             boost::test_tools::tolerance(0.006));
}

BOOST_AUTO_TEST_CASE(the_long_run_of_the_character_banner_of_genshin_impact) {
  const Design design = design_from(R"({"levels": 10000, "offer_size": 1,
    "rarities": {"common": 99.4, "rare": 0.6}, "pity": {"step": 6, "after": 72},
    "upgrades": [{"id": "filler", "rarity": "common"}, {"id": "hero", "rarity": "rare"}]})");
  const double share =
      measure_runs(setup_as_designed(design), 400).find("rarity.rare.share")->value;
  BOOST_TEST(share == 0.016052, boost::test_tools::tolerance(0.009));
  BOOST_TEST(1 / share == 62.2973, boost::test_tools::tolerance(0.009));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
