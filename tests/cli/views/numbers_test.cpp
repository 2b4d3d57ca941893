#include "cli/views/common/numbers.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

Metric rate_within(double value, double margin) {
  return {metrics::empty_rate, value, margin / 2, value - margin, value + margin};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(showing_numbers)

BOOST_AUTO_TEST_CASE(a_figure_has_no_more_digits_than_its_interval_supports) {
  BOOST_TEST(show_metric(rate_within(0.219481, 0.05)) == "22%");
  BOOST_TEST(show_metric(rate_within(0.219481, 0.001)) == "21.9%");
  BOOST_TEST(show_metric(rate_within(0.219481, 0.0001)) == "21.95%");
  BOOST_TEST(show_interval(rate_within(0.219481, 0.001)) == "21.8% to 22.0%");
  BOOST_TEST(show_metric({metrics::value_per_run, 7.2191, 0.02, 7.18, 7.26}) == "7.2");
  BOOST_TEST(show_metric({metrics::rare_streak_max, 20}) == "20");
}

BOOST_AUTO_TEST_CASE(figures_that_are_compared_share_the_fewest_decimals) {
  const Metric sharp = rate_within(0.2194, 0.0001);
  const Metric vague = rate_within(0.5012, 0.001);
  const Metric never = rate_within(0, 0.3);
  BOOST_TEST(join(show_alike(std::vector<const Metric*>{&sharp, &vague, &never, nullptr}), " ") ==
             "21.9% 50.1% 0% -");
  BOOST_TEST(show_roughly(sharp) == "22%");
  BOOST_TEST(show_roughly(rate_within(0.002194, 0.00001)) == "0.22%");
}

BOOST_AUTO_TEST_CASE(rounding_never_claims_never_or_always) {
  BOOST_TEST(show_percent(0) == "0%");
  BOOST_TEST(show_percent(1e-6) == "<0.1%");
  BOOST_TEST(show_percent(0.9999, 0) == ">99%");
  BOOST_TEST(show_percent(1) == "100%");
  BOOST_TEST(show_odds(0.6) == "60%");
  BOOST_TEST(show_odds(0.0005) == "0.05%");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
