#include "sim/diff/paired_play.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/study/margin.hpp"
#include "tests/support/pity_chain.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

double paired_error(const PairedPlay& play, std::string_view metric) {
  return play.error_of_difference(*play.before().find(metric), *play.after().find(metric));
}

Setup pool_of(const std::string& upgrades) {
  return scenario_of(R"({"levels": 1, "offer_size": 1, "upgrades": )" + upgrades + "}").setup;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(paired_play)

BOOST_AUTO_TEST_CASE(streams_by_level_give_the_exact_values_of_the_pity_chain) {
  const Setup chain = scenario_of(pity_chain_json()).setup;
  PairedPlay play(chain, chain, 1);
  play.play(20'000, {});
  for (const auto& exact :
       std::vector<std::pair<std::string, double>>{{"rarity.rare.share", 0.07254},
                                                   {"rare_offer_rate", 0.21080},
                                                   {"rare_streak.mean", 5.9085}}) {
    const Metric& metric = *play.after().find(exact.first);
    BOOST_TEST(std::abs(metric.value - exact.second) < 4 * metric.se, exact.first);
    BOOST_TEST(paired_error(play, exact.first) < 1e-4 * metric.se);
  }
}

// Five standard errors each, over about 4,000 metrics.
BOOST_AUTO_TEST_CASE(streams_by_level_agree_with_the_plain_sampler_on_random_designs) {
  constexpr std::uint64_t runs = 400;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed, 16);
    const Setup setup = random_setup(random, 9, 3);
    const auto measured_by = [&](std::unique_ptr<Simulator> simulator, std::uint64_t first) {
      simulator->play({seed, first, runs});
      return measure(*setup.design, simulator->take_sums()).metrics;
    };
    for_each_metric_pair(
        measured_by(make_paired_simulator(setup), 0),
        measured_by(make_plain_simulator(setup), runs),
        [&](const Metric* one, const Metric* other) {
          if (one == nullptr || other == nullptr || one->kind() == MetricKind::observed) return;
          BOOST_TEST(std::abs(one->value - other->value) <=
                         std::hypot(margin(*one, runs, 5), margin(*other, runs, 5)),
                     "seed " << seed << ", " << one->name());
        });
  }
}

// With one card a run, the sides differ in just the runs whose number falls between their two
// boundaries. A third of the error is four times the noise of 64 batches.
BOOST_AUTO_TEST_CASE(the_error_of_a_difference_is_the_exact_one_on_shared_and_on_opposed_luck) {
  constexpr std::uint64_t runs = 6400;
  const Setup even = pool_of(R"([{"id": "a"}, {"id": "b"}])");
  PairedPlay shared(even, pool_of(R"([{"id": "a", "weight": 1.5}, {"id": "b"}])"), 1);
  PairedPlay opposed(even, pool_of(R"([{"id": "b"}, {"id": "a"}])"), 1);
  for (PairedPlay* play : {&shared, &opposed}) {
    play->play(runs / 2, {});
    play->play(runs / 2, {});
  }
  const auto tolerance = boost::test_tools::tolerance(1.0 / 3);
  BOOST_TEST(paired_error(shared, "upgrade.a.share") == std::sqrt(0.1 * 0.9 / runs), tolerance);
  BOOST_TEST(paired_error(opposed, "upgrade.a.share") == std::sqrt(1.0 / runs), tolerance);
}

BOOST_AUTO_TEST_CASE(threads_change_no_bit_and_batches_add_up_to_the_whole) {
  const Setup before = scenario_of(pity_chain_json()).setup;
  const Setup after = scenario_of(pity_chain_json(), {{"pity.step", "2"}}).setup;
  PairedPlay alone(before, after, 3);
  PairedPlay together(before, after, 3);
  alone.play(1000, {1});
  together.play(1000, {5});
  BOOST_TEST(paired_error(alone, "rare_offer_rate") == paired_error(together, "rare_offer_rate"));

  const auto whole = make_paired_simulator(after);
  whole->play({3, 0, 1000});
  const Measurements measured = measure(*after.design, whole->sums());
  BOOST_REQUIRE(measured.metrics.size() == together.after().metrics.size());
  for (std::size_t i = 0; i < measured.metrics.size(); ++i) {
    const Metric& metric = together.after().metrics[i];
    BOOST_TEST((metric.value == measured.metrics[i].value && metric.run == measured.metrics[i].run),
               metric.name());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
