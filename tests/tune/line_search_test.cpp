#include "sim/tune/line_search.hpp"

#include <limits>

#include <boost/test/unit_test.hpp>

#include "tests/tune/formulas.hpp"

namespace perksim {
namespace {

const TunableRule some_weight{"w", 3, 0.03, 300, false, 0.03};

struct LineAnswer {
  std::optional<double> value;  ///< if it meets the targets
  int full_trials = 0;
};

LineAnswer follow_line(const TunableRule& rule, bool upward, const std::vector<Formula>& formulas) {
  LineAnswer answer;
  const auto at = [&](double value, std::uint64_t runs) {
    BOOST_TEST((value >= rule.low && value <= rule.high));
    BOOST_TEST((!rule.is_whole || value == std::round(value)));
    answer.full_trials += runs == formula_runs.full && value != rule.present ? 1 : 0;
    return measure_formulas(formulas, {value}, runs);
  };
  LineSearch search(rule, upward, at(rule.present, formula_runs.full),
                    at(rule.present, formula_runs.screening), at);
  search.screen(formula_runs.screening);
  const auto found = search.is_promising() ? search.settle(formula_runs.full) : std::nullopt;
  if (found && all_met(found->standings)) answer.value = found->value;
  return answer;
}

double share_of_weight(const Setting& x) { return x[0] / (x[0] + 97); }

}  // namespace

BOOST_AUTO_TEST_SUITE(searching_along_a_line)

BOOST_AUTO_TEST_CASE(a_share_is_met_in_a_few_full_trials_and_the_wrong_way_costs_none) {
  int full_trials = 0;
  for (int percent = 5; percent < 75; percent += 5) {
    const std::vector<Formula> formulas{
        {"a = " + std::to_string(percent) + "e-2", share_of_weight}};
    const LineAnswer answer = follow_line(some_weight, true, formulas);
    BOOST_TEST(std::abs(share_of_weight({answer.value.value_or(0)}) - percent / 100.0) < 0.004);
    full_trials += answer.full_trials;
    BOOST_TEST(follow_line(some_weight, false, formulas).full_trials == 0);
  }
  BOOST_TEST(full_trials <= 14 * 4);
}

BOOST_AUTO_TEST_CASE(a_bound_is_cleared_by_more_than_luck) {
  const double value =
      follow_line(some_weight, false, {{"a <= 0.02", share_of_weight}}).value.value_or(0);
  BOOST_TEST((share_of_weight({value}) < 0.019 && share_of_weight({value}) > 0.012));
}

BOOST_AUTO_TEST_CASE(a_whole_number_moves_no_further_than_it_must) {
  for (int bound = 1; bound < 72; ++bound) {
    const Formula formula{"a <= " + std::to_string(bound), [](const Setting& x) { return x[0]; },
                          0};
    BOOST_TEST(follow_line({"n", 72, 0, 288, true}, false, {formula}).value.value_or(-1) == bound);
  }
}

BOOST_AUTO_TEST_CASE(every_target_must_be_met_by_the_one_value) {
  const auto itself = [](const Setting& x) { return x[0]; };
  const double value =
      follow_line(some_weight, true, {{"a >= 5", itself}, {"a >= 8", itself}, {"a <= 9", itself}})
          .value.value_or(0);
  BOOST_TEST((value > 8 && value < 8.1));
  BOOST_TEST(
      !follow_line(some_weight, true, {{"a >= 8", itself}, {"a <= 7", itself}}).value.has_value());
}

BOOST_AUTO_TEST_CASE(the_line_ends_where_the_design_cannot_be_played) {
  const auto up_to_ten = [](const Setting& x) {
    return x[0] > 10 ? std::numeric_limits<double>::quiet_NaN() : x[0];
  };
  BOOST_TEST(std::abs(follow_line(some_weight, true, {{"a = 8.5", up_to_ten}}).value.value_or(0) -
                      8.5) < 0.01);
  BOOST_TEST(!follow_line(some_weight, true, {{"a = 11", up_to_ten}}).value.has_value());
}

BOOST_AUTO_TEST_CASE(doubling_and_halving_are_edits_of_one_size) {
  BOOST_TEST(some_weight.edit_size(6) == 1);
  BOOST_TEST(some_weight.edit_size(1.5) == 1);
  const TunableRule points{"start", 0, -100, 100};
  BOOST_TEST(points.edit_size(-3) == 3);
  BOOST_TEST(points.from(-5).edit_size(2) == 7);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
