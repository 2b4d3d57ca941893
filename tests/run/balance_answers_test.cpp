#include <cmath>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/setups.hpp"

// Holds the metrics of luck, choice, overlap, sources and builds to exact answers.

namespace perksim {
namespace {

/// At each of 40 levels one card is dealt, which is a jackpot with chance 0.3.
std::string jackpot_design(double jackpot) {
  return fmt::format(
      R"({{"levels": 40, "offer_size": 1, "builds": {{"rich": ["win:8"], "tycoon": ["win:13"]}},
    "upgrades": [{{"id": "win", "weight": 3, "value": {}}}, {{"id": "miss", "weight": 7, "value": 0}}]}})",
      jackpot);
}

/// The chance of at most so many jackpots in so many levels.
double binomial_within(int most, int levels) {
  double term = std::pow(0.7, levels);
  double within = 0;
  for (int wins = 0; wins <= most; ++wins) {
    within += term;
    term *= (levels - wins) / (wins + 1.0) * 0.3 / 0.7;
  }
  return within;
}

int binomial_percentile(int levels, double share) {
  int wins = 0;
  while (binomial_within(wins, levels) < share) ++wins;
  return wins;
}

Measurements measure_text(const std::string& json, std::uint64_t runs, std::uint64_t seed = 1) {
  const Setup setup = setup_as_designed(design_from(json));
  return measure(*setup.design, simulate({&setup, 1}, {seed, 0, runs}, {}).front());
}

const Metric& metric_named(const Measurements& measured, const std::string& name) {
  const Metric* metric = measured.find(name);
  BOOST_TEST_REQUIRE(metric != nullptr, name);
  return *metric;
}

/// Within four standard errors, none of which may be above 0.01.
void expect_near(const Measurements& measured, const std::string& name, double exact) {
  const Metric& metric = metric_named(measured, name);
  BOOST_TEST(std::abs(metric.value - exact) <= 4 * metric.se + 1e-12,
             name << " is " << metric.value);
  BOOST_TEST(metric.se <= 0.01, name);
}

