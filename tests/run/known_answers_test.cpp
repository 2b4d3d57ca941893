#include <cmath>

#include <boost/test/unit_test.hpp>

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

}  // namespace

BOOST_AUTO_TEST_SUITE(known_answers)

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
