#include "sim/study/margin.hpp"

#include <cmath>

#include <boost/math/distributions/students_t.hpp>
#include <boost/test/unit_test.hpp>

namespace perksim {

BOOST_AUTO_TEST_SUITE(margins)

BOOST_AUTO_TEST_CASE(z_agrees_with_the_error_function) {
  for (const double risk : {0.1, 0.05, 0.025, 1e-2, 1e-4, 1e-7, 1e-12, 1e-18}) {
    BOOST_TEST(std::erfc(z_for_risk(risk) / std::sqrt(2.0)) == risk,
               boost::test_tools::tolerance(1e-9));
  }
}

BOOST_AUTO_TEST_CASE(t_is_a_little_above_students_distribution) {
  for (const double degrees : {15, 30, 63}) {
    for (const double risk : {1e-2, 1e-4, 1e-7, 1e-10}) {
      const double exact = quantile(complement(boost::math::students_t(degrees), risk / 2));
      const double t = t_for(z_for_risk(risk), degrees);
      BOOST_TEST((t >= exact * 0.999 && t <= exact * 1.03), t << " for " << exact);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_common_event_gets_about_z_standard_errors) {
  BOOST_TEST(margin({.value = 0.5, .se = 0.0005}, 1'000'000, 3) == 0.0015,
             boost::test_tools::tolerance(0.005));
}

BOOST_AUTO_TEST_CASE(an_event_never_seen_keeps_a_margin_in_step_with_its_range) {
  BOOST_TEST(margin({}, 1000, 3) == 0.009, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(margin({.range = 50}, 1000, 3) == 0.45, boost::test_tools::tolerance(1e-12));
}

// Exact binomial sums: the chance that the margin misses the true rate, however rare the event.
BOOST_AUTO_TEST_CASE(the_margin_misses_a_true_rate_no_more_often_than_its_risk) {
  constexpr int runs = 2000;
  for (const double risk : {0.025, 1e-4, 1e-6}) {
    const double z = z_for_risk(risk);
    for (const double rate : {1e-5, 1e-4, 5e-4, 1e-3, 3e-3, 0.01, 0.05, 0.2, 0.5, 0.999}) {
      double missed = 0;
      for (int seen = 0; seen <= runs; ++seen) {
        const double value = static_cast<double>(seen) / runs;
        const double se = std::sqrt(value * (1 - value) / runs);
        if (std::abs(value - rate) <= margin({.value = value, .se = se}, runs, z)) continue;
        missed +=
            std::exp(std::lgamma(runs + 1) - std::lgamma(seen + 1) - std::lgamma(runs - seen + 1) +
                     seen * std::log(rate) + (runs - seen) * std::log1p(-rate));
      }
      BOOST_TEST(missed <= risk, "rate " << rate << " is missed with chance " << missed);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
