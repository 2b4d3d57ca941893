#include <map>

#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Has dead cards, rerolls and banishes.
const std::string eventful_demo =
    " :demo --seed 5 --policy synergy --scenario without:no-dead-picks --format json";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(replaying, Scratch)

BOOST_AUTO_TEST_CASE(the_replays_of_a_report_add_up_to_its_counts) {
  std::map<std::string, double> counted;
  for (int number = 1; number <= 4; ++number) {
    const ParsedJson replay(
        shell("perksim replay --run " + std::to_string(number) + eventful_demo).out);
    for (const auto& event : replay["events"].items()) {
      ++counted[event["event"].text()];
      if (event["event"].text() != "offer") continue;
      for (const auto& card : event["hand"].items()) counted["dead"] += card.has("dead") ? 1 : 0;
    }
  }
  const auto counts =
      ParsedJson(shell("perksim run --runs 4" + eventful_demo).out)["scenarios"][0]["counts"];
  BOOST_TEST(counted["dead"] > 0);
  BOOST_TEST(counted["dead"] == counts["dead_cards"].number());
  BOOST_TEST(counted["pick"] == counts["picks"].number());
  BOOST_TEST(counted["reroll"] == counts["rerolls"].number());
  BOOST_TEST(counted["banish"] == counts["banishes"].number());
}

BOOST_AUTO_TEST_CASE(each_hand_is_a_row) {
  write(
      "game.json",
      R"({"levels": 3, "upgrades": [{"id": "a", "max_rank": 2}], "skills": [{"id": "s", "cost": 2}]})");
  BOOST_TEST(run({"replay", "game.json", "--run", "7"}).out ==
             "game: run 7 of seed 1 (designed, random player)\n"
             "  level  hand              the player  buys\n"
             "      1  a                 takes a\n"
             "      2  a                 takes a:2   s\n"
             "      3  nothing to offer\n\n"
             "  :2 is the rank reached\n\n"
             "At the end\n"
             "  Owns a:2, s.\n");
}

BOOST_AUTO_TEST_CASE(it_needs_a_run_and_one_scenario) {
  BOOST_TEST(run({"replay", ":demo"}).err.starts_with("error: replay needs to know which run"));
  BOOST_TEST(run({"replay", ":demo", "--run", "0"}).exit_code == 2);
  BOOST_TEST(run({"replay", ":demo", "--run", "1", "--scenario", "only:each"}).err ==
             "error: replay takes one scenario, and the options name 5\n"
             "  give each of --scenario, --policy and --variant one name at most\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
