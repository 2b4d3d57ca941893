#include "sim/stats/estimate.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

namespace perksim {
namespace {

Metric share_of_runs(Int128 count, std::uint64_t runs) {
  return estimate_rate({}, {count, count, count}, {runs, runs, runs}, runs);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(estimates, *boost::unit_test::tolerance(1e-4))

BOOST_AUTO_TEST_CASE(the_ends_of_a_rate_interval_solve_the_score_equation) {
  const Metric metric = share_of_runs(30, 101);
  const double effective_size = 100;  // the sample variance divides by one run fewer
  for (const double end : {metric.low, metric.high}) {
    BOOST_TEST(std::abs(metric.value - end) / std::sqrt(end * (1 - end) / effective_size) ==
               1.95996);
  }
}

BOOST_AUTO_TEST_CASE(an_event_never_seen_still_has_an_interval) {
  const Metric metric = share_of_runs(0, 1000);
  BOOST_CHECK(metric.low == 0);
  BOOST_TEST(metric.high == 3.84146 / 1003.84146);
}

BOOST_AUTO_TEST_CASE(a_rate_that_never_varies_has_no_error_even_over_a_trillion_runs) {
  constexpr std::uint64_t runs = 1'000'000'000'000;
  const Int128 n = runs;
  const Metric metric =
      estimate_rate({}, {n * 7, n * 49, n * 7 * 90}, {n * 90, n * 8100, n * 90}, runs);
  BOOST_CHECK(metric.se == 0);
}

BOOST_AUTO_TEST_CASE(a_level_that_few_runs_reach_is_as_unsure_as_those_few) {
  const Metric metric = estimate_rate({}, {0, 0, 0}, {2, 2, 2}, 1000);
  BOOST_TEST(metric.range == 500.0);
  BOOST_TEST(metric.high == share_of_runs(0, 2).high);
}

BOOST_AUTO_TEST_CASE(a_mean_has_the_usual_error_and_one_run_says_nothing) {
  const Metric metric = estimate_mean({}, {1 + 2 + 6, 1 + 4 + 36, 9}, 3, 1, {0, 30});
  BOOST_TEST(metric.value == 3.0);
  BOOST_TEST(metric.se == std::sqrt(7.0 / 3));
  BOOST_TEST(estimate_mean({}, {4, 16, 4}, 1, 1, {0, 30}).high == 30.0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
