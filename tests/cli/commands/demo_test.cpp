#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

ParsedJson demo_scenarios(const std::string& options) {
  return ParsedJson(
      Scratch().shell("perksim demo --runs 1000 --format json " + options).out)["scenarios"];
}

/// Whether the metric's whole interval in one scenario lies above that in the other.
bool is_clearly_higher(const std::string& metric, const ParsedJson& one, const ParsedJson& other) {
  return one["metrics"][metric]["low"].number() > other["metrics"][metric]["high"].number();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(demo)

BOOST_AUTO_TEST_CASE(as_designed_no_offer_is_dead_or_doubled_and_in_plain_many_are) {
  const auto scenarios = demo_scenarios("");
  BOOST_TEST(scenarios[0]["id"].text() == "designed");
  BOOST_TEST(scenarios[0]["counts"]["offers"].number() == 30'000);
  BOOST_TEST(scenarios[0]["counts"]["dead_offers"].number() == 0);
  BOOST_TEST(scenarios[0]["counts"]["duplicate_offers"].number() == 0);
  BOOST_TEST(scenarios[1]["id"].text() == "plain");
  BOOST_TEST(scenarios[1]["metrics"]["dead_offer_rate"]["low"].number() > 0.3);
  // Three uniform draws from 19 cards; 0.01 is five standard errors.
  const double doubled = scenarios[1]["metrics"]["duplicate_offer_rate"]["value"].number();
  BOOST_TEST(std::abs(doubled - (1 - 18.0 * 17 / (19 * 19))) < 0.01);
}

BOOST_AUTO_TEST_CASE(synergy_raises_the_picks_with_synergy) {
  const auto scenarios = demo_scenarios("--scenario designed,without:synergy");
  BOOST_TEST(is_clearly_higher("synergy_pick_rate", scenarios[0], scenarios[1]));
}

BOOST_AUTO_TEST_CASE(rerolls_and_banishes_raise_them_for_the_synergy_player) {
  const auto scenarios =
      demo_scenarios("--scenario designed,without:reroll-banish --policy synergy");
  BOOST_TEST(is_clearly_higher("synergy_pick_rate", scenarios[0], scenarios[1]));
}

BOOST_AUTO_TEST_CASE(pity_shortens_droughts_against_the_same_odds_without_it) {
  BOOST_TEST(is_clearly_higher(
      "rare_streak.mean", demo_scenarios("--scenario designed --set pity=false")[0],
      demo_scenarios(R"(--scenario designed --set 'pity={"step": 1}')")[0]));
}

BOOST_AUTO_TEST_CASE(a_guarantee_keeps_droughts_below_its_length) {
  for (const int length : {1, 5, 12}) {
    const auto scenarios =
        demo_scenarios("--scenario designed --set pity.guarantee=" + std::to_string(length));
    BOOST_TEST(scenarios[0]["metrics"]["rare_streak.max"]["value"].number() == length - 1);
  }
}

BOOST_AUTO_TEST_CASE(the_built_in_game_is_the_file_and_has_no_lint_warning) {
  const Scratch scratch;
  BOOST_TEST(
      scratch.run({"demo", "--runs", "20", "--format", "json"}).out ==
      scratch.run({"run", project_file("data/demo.json"), "--runs", "20", "--format", "json"}).out);
  BOOST_TEST(scratch.run({"lint", ":demo", "--strict"}).exit_code == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
