#include <array>
#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "sim/run/simulator.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

Measurements measure_with(Simulator& simulator, const Setup& setup, RunRange range) {
  simulator.play(range);
  return measure(*setup.design, simulator.sums());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(simulation)

// Tolerance: five standard errors of the difference, plus what ten runs could add, which matters
// for events too rare for the normal approximation.
BOOST_AUTO_TEST_CASE(whole_runs_on_the_fast_sampler_agree_with_the_plain_one_in_every_metric) {
  constexpr std::uint64_t runs = 1000;
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    Random random(seed, 3);
    const Setup setup = random_setup(random, std::array{7, 16, 60}[seed % 3], 4);
    const Measurements fast = measure_with(*make_simulator(setup), setup, {1, 0, runs});
    const Measurements plain = measure_with(*make_plain_simulator(setup), setup, {2, 0, runs});
    for (const Metric& ours : fast.metrics) {
      const Metric* theirs = plain.find(ours.name());
      if (theirs == nullptr || ours.kind() == MetricKind::observed) continue;
      const double slack = 10 * std::max(ours.range, theirs->range) / runs;
      BOOST_TEST(
          std::abs(ours.value - theirs->value) <= 5 * std::hypot(ours.se, theirs->se) + slack,
          "seed " << seed << ": " << ours.name() << " is " << ours.value << " and "
                  << theirs->value);
      ++compared;
    }
  }
  BOOST_TEST(compared > 8000);
}

BOOST_AUTO_TEST_CASE(a_run_does_not_depend_on_the_runs_played_before_it) {
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    Random random(seed, 4);
    const Setup setup = random_setup(random, seed % 2 == 0 ? 9 : 70, 8);
    Sums one_by_one;
    for (std::uint64_t run = 0; run < 6; ++run)
      one_by_one.add(simulate({&setup, 1}, {seed, run, 1}, {})[0]);
    BOOST_TEST((one_by_one == simulate({&setup, 1}, {seed, 0, 6}, {})[0]), "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(the_sums_are_the_same_on_any_number_of_threads) {
  Random random(5);
  const std::vector<Setup> setups{random_setup(random, 12, 3), random_setup(random, 50, 0)};
  const auto alone = simulate(setups, {9, 100, 5000}, {});
  for (const unsigned threads : {2U, 7U})
    BOOST_TEST((simulate(setups, {9, 100, 5000}, {threads}) == alone));
}

BOOST_AUTO_TEST_CASE(narrow_sums_move_to_the_wide_ones_before_they_overflow) {
  const Setup setup = setup_as_designed(design_from(
      R"({"levels": 1, "offer_size": 100, "tricks": {"pick-three": false}, "upgrades": [{"id": "a"}]})"));
  const Measurements measured = measure_runs(setup, 440'000);  // 440,000 x 100 x 100 is past 2^32
  BOOST_TEST(measured.count(Quantity::cards) == 44'000'000);
  BOOST_TEST(measured.find("level.1.rarity.common.share")->se == 0);
}

BOOST_AUTO_TEST_CASE(values_add_up_exactly_past_64_bits) {
  for (const double value : {1e9, -1e9}) {
    const Setup setup = setup_as_designed(design_from(
        R"({"levels": 4, "upgrades": [{"id": "a", "value": )" + std::to_string(value) + "}]}"));
    const Measurements measured = measure_runs(setup, 20'000);  // 4e15 millionths each
    BOOST_TEST(measured.find("level.4.value.mean")->value == 4 * value);
    BOOST_TEST(measured.find("level.4.value.mean")->se == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_design_that_would_hang_or_overflow_is_refused) {
  const Setup endless = setup_as_designed(
      design_from(R"({"points_per_level": 1000000000, "skills": [{"id": "a", "max_rank": -1}]})"));
  BOOST_CHECK_THROW(measure_runs(endless, 1), Error);
  const Setup huge = setup_as_designed(
      design_from(R"({"levels": 10000, "upgrades": [{"id": "a", "value": 1e9}]})"));
  BOOST_CHECK_THROW(measure_runs(huge, 1), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
