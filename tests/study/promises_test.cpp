// Quick forms of the promises that scripts/check-statistics measures at full size. Each bound
// leaves luck a chance of about 1 in 1,000 or less, whichever numbers the seeds draw.
#include <boost/test/unit_test.hpp>

#include "sim/study/check.hpp"
#include "tests/support/pity_chain.hpp"

namespace perksim {
namespace {

Measurements measure_seed(const Scenario& side, std::uint64_t seed, std::uint64_t runs) {
  return measure(side.design(), simulate({&side.setup, 1}, {seed, 0, runs}, {}).front());
}

Judgement check_chain(const Scenario& chain, const std::string& that, std::uint64_t seed) {
  CheckPlan plan{.seed = seed, .runs = 100, .max_runs = 1000};
  plan.add(parse_expectation(that), {}, {&chain, 1});
  return check(plan, {}).at(0);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(promises)

BOOST_AUTO_TEST_CASE(intervals_cover_the_exact_values_about_95_times_in_100) {
  const Scenario chain = scenario_of(pity_chain_json());
  const std::vector<std::pair<std::string, double>> exact{
      {"rarity.rare.share", 0.07254}, {"rare_offer_rate", 0.21080}, {"rare_streak.mean", 5.9085}};
  std::vector<int> covered(exact.size());
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    const Measurements measured = measure_seed(chain, seed, 120);
    for (std::size_t i = 0; i < exact.size(); ++i) {
      const Metric& metric = *measured.find(exact[i].first);
      covered[i] += metric.low <= exact[i].second && exact[i].second <= metric.high ? 1 : 0;
    }
  }
  for (const int count : covered) BOOST_TEST((count >= 223 && count <= 248), count << " of 250");
}

BOOST_AUTO_TEST_CASE(a_threshold_at_the_true_value_is_nearly_always_unsure) {
  const Scenario chain = scenario_of(pity_chain_json());
  int unsure = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const char* that = seed % 2 == 0 ? "rare_offer_rate >= 21.08%" : "rare_streak.mean < 5.9085";
    const Judgement judgement = check_chain(chain, that, seed);
    unsure += judgement.verdict == Verdict::unsure && judgement.runs == 1000 ? 1 : 0;
  }
  BOOST_TEST(unsure >= 26);
}

BOOST_AUTO_TEST_CASE(runs_are_added_only_while_a_verdict_is_open) {
  const Scenario chain = scenario_of(pity_chain_json());
  const Judgement clear = check_chain(chain, "rare_offer_rate <= 50%", 1);
  BOOST_TEST((clear.verdict == Verdict::pass && clear.runs == 100));
  const Judgement close = check_chain(chain, "rare_offer_rate <= 18%", 1);
  BOOST_TEST((close.verdict == Verdict::fail && close.runs > 100));
  BOOST_TEST(close.metric.value ==
             measure_seed(chain, 1, close.runs).find("rare_offer_rate")->value);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
