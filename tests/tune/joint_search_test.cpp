#include <limits>

#include <boost/test/unit_test.hpp>

#include "tests/tune/formulas.hpp"

namespace perksim {
namespace {

using Rules = std::vector<TunableRule>;

const TunableRule real_rule{"x", 1, 0.01, 100, false, 0.01};
const TunableRule whole_rule{"n", 12, 1, 40, true};
constexpr std::uint64_t seeds = 10;

double sum_of(const Setting& x) { return x[0] + x[1]; }
double first_of(const Setting& x) { return x[0]; }
double second_of(const Setting& x) { return x[1]; }

/// Searches with several seeds. Each answer must be within `slack` of the exact one.
void expect_answer(const Rules& rules, const std::vector<Formula>& formulas, const Setting& exact,
                   double slack, bool is_met = true) {
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const JointTrial found = search_jointly(rules, probe_of(formulas, seed), formula_runs);
    BOOST_TEST(all_hold(found.standings) == is_met, formulas[0].target << ", seed " << seed);
    for (std::size_t i = 0; i < exact.size(); ++i) {
      BOOST_TEST(std::abs(found.setting[i] - exact[i]) <= slack,
                 formulas[0].target << ", seed " << seed << ": " << found.setting[i] << " for "
                                    << exact[i]);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(searching_jointly)

BOOST_AUTO_TEST_CASE(two_shares_are_met_by_the_two_weights_that_give_them) {
  expect_answer({real_rule, real_rule},
                {{"a = 0.5", [](const Setting& x) { return x[0] / (x[0] + x[1] + 4); }},
                 {"b = 0.1", [](const Setting& x) { return x[1] / (x[0] + x[1] + 4); }}},
                {5, 1}, 0.08);
}

BOOST_AUTO_TEST_CASE(of_many_answers_it_takes_the_nearest) {
  // The point of the line x + 2y = 8 that is nearest to (1, 1) is (2, 3).
  expect_answer({real_rule, real_rule, real_rule},
                {{"a = 8", [](const Setting& x) { return x[0] + 2 * x[1]; }}}, {2, 3, 1}, 0.15);
}

BOOST_AUTO_TEST_CASE(a_bound_is_cleared_by_a_little_and_one_that_holds_moves_nothing) {
  expect_answer({real_rule, real_rule}, {{"a >= 3", first_of}, {"b <= 2", second_of}}, {3.015, 1},
                0.015);
  expect_answer({real_rule, real_rule}, {{"a = 6", sum_of}, {"b <= 2", second_of}}, {4, 2}, 0.03);
}

BOOST_AUTO_TEST_CASE(more_targets_than_rules_are_met_where_they_agree) {
  expect_answer({real_rule},
                {{"a >= 2", first_of},
                 {"a <= 9", first_of},
                 {"b = 16", [](const Setting& x) { return x[0] * x[0]; }}},
                {4}, 0.01);
}

BOOST_AUTO_TEST_CASE(a_whole_number_moves_just_enough_and_another_rule_makes_up_for_it) {
  expect_answer(
      {whole_rule, real_rule},
      {{"a <= 7.5", first_of}, {"b = 1", [](const Setting& x) { return x[1] / 3 + 3.5 / x[0]; }}},
      {7, 1.5}, 0.02);
}

BOOST_AUTO_TEST_CASE(a_metric_that_moves_in_steps_is_followed) {
  expect_answer(
      {real_rule, real_rule},
      {{"a = 9", [](const Setting& x) { return std::floor(x[0]); }, 0}, {"b = 12", sum_of}},
      {9.5, 2.5}, 0.5);
}

BOOST_AUTO_TEST_CASE(a_start_on_a_plateau_or_in_an_unplayable_corner_is_left) {
  expect_answer(
      {real_rule, real_rule},
      {{"a = 1", [](const Setting& x) { return std::max(std::min(x[0], x[1]) - 20, 0.0); }}},
      {21, 21}, 8);
  const double unplayable = std::numeric_limits<double>::quiet_NaN();
  expect_answer({real_rule},
                {{"a = 7", [&](const Setting& x) { return x[0] < 3 ? unplayable : x[0]; }}}, {7},
                0.01);
}

BOOST_AUTO_TEST_CASE(a_weight_that_is_zero_now_can_be_raised) {
  expect_answer({{"w", 0, 0, 100, false, 1}},
                {{"a = 0.2", [](const Setting& x) { return x[0] / (x[0] + 100); }}}, {25}, 0.7);
}

BOOST_AUTO_TEST_CASE(a_target_far_out_of_reach_still_gets_the_nearest_end) {
  expect_answer({whole_rule}, {{"a = 9000", first_of}}, {40}, 0, false);
}

BOOST_AUTO_TEST_CASE(targets_that_conflict_are_named_and_the_others_are_not) {
  const Rules rules{real_rule, real_rule};
  const std::vector<Formula> formulas{
      {"a >= 6", first_of}, {"b = 3", second_of}, {"c <= 3", first_of}};
  // The sum of (1 - x / 6)² and (x / 3 - 1)² is least at 3.6.
  expect_answer(rules, formulas, {3.6, 3}, 0.2, false);
  const Obstacles obstacles = find_obstacles(rules, probe_of(formulas), formula_runs, 3);
  BOOST_TEST(obstacles.out_of_reach.empty());
  BOOST_TEST(obstacles.conflict == (std::vector<std::size_t>{0, 2}));
}

BOOST_AUTO_TEST_CASE(three_targets_conflict_where_any_two_do_not) {
  const std::vector<Formula> formulas{
      {"a >= 3", first_of}, {"z = 500", first_of}, {"b >= 3", second_of}, {"c <= 5", sum_of}};
  const Obstacles obstacles =
      find_obstacles(Rules{real_rule, real_rule}, probe_of(formulas), formula_runs, 4);
  BOOST_TEST(obstacles.conflict == (std::vector<std::size_t>{0, 2, 3}));
  BOOST_TEST_REQUIRE(obstacles.out_of_reach.size() == 1U);
  BOOST_TEST(obstacles.out_of_reach[0].target == 1U);
  BOOST_TEST(obstacles.out_of_reach[0].nearest.setting == (Setting{100, 1}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
