// Quick forms of the promises that scripts/check-statistics measures at full size. Each bound
// leaves luck a chance of about 1 in 1,000 or less, whichever numbers the seeds draw.
#include <boost/test/unit_test.hpp>

#include "sim/study/check.hpp"
#include "sim/study/diff.hpp"
#include "sim/study/diff_designs.hpp"
#include "tests/support/designs.hpp"

namespace perksim {
namespace {

/// With three cards of each rarity and no limits, the pity chain's exact values hold: at 15 levels
/// and step 1, a rare share of 7.254%, a rare in 21.080% of offers and a longest streak of 5.9085.
/// `light_cards` more commons are each seen in only a few runs, or in none.
DiffInput pity_chain(const std::string& step = "1", int light_cards = 0) {
  std::string json = R"({"levels": 15, "rarities": {"common": 60, "uncommon": 37, "rare": 3},
                         "pity": {"step": )" +
                     step + R"(}, "upgrades": [)";
  for (const std::string rarity : {"common", "uncommon", "rare"}) {
    for (const char* suffix : {"1", "2", "3"}) {
      json += to_json(JsonValue::object({{"id", rarity + suffix}, {"rarity", rarity}})) + ",";
    }
  }
  for (int card = 1; card <= light_cards; ++card) {
    json +=
        to_json(JsonValue::object({{"id", std::to_string(card)}, {"weight", card * 2e-6}})) + ",";
  }
  const auto design = std::make_shared<const Design>(design_from(json + "]}"));
  return {"chain", design, expand_scenarios({design}, {}, {})};
}

Measurements measure_seed(const DiffInput& side, std::uint64_t seed, std::uint64_t runs) {
  return measure(*side.design, simulate(setups_of(side.scenarios), {seed, 0, runs}, {}).front());
}

SavedReport report_of_seed(const DiffInput& side, std::uint64_t seed, std::uint64_t runs) {
  return {.seed = seed,
          .runs = runs,
          .scenarios = {{.metrics = measure_seed(side, seed, runs).metrics}}};
}

Judgement check_chain(const DiffInput& chain, const std::string& that, std::uint64_t seed) {
  CheckPlan plan{.seed = seed, .runs = 100, .max_runs = 1000};
  plan.add(parse_expectation(that), {}, chain.scenarios);
  return check(plan, {}).at(0);
}

int alarms_over_pairs(const DiffInput& design, std::uint64_t pairs, std::uint64_t runs) {
  int alarms = 0;
  for (std::uint64_t pair = 0; pair < pairs; ++pair) {
    const Diff diff =
        compare(report_of_seed(design, 2 * pair, runs), report_of_seed(design, 2 * pair + 1, runs));
    alarms += diff.changes() > 0 ? 1 : 0;
  }
  return alarms;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(promises)

BOOST_AUTO_TEST_CASE(two_seeds_of_a_design_full_of_rare_cards_seldom_raise_an_alarm) {
  BOOST_TEST(alarms_over_pairs(pity_chain("1", 330), 25, 300) <= 2);
}

BOOST_AUTO_TEST_CASE(levels_that_only_a_few_runs_reach_raise_no_alarm_either) {
  // Only a run that never picks "end" still has an offer, and that is rarer at each level.
  const auto design = std::make_shared<const Design>(design_from(R"({
    "levels": 14, "offer_size": 1, "rarities": {"common": 75, "rare": 25},
    "upgrades": [{"id": "end", "max_rank": 1, "weight": 2, "excludes": ["a", "b"]}, {"id": "a"},
                 {"id": "b", "rarity": "rare"}]})"));
  BOOST_TEST(alarms_over_pairs({"", design, expand_scenarios({design}, {}, {})}, 60, 200) <= 3);
}

// Step 0.875 gives about 20% and step 1.1 about 22%. This has a third of the default runs.
BOOST_AUTO_TEST_CASE(a_move_of_two_points_is_caught_and_traced_to_its_rule) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const auto sides = play_both(pity_chain("0.875"), pity_chain("1.1"), {seed, 0, 3300}, {});
    const Diff diff = compare(sides.first, sides.second, {.disjoint_runs = true});
    BOOST_TEST(diff.changes(std::vector<std::string>{"rare_offer_rate"}) == 1U);
    BOOST_REQUIRE(diff.rule_edits.size() == 1U);
    BOOST_TEST(diff.rule_edits[0].path == "pity.step");
  }
}

BOOST_AUTO_TEST_CASE(intervals_cover_the_exact_values_about_95_times_in_100) {
  const DiffInput chain = pity_chain();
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
  const DiffInput chain = pity_chain();
  int unsure = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const char* that = seed % 2 == 0 ? "rare_offer_rate >= 21.08%" : "rare_streak.mean < 5.9085";
    const Judgement judgement = check_chain(chain, that, seed);
    unsure += judgement.verdict == Verdict::unsure && judgement.runs == 1000 ? 1 : 0;
  }
  BOOST_TEST(unsure >= 26);
}

BOOST_AUTO_TEST_CASE(runs_are_added_only_while_a_verdict_is_open) {
  const DiffInput chain = pity_chain();
  const Judgement clear = check_chain(chain, "rare_offer_rate <= 50%", 1);
  BOOST_TEST((clear.verdict == Verdict::pass && clear.runs == 100));
  const Judgement close = check_chain(chain, "rare_offer_rate <= 18%", 1);
  BOOST_TEST((close.verdict == Verdict::fail && close.runs > 100));
  BOOST_TEST(close.metric.value ==
             measure_seed(chain, 1, close.runs).find("rare_offer_rate")->value);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
