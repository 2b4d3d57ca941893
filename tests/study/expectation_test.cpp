#include "sim/study/expectation.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/support/refusal.hpp"

namespace perksim {
namespace {

std::string verdict_on(std::string_view that, double value, double margin) {
  return std::string(verdict_name(judge(parse_expectation(that), value, margin)));
}

std::string misfit(std::string_view that, const Metric& metric) {
  return refusal_of([&] { require_fit(parse_expectation(that), metric); });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(expectations)

BOOST_AUTO_TEST_CASE(a_percentage_is_the_same_number_as_its_fraction) {
  for (int percent = 10; percent < 100; ++percent) {
    const std::string digits = std::to_string(percent);
    BOOST_TEST(parse_expectation("x >= " + digits + " %").number ==
               parse_expectation("x>=0." + digits).number);
  }
}

BOOST_AUTO_TEST_CASE(an_id_may_hold_spaces_and_signs) {
  const Expectation expectation = parse_expectation(" upgrade.hp > 5.share<=1% ");
  BOOST_TEST(expectation.pattern == "upgrade.hp > 5.share");
  BOOST_TEST((expectation.relation == Relation::at_most));
}

BOOST_AUTO_TEST_CASE(pass_and_fail_need_the_whole_interval_on_one_side) {
  BOOST_TEST(verdict_on("x >= 10", 12, 2) == "pass");
  BOOST_TEST(verdict_on("x > 10", 12, 2) == "unsure");
  BOOST_TEST(verdict_on("x >= 10", 9, 2) == "unsure");
  BOOST_TEST(verdict_on("x >= 10", 7, 2) == "fail");
  BOOST_TEST(verdict_on("x <= 10", 10, 0) == "pass");
  BOOST_TEST(verdict_on("x < 10", 10, 0) == "fail");
  BOOST_TEST(verdict_on("x == 0", 1e-9, 0) == "fail");
}

BOOST_AUTO_TEST_CASE(the_ends_of_a_range_are_judged_as_observed) {
  const auto as_observed = [](std::string_view that, const Metric& metric) {
    return is_judged_as_observed(parse_expectation(that), metric);
  };
  BOOST_TEST(as_observed("x <= 0", {}));
  BOOST_TEST(as_observed("x >= 100%", {}));
  BOOST_TEST(!as_observed("x >= 99%", {}));
  BOOST_TEST(as_observed("x > 0", {metrics::skips_per_run}));
  BOOST_TEST(!as_observed("x > 0", {metrics::value_per_run}));
}

BOOST_AUTO_TEST_CASE(what_cannot_be_meant_is_refused_with_its_fix) {
  BOOST_TEST(refusal_of([] { parse_expectation("x == 20%"); }) ==
             "\"x == 20%\" asks for an exact value, which runs cannot confirm | "
             "only 0 can be met exactly: give a bound with >= or <=, or one of each");
  BOOST_TEST(misfit("x >= 20", {MetricId::parse("x")}) ==
             "\"x >= 20\": x is a rate, from 0 to 100% | did you mean 20%?");
  BOOST_TEST(misfit("x >= 2%", {metrics::skips_per_run}) ==
             "\"x >= 2%\": skips_per_run is not a rate | leave out the % sign");
  for (const char* that : {"", "x", ">= 1", "x != 0", "x => 1", "x >= ", "x >= many", "x < nan"}) {
    BOOST_CHECK_THROW(parse_expectation(that), Error);
  }
  BOOST_TEST((parse_target("x >= 1").relation == Relation::at_least));
  BOOST_CHECK_THROW(parse_target("x.* = 1"), Error);
}

BOOST_AUTO_TEST_CASE(a_typo_beside_a_star_gets_the_pattern_that_was_meant) {
  const Measurements measured{.metrics = {{{metrics::upgrade_seen_rate, "lantern"}}}};
  BOOST_TEST(no_metric("upgrades.*.seen_rate", measured).hint() ==
             "did you mean \"upgrade.*.seen_rate\"?");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
