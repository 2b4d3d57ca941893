// Quick forms of what scripts/check-statistics measures of `diff` at full size. Each bound leaves
// luck a chance of about 1 in 1,000 or less, whichever numbers the seeds draw.
#include <boost/test/unit_test.hpp>

#include "sim/diff/alignment.hpp"
#include "tests/diff/inputs.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

using Outcome = MetricChange::Kind;

/// One card a level, so that the share of "a" is exactly its weight over the sum of the weights.
Scenario coin_with(const std::string& weight) {
  return scenario_of(
      R"({"levels": 4, "offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b", "weight": 3}]})",
      {{"upgrades.a.weight", weight}});
}

int alarms_between_seeds(const Scenario& scenario, std::uint64_t pairs, std::uint64_t runs) {
  int alarms = 0;
  for (std::uint64_t pair = 0; pair < pairs; ++pair) {
    const Diff diff = compare(as_report(scenario, 2 * pair, runs),
                              as_report(scenario, 2 * pair + 1, runs), {.watched = {"*"}});
    alarms += diff.verdict() != Outcome::same ? 1 : 0;
  }
  return alarms;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(diff_promises)

BOOST_AUTO_TEST_CASE(two_seeds_of_a_design_full_of_rare_cards_seldom_raise_an_alarm) {
  BOOST_TEST(alarms_between_seeds(scenario_of(pity_chain_json(330)), 12, 300) <= 2);
}

BOOST_AUTO_TEST_CASE(levels_that_only_a_few_runs_reach_raise_no_alarm_either) {
  // Only a run that never picks "end" still has an offer, and that is rarer at each level.
  const Scenario scenario = scenario_of(R"({
    "levels": 14, "offer_size": 1, "rarities": {"common": 75, "rare": 25},
    "upgrades": [{"id": "end", "max_rank": 1, "weight": 2, "excludes": ["a", "b"]}, {"id": "a"},
                 {"id": "b", "rarity": "rare"}]})");
  BOOST_TEST(alarms_between_seeds(scenario, 60, 200) <= 3);
}

// The card "a" has the same odds on both sides, but the new "z" pushes it to other numbers. With no
// least change, every look of the budget is taken.
BOOST_AUTO_TEST_CASE(looking_again_and_again_at_opposed_luck_raises_no_alarm) {
  const std::string rules = R"({"levels": 3, "offer_size": 1, "upgrades": )";
  const DiffInput before = as_design(scenario_of(rules + R"([{"id": "a"}, {"id": "x"}]})"));
  const DiffInput after = as_design(scenario_of(
      rules + R"([{"id": "z", "weight": 0.9}, {"id": "a"}, {"id": "x", "weight": 0.1}]})"));
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Diff diff = compare(
        before, after,
        {.min_change = 0, .chosen = {"upgrade.a.*"}, .seed = seed, .runs = 200, .max_runs = 6400});
    BOOST_TEST(diff.runs() == 6400U);
    alarms += diff.verdict() == Outcome::changed ? 1 : 0;
  }
  BOOST_TEST(alarms <= 2);
}

// The share goes from 1/4 to 1.0563/4.0563, which is 4% of the larger.
BOOST_AUTO_TEST_CASE(twice_the_least_change_is_found_and_never_called_the_same) {
  const DiffInput before = as_design(coin_with("1"));
  const DiffInput after = as_design(coin_with("1.0563"));
  const std::vector<std::string> share{"upgrade.a.share"};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    BOOST_TEST(
        (compare(before, after, {.chosen = share, .seed = seed}).verdict() == Outcome::changed));
    const Diff starved =
        compare(before, after, {.chosen = share, .seed = seed, .runs = 64, .max_runs = 512});
    BOOST_TEST((starved.verdict() == Outcome::unsure));
    BOOST_TEST(change_in(starved, share[0]).could_be > 0.0104);
  }
}

BOOST_AUTO_TEST_CASE(a_quarter_of_the_least_change_is_proved_the_same) {
  const Diff diff = compare(as_design(coin_with("1")), as_design(coin_with("1.007")), {});
  BOOST_TEST((diff.verdict() == Outcome::same));
  BOOST_TEST(diff.runs() < 200'000U);
}

BOOST_AUTO_TEST_CASE(one_budget_serves_all_players) {
  const std::string json = R"({"levels": 3, "builds": {"x": ["a"], "y": ["b"]},
      "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"}]})";
  const DiffInput before = as_design(scenario_of(json));
  const DiffInput after = as_design(scenario_of(json, {{"upgrades.a.weight", "1.02"}}));
  for (const std::uint64_t budget : {4, 900, 5000}) {
    const Diff diff = compare(before, after, {.runs = 500, .max_runs = budget});
    BOOST_TEST(diff.scenarios.size() >= 3U);
    BOOST_TEST((diff.runs() <= budget && diff.runs() + 4 > budget), diff.runs());
  }
}

BOOST_AUTO_TEST_CASE(any_design_can_be_played_from_its_report_and_in_another_order) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 15);
    const Setup setup = random_setup(random, 8, 4);
    const auto read_back = as_report({.id = "designed", .setup = setup}, 1, 1).setup_of(0);
    BOOST_REQUIRE(read_back.has_value());
    BOOST_TEST(play_alike(setup, *read_back));
    BOOST_TEST((simulate({&setup, 1}, {1, 0, 5}, {}) == simulate({&*read_back, 1}, {1, 0, 5}, {})));

    Design reversed = *setup.design;  // only its ids are read
    std::reverse(reversed.entries.begin(), reversed.entries.end());
    const Setup reordered = in_order_of(reversed, setup);
    BOOST_TEST(!play_alike(setup, reordered));
    BOOST_TEST(play_alike(setup, in_order_of(*setup.design, reordered)));
  }
}

BOOST_AUTO_TEST_CASE(so_can_designs_that_leave_their_odds_to_be_inferred) {
  for (
      const char* json :
      {R"({"upgrades": [{"id": "a"}]})", R"({"skills": [{"id": "a"}]})",
       R"({"upgrades": [{"id": "a", "rarity": "common"}, {"id": "b", "rarity": "rare"}]})",
       R"({"upgrades": [{"id": "a", "rarity": "tin", "weight": 1}, {"id": "b", "rarity": "gold", "weight": 2}]})",
       R"({"skills": [{"id": "a", "root": true, "links": ["b"]}, {"id": "b"}]})"}) {
    const Scenario scenario = scenario_of(json);
    const auto read_back = as_report(scenario, 1, 1).setup_of(0);
    BOOST_TEST((read_back && play_alike(scenario.setup, *read_back)), json);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
