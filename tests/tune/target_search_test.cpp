#include "sim/tune/target_search.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"

namespace perksim {
namespace {

/// Searches a known curve, measured with the standard error `se`.
SearchResult search_curve(const SearchGoal& goal, const std::function<double(double)>& curve,
                          double se = 1e-4) {
  return search(goal, [&](std::span<const double> values) {
    std::vector<Metric> metrics;
    for (const double value : values) {
      BOOST_TEST((value >= goal.low && value <= goal.high));
      BOOST_TEST((!goal.leaves_out_zero || value > 0));
      BOOST_TEST((!goal.whole || value == std::round(value)));
      const double y = curve(value);
      metrics.push_back({.value = y, .se = se, .low = y - 2 * se, .high = y + 2 * se});
    }
    return metrics;
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(searching)

BOOST_AUTO_TEST_CASE(the_answer_has_the_digits_that_the_noise_supports) {
  const auto square = [](double x) { return x * x; };
  BOOST_TEST(search_curve({0, 5, false, 2}, square, 0.1).best.value == 1.4);
  const auto fine = search_curve({0, 5, false, 2}, square, 1e-6);
  BOOST_TEST(std::abs(fine.best.value - std::sqrt(2.0)) < 1e-6);
  BOOST_TEST((fine.trend == Trend::rising));
}

BOOST_AUTO_TEST_CASE(a_falling_curve_is_followed_to_a_tiny_part_of_a_wide_range) {
  const auto found = search_curve({0, 1e6, false, 0.99}, [](double x) { return 1 / (1 + x); });
  BOOST_TEST(std::abs(found.best.value - 1.0 / 99) < 1e-4);
  BOOST_TEST((found.trend == Trend::falling));
}

BOOST_AUTO_TEST_CASE(a_whole_number_rule_gets_the_nearest_whole_value) {
  for (const double high : {3.0, 20.0, 26.0, 10'000.0}) {
    for (double target = 1.1; target < high; target *= 1.37) {
      const auto found = search_curve({1, high, true, target}, [](double x) { return x; });
      BOOST_TEST(found.best.value == std::round(target));
      BOOST_TEST(found.crossings.at(0).after.value - found.crossings.at(0).before.value == 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_target_out_of_reach_gives_the_nearest_end) {
  const auto found = search_curve({0, 3, false, 10}, [](double x) { return x; });
  BOOST_TEST(found.crossings.empty());
  BOOST_TEST(found.best.value == 3);
}

BOOST_AUTO_TEST_CASE(a_hill_gives_both_crossings) {
  const auto found = search_curve({0, 10, false, 20}, [](double x) { return x * (10 - x); });
  BOOST_TEST((found.trend == Trend::mixed));
  BOOST_TEST(std::abs(found.best.value - (5 - std::sqrt(5.0))) < 1e-4);
  BOOST_REQUIRE(found.crossings.size() == 2U);
  BOOST_TEST(found.crossings[1].before.value == 7);
}

BOOST_AUTO_TEST_CASE(a_peak_between_two_trials_is_found) {
  const auto peak = [](double x) { return 1 - std::abs(x - 4.45) / 10; };
  BOOST_TEST(std::abs(search_curve({0, 10, false, 0.99}, peak).best.value - 4.35) < 1e-3);
  const auto too_high = search_curve({0, 10, false, 2}, peak);
  BOOST_TEST(too_high.crossings.empty());
  BOOST_TEST(std::abs(too_high.best.value - 4.45) < 0.01);
}

BOOST_AUTO_TEST_CASE(wobbles_within_the_noise_are_no_trend) {
  const auto wobble = [](double x) { return 0.5 + 2e-4 * std::sin(40 * x); };
  BOOST_TEST((search_curve({0, 1, false, 0.9}, wobble).trend == Trend::flat));
}

BOOST_AUTO_TEST_CASE(a_jump_over_the_target_ends_the_search_beside_it) {
  const auto found = search_curve({0, 1, false, 0.4}, [](double x) { return x > 0.37 ? 1 : 0; });
  BOOST_TEST(found.best.metric.value == 0);
  BOOST_TEST(std::abs(found.crossings.at(0).after.value - 0.37) < 1e-6);
}

BOOST_AUTO_TEST_CASE(after_a_jump_the_next_crossing_is_tried) {
  const auto cliff = [](double x) { return x < 1.5 ? 0 : 10 - x; };
  const auto found = search_curve({0, 10, false, 3.3}, cliff);
  BOOST_TEST(std::abs(found.best.value - 6.7) < 1e-3);
  BOOST_REQUIRE(found.crossings.size() == 2U);
  BOOST_TEST(!found.crossings[0].is_jump);
  BOOST_TEST(found.crossings[1].is_jump);
  BOOST_TEST(found.crossings[1].before.value == 1);
  BOOST_TEST(search_curve({0, 10, true, 3}, cliff).best.value == 7);
}

BOOST_AUTO_TEST_CASE(of_two_jumps_the_nearer_is_given) {
  const auto steps = [](double x) { return x < 2.5 ? 0 : x < 7.5 ? 10 : 4; };
  const auto found = search_curve({0, 10, false, 5}, steps);
  BOOST_TEST(found.best.metric.value == 4);
  BOOST_TEST(found.crossings.at(0).is_jump);
}

BOOST_AUTO_TEST_CASE(a_zero_that_is_left_out_is_approached_and_never_tried) {
  const auto share = [](double x) { return x / (1 + x); };
  for (const double value : {3.0, 0.3, 0.002}) {
    const auto found = search_curve({0, 1000, false, share(value), true}, share, 1e-7);
    BOOST_TEST(std::abs(found.best.value / value - 1) < 1e-3);
  }
  const auto never = search_curve({0, 1000, false, 0, true}, share);
  BOOST_TEST(never.crossings.empty());
  BOOST_TEST(never.best.value < 0.01);
}

BOOST_AUTO_TEST_CASE(the_approach_to_zero_ends_where_the_metric_does) {
  const auto found = search_curve({0, 100, false, -1, true}, [](double x) {
    if (x < 0.05) throw Error("no metric");
    return x;
  });
  BOOST_TEST(found.best.value == 0.1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