std::string ten_cards(const std::string& rules, const std::string& fields = {}) {
  std::string list;
  for (int card = 0; card < 10; ++card) list += fmt::format(R"({{"id": "u{}"{}}},)", card, fields);
  return fmt::format(R"({{"format": 2, {}, "upgrades": [{}]}})", rules, list);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(balance_answers)

// None of these percentiles has a share within 0.003 of its edge, which is four standard errors.
BOOST_AUTO_TEST_CASE(value_has_the_percentiles_of_a_binomial) {
  const Measurements measured = measure_text(jackpot_design(1), 80'000);
  for (const int percent : {5, 50, 95}) {
    const std::string name = fmt::format("value.p{}", percent);
    BOOST_TEST(metric_named(measured, name).value == binomial_percentile(40, percent / 100.0),
               name);
  }
  for (const int level : {4, 12, 16, 40}) {
    const std::string name = fmt::format("level.{}.value.", level);
    BOOST_TEST(metric_named(measured, name + "p5").value == binomial_percentile(level, 0.05), name);
    BOOST_TEST(metric_named(measured, name + "p95").value == binomial_percentile(level, 0.95),
               name);
  }
  for (int level = 1; level <= 30; ++level)
    expect_near(measured, fmt::format("level.{}.value.mean", level), 0.3 * level);
  BOOST_TEST(measured.find("level.5.value.p5") == nullptr);
}

BOOST_AUTO_TEST_CASE(any_other_value_is_within_half_a_percent_and_inside_its_interval) {
  for (const double jackpot : {123.457, -98765.4321, 0.000321, 1e9 / 7}) {
    const Measurements measured = measure_text(jackpot_design(jackpot), 2000);
    const double exact = binomial_percentile(40, 0.5) * jackpot;
    const Metric& median = metric_named(measured, "value.p50");
    BOOST_TEST(median.value == exact, boost::test_tools::tolerance(0.0051));
    BOOST_TEST((median.low <= exact && exact <= median.high), jackpot);
  }
}

BOOST_AUTO_TEST_CASE(a_value_that_never_varies_is_exact_at_any_size) {
  const Measurements measured =
      measure_text(R"({"levels": 2, "upgrades": [{"id": "a", "value": 1234.5}]})", 200);
  for (const char* name : {"value.min", "value.p5", "value.p50", "value.p95", "value.max"}) {
    const Metric& metric = metric_named(measured, name);
    BOOST_TEST((metric.low == 2469 && metric.value == 2469 && metric.high == 2469), name);
  }
  BOOST_TEST(metric_named(measured, "level.1.value.p95").value == 1234.5);
}

// The build is done by a level if that many levels hold 8 jackpots. Only 42% of runs get 13.
BOOST_AUTO_TEST_CASE(a_build_arrives_at_the_percentiles_of_a_negative_binomial) {
  const Measurements measured = measure_text(jackpot_design(1), 40'000);
  for (const int percent : {50, 90}) {
    int level = 8;
    while (1 - binomial_within(7, level) < percent / 100.0) ++level;
    BOOST_TEST(metric_named(measured, fmt::format("build.rich.level.p{}", percent)).value == level);
  }
  BOOST_TEST(measured.find("build.tycoon.level.p50") == nullptr);
  BOOST_TEST(measured.unreached.size() == 2);
}

BOOST_AUTO_TEST_CASE(the_overlap_is_the_share_of_the_pool_that_a_run_takes) {
  const auto overlap = [](int levels) {
    return metric_named(
        measure_text(ten_cards(fmt::format(R"("levels": {})", levels), R"(, "max_rank": 1)"),
                     10'000),
        "run_overlap");
  };
  for (const int levels : {1, 4}) {
    const Metric metric = overlap(levels);
    BOOST_TEST(std::abs(metric.value - levels / 10.0) < 0.0003);
    BOOST_TEST((metric.low <= levels / 10.0 && levels / 10.0 <= metric.high));
  }
  BOOST_TEST(overlap(10).value == 1);
}

// With weights 5, 3, 1 and 1 and one pick, the overlap is 0.36. Of 200 intervals, 190 should cover
// it; 180 is three standard deviations fewer.
BOOST_AUTO_TEST_CASE(the_intervals_of_the_overlap_and_of_a_percentile_cover_the_truth) {
  int overlaps = 0;
  int percentiles = 0;
  double width = 0;
  const Setup uneven = setup_as_designed(design_from(R"({"levels": 1, "offer_size": 1, "upgrades": [
    {"id": "a", "weight": 5}, {"id": "b", "weight": 3}, {"id": "c", "weight": 1}, {"id": "d", "weight": 1}]})"));
  const Setup jackpots = setup_as_designed(design_from(jackpot_design(1)));
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const auto measure_one = [&](const Setup& setup, std::uint64_t runs, const char* name) {
      return metric_named(
          measure(*setup.design, simulate({&setup, 1}, {seed, 0, runs}, {}).front()), name);
    };
    const Metric overlap = measure_one(uneven, 800, "run_overlap");
    overlaps += overlap.low <= 0.36 && 0.36 <= overlap.high ? 1 : 0;
    width += (overlap.high - overlap.low) / 200;
    const Metric unlucky = measure_one(jackpots, 200, "value.p5");
    const int exact = binomial_percentile(40, 0.05);
    percentiles += unlucky.low <= exact && exact <= unlucky.high ? 1 : 0;
  }
  BOOST_TEST(overlaps >= 180);
  BOOST_TEST(percentiles >= 180);
  // The estimate's variance is 4 (Σp³ − (Σp²)²) / runs, and Student's t makes the interval a little
  // wider.
  const double error = std::sqrt(4 * (0.154 - 0.36 * 0.36) / 800);
  BOOST_TEST(width == 2 * 2.1 * error, boost::test_tools::tolerance(0.06));
}

// A hand of three out of ten holds the best card with chance 0.3, and the second best beside it
// with chance 2/9.
BOOST_AUTO_TEST_CASE(a_greedy_player_picks_a_card_unless_a_better_one_is_beside_it) {
  std::string upgrades =
      R"({"id": "best", "value": 100}, {"id": "second", "value": 2}, {"id": "worst", "value": 0})";
  for (int card = 0; card < 7; ++card)
    upgrades += fmt::format(R"(, {{"id": "u{}", "value": 1}})", card);
  const Measurements measured = measure_text(
      R"({"levels": 5, "policy": "greedy", "tricks": {"reroll-banish": false}, "upgrades": [)" +
          upgrades + "]}",
      5000);
  expect_near(measured, "upgrade.best.pick_rate", 1);
  expect_near(measured, "upgrade.second.pick_rate", 7 / 9.0);
  expect_near(measured, "upgrade.worst.pick_rate", 0);
  expect_near(measured, "wanted_offer_rate", 0.3);
}

BOOST_AUTO_TEST_CASE(a_player_who_aims_for_a_build_wants_the_hands_that_hold_a_part_of_it) {
  const Measurements measured = measure_text(
      ten_cards(R"("levels": 1, "policy": "build:one", "builds": {"one": ["u0"]})"), 5000);
  expect_near(measured, "wanted_offer_rate", 0.3);
  expect_near(measured, "upgrade.u0.pick_rate", 1);
}

BOOST_AUTO_TEST_CASE(a_hand_is_no_choice_with_one_live_card_however_often_it_is_there) {
  // Three cards that may repeat are all alike once in a hundred.
  expect_near(measure_text(ten_cards(R"("levels": 9, "tricks": {"pick-three": false})"), 5000),
              "no_choice_rate", 0.01);
  // Only the tenth level has a single card left.
  expect_near(measure_text(ten_cards(R"("levels": 10)", R"(, "max_rank": 1)"), 50),
              "no_choice_rate", 0.1);
  BOOST_TEST(measure_text(ten_cards(R"("offer_size": 1)"), 50).find("no_choice_rate") == nullptr);
}

// The chest comes at each of four levels with chance 1/2, and has two cards. Of the two times that
// it comes on average, 1 × 4/16 + 2 × 1/16 find it empty.
BOOST_AUTO_TEST_CASE(a_source_has_figures_of_its_own) {
  const Measurements measured = measure_text(R"({"format": 2, "levels": 4, "offer_size": 2,
    "rarities": {"common": 3, "rare": 1}, "tricks": {"pick-three": true},
    "sources": [{"id": "chest", "extra": true, "chance": 0.5},
                {"id": "shrine", "levels": [4], "offer_size": 1, "rarities": {"common": 1, "rare": 4}}],
    "upgrades": [{"id": "a", "sources": ["level-up", "shrine"]}, {"id": "b", "rarity": "rare", "sources": ["shrine"]},
                 {"id": "c", "max_rank": 1, "sources": ["chest"]}, {"id": "d", "max_rank": 1, "sources": ["chest"]}]})",
                                             20'000);
  expect_near(measured, "source.level-up.offers_per_run", 3);
  expect_near(measured, "source.level-up.short_offer_rate", 1);
  expect_near(measured, "source.level-up.rare_offer_rate", 0);
  expect_near(measured, "source.shrine.rare_offer_rate", 0.8);
  expect_near(measured, "source.shrine.rarity.common.share", 0.2);
  expect_near(measured, "source.chest.offers_per_run", 26 / 16.0);
  expect_near(measured, "source.chest.empty_rate", 6 / 32.0);
  expect_near(measured, "source.chest.short_offer_rate", 11 / 26.0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
