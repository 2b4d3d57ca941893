#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

// The metrics of luck, choices, sources and builds, as `run`, `check` and `diff` show and judge
// them.

namespace perksim {
namespace {

/// Each of ten levels is worth 0 or 2, as a coin falls. "rich" needs three wins, and "lucky" seven,
/// which 17% of runs get.
constexpr const char* coin_game = R"({"name": "coin", "levels": 10, "offer_size": 1,
  "builds": {"rich": ["win:3"], "lucky": ["win:7"]},
  "upgrades": [{"id": "win", "value": 2}, {"id": "miss", "value": 0}]})";

struct CoinFolder : Scratch {
  CoinFolder() { write("coin.json", coin_game); }

  ParsedJson check(const std::string& expectation, const std::string& runs = "2000") const {
    return ParsedJson(run({"check", "coin.json", "--expect", expectation, "--runs", runs,
                           "--max-runs", runs, "--format", "json"})
                          .out);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(balance_metrics, CoinFolder)

// Of ten coins, 1.1% of runs win at most once and 5.5% at most twice; 94.5% at most 7 times.
BOOST_AUTO_TEST_CASE(the_table_tells_of_luck_and_its_worst_run_replays_to_that_value) {
  const std::string line = "perksim run coin.json --scenario designed --runs 40000";
  BOOST_TEST(contains(unwrapped(shell(line).out),
                      "9 runs in 10 end with a value of 4 to 16. The worst has 0 (run "));
  const auto worst =
      ParsedJson(shell(line + " --format json").out)["scenarios"][0]["metrics"]["value.min"];
  const std::string replay = shell("perksim replay coin.json --run " + worst["run"].dump()).out;
  BOOST_TEST(contains(replay, "miss"));
  BOOST_TEST(!contains(replay, "win"));
  BOOST_TEST(!contains(shell(line + " --set upgrades.miss.value=2").out, "Luck"));
}

BOOST_AUTO_TEST_CASE(a_percentile_is_checked_by_its_interval) {
  BOOST_TEST(check("value.p50 >= 10")["verdict"].text() == "pass");
  BOOST_TEST(check("value.p50 > 10")["verdict"].text() == "fail");
  BOOST_TEST(check("value.p50 >= 10", "10")["verdict"].text() == "unsure");
  BOOST_TEST(check("value.p5 > 0", "10")["verdict"].text() == "unsure");
  const ParsedJson failed = check("value.p5 >= 9");
  BOOST_TEST(failed["results"][0]["run"].dump() ==
             check("value.min >= 9")["results"][0]["run"].dump());
  BOOST_TEST(failed["results"][0]["run"].dump() != "null");
}

BOOST_AUTO_TEST_CASE(a_build_that_never_arrives_fails_any_upper_bound_on_its_level) {
  BOOST_TEST(check("build.rich.level.p90 <= 10")["verdict"].text() == "pass");
  for (const char* expectation : {"build.lucky.level.p50 <= 99", "build.*.level.p50 <= 99"}) {
    BOOST_TEST(check(expectation)["verdict"].text() == "fail");
  }
  BOOST_TEST(check("build.lucky.level.p50 <= 99")["results"][0]["value"].dump() == "null");
  BOOST_TEST(contains(run({"check", "coin.json", "--expect", "build.lucky.level.p50 < 9"}).out,
                      "is never"));
}

BOOST_AUTO_TEST_CASE(a_pattern_for_rates_passes_over_the_levels_and_values_beside_them) {
  BOOST_TEST(check("level.2.* <= 100%")["verdict"].text() == "pass");
  BOOST_TEST(check("build.rich.* <= 0.99")["verdict"].text() == "pass");
  BOOST_TEST(run({"check", "coin.json", "--expect", "level.*.value.p5 >= 5%"}).exit_code == 2);
}

BOOST_AUTO_TEST_CASE(diff_sees_a_wider_spread_behind_an_equal_mean_in_designs_and_in_reports) {
  shell(
      "perksim show coin.json --set upgrades.win.value=3 --set upgrades.miss.value=-1 --output "
      "wide.json;"
      "for game in coin wide; do perksim run $game.json --scenario designed --metric 'value*' "
      "--output $game-report.json; done");
  for (const std::string suffix : {".json", "-report.json"}) {
    const Ran ran =
        run({"diff", "coin" + suffix, "wide" + suffix, "--fail-on", "value.*", "--format", "json"});
    BOOST_TEST(ran.exit_code == 1);
    std::string changed;
    for (const auto& change : ParsedJson(ran.out)["changed"].items()) {
      if (change["scenario"].text() == "designed") changed += " " + change["metric"].text();
    }
    for (const char* name : {" value.min", " value.p5", " value.p95", " value.max"})
      BOOST_TEST(contains(changed, name), name);
    BOOST_TEST(!contains(changed, "value_per_run"));
  }
  BOOST_TEST(contains(unwrapped(run({"diff", "coin.json", "wide.json"}).out),
                      "The value of an unlucky run fell from 4 to -2"));
}

BOOST_AUTO_TEST_CASE(diff_calls_every_figure_of_value_the_same_after_a_trifling_edit) {
  shell("perksim show coin.json --set upgrades.win.value=2.002 --output new.json");
  const Ran ran = run({"diff", "coin.json", "new.json", "--strict", "--format", "json"});
  BOOST_TEST(ParsedJson(ran.out)["verdict"].text() == "same", ran.out);
}

BOOST_AUTO_TEST_CASE(a_metric_that_these_runs_lack_says_why) {
  const auto hint = [&](const std::string& metric) {
    return run({"run", ":demo", "--runs", "99", "--metric", metric}).err;
  };
  BOOST_TEST(contains(hint("level.7.value.p5"), "at these levels: 3, 6, 9,"));
  BOOST_TEST(contains(hint("build.pyro.level.p90"), "too few runs finish that build"));
  BOOST_TEST(contains(hint("wanted_offer_rate"), "--policy"));
}

BOOST_AUTO_TEST_CASE(a_card_that_is_never_shown_does_not_pass_for_one_that_is_picked_enough) {
  const std::string late = " coin.json --runs 500 --set upgrades.miss.min_level=50 --expect ";
  const Ran ran =
      shell("perksim check" + late + "'upgrade.*.pick_rate >= 5%' --max-runs 1000 --strict");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(unwrapped(ran.out), R"("miss" never came in 1,000 runs)"), ran.out);
  BOOST_TEST(shell("perksim check" + late + "'upgrade.*.pick_rate <= 100%' --strict").exit_code ==
             0);
  BOOST_TEST(contains(
      shell("perksim sweep" + late + "'upgrade.*.pick_rate >= 5%' --vary levels=5 --format csv")
          .out,
      ",unsure,"));
}

BOOST_AUTO_TEST_CASE(tune_does_not_take_too_few_runs_for_a_met_target) {
  for (const std::string rest : {"'value.p5>=4' --runs 1", "build.lucky.done_rate=25% --runs 30",
                                 "build.lucky.done_rate=25% --runs 30 --vary levels"}) {
    BOOST_TEST(!contains(shell("perksim tune coin.json --target " + rest).out, "Already met"),
               rest);
  }
}

BOOST_AUTO_TEST_CASE(a_pool_that_is_used_up_behind_dead_cards_is_not_called_sound) {
  const std::string out =
      unwrapped(shell("perksim run coin.json --runs 100 --scenario plain --set offer_size=2 --set "
                      "'upgrades.*.max_rank=1' --set builds=null")
                    .out);
  BOOST_TEST(contains(out, "can hide a used-up pool"), out);
  BOOST_TEST(contains(out, "add upgrades or ranks"), out);
}

BOOST_AUTO_TEST_CASE(a_damaged_distribution_is_named) {
  const Ran ran = shell(
      "perksim run coin.json --runs 50 --format json | sed 's/\"values\": *\\[/&99, /' > bad.json; "
      "perksim diff bad.json bad.json");
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(contains(ran.err, "distributions"), ran.err);
}

BOOST_AUTO_TEST_CASE(a_build_is_listed_under_the_random_player_and_its_own) {
  const std::string out =
      shell("perksim run :demo --scenario designed --runs 500 --policy random,greedy,build:each")
          .out;
  const std::size_t start = out.find("\nBuilds\n");
  const std::vector<std::string> rows =
      lines_of(out.substr(start + 1, out.find("\n\n", start) - start));
  BOOST_REQUIRE(rows.size() == 6);
  BOOST_TEST(unwrapped(rows[2]).starts_with("pyro random"));
  BOOST_TEST(unwrapped(rows[3]).starts_with("build:pyro"));
  BOOST_TEST(unwrapped(rows[4]).starts_with("duelist random"));
  BOOST_TEST(unwrapped(rows[5]).starts_with("build:duelist"));
}

BOOST_AUTO_TEST_CASE(what_is_missing_is_the_first_step_and_not_the_goal) {
  write(
      "chain.json",
      R"({"levels": 5, "builds": {"goal": ["top"]}, "offer_size": 1, "upgrades": [{"id": "filler", "weight": 50},
    {"id": "root"}, {"id": "stem", "requires": ["root"]}, {"id": "top", "requires": ["stem"]}]})");
  BOOST_TEST(contains(shell("perksim run chain.json --scenario designed --runs 500").out,
                      "root (9 in 10 failures)"));
}

BOOST_AUTO_TEST_CASE(pick_rates_and_sources_show_where_they_say_something_and_under_all) {
  const auto shows = [&](const std::string& options, const char* text) {
    return contains(
        unwrapped(shell("perksim run :demo --scenario designed --runs 200 " + options).out), text);
  };
  BOOST_TEST(!shows("", "pick rate"));
  BOOST_TEST(shows("--policy greedy", "pick rate"));
  BOOST_TEST(shows("--all", "pick rate"));
  BOOST_TEST(!shows("", "What each source gives"));
  BOOST_TEST(shows("--all", "What each source gives"));
  BOOST_TEST(shows("--set levels=200", "What each source gives"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
