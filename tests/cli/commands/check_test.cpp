#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Two upgrades, each on half of the cards until "once" is taken.
std::string coin_with(const std::string& expect) {
  return R"({"name": "coin", "levels": 1, "offer_size": 1,
    "upgrades": [{"id": "once", "max_rank": 1}, {"id": "ever"}],
    "variants": {"long": {"levels": 9}, "loaded": {"upgrades.once.weight": 99}},
    "expect": [)" +
         expect + "]}";
}

std::string verdicts_in(const Ran& ran) {
  std::vector<std::string> verdicts;
  for (const auto& result : ParsedJson(ran.out)["results"].items()) {
    verdicts.push_back(result["verdict"].text());
  }
  return join(verdicts, " ");
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(checking, Scratch)

BOOST_AUTO_TEST_CASE(the_designs_expectations_come_first_and_a_pattern_judges_each_metric) {
  write("game.json", coin_with(R"("dead_offer_rate == 0", "upgrade.*.share >= 30%")"));
  const std::string line = "perksim check game.json --runs 500 --format json";
  BOOST_TEST(shell(line).exit_code == 0);
  const Ran ran = shell(line + " --expect 'upgrade.once.share > 0.7'");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(verdicts_in(ran) == "pass pass pass fail");
  BOOST_TEST(ParsedJson(ran.out)["results"][2]["metric"].text() == "upgrade.ever.share");
}

BOOST_AUTO_TEST_CASE(a_floor_under_all_upgrades_spares_fallbacks_unless_it_names_them) {
  write("game.json",
        R"({"offer_size": 1, "upgrades": [{"id": "a"}, {"id": "heal", "fallback": true}]})");
  const std::string line = "perksim check game.json --runs 100 --format json --expect ";
  BOOST_TEST(verdicts_in(shell(line + "'upgrade.*.seen_rate >= 50%'")) == "pass");
  BOOST_TEST(verdicts_in(shell(line + "'upgrade.*.seen_rate <= 50%'")) == "fail pass");
  BOOST_TEST(verdicts_in(shell(line + "'upgrade.heal.seen_rate >= 50%'")) == "fail");
}

BOOST_AUTO_TEST_CASE(unsure_exits_1_only_when_strict) {
  write("game.json", coin_with(R"("upgrade.once.share >= 50%")"));
  const std::string line = "perksim check game.json --runs 2 --max-runs 4";
  BOOST_TEST(shell(line).exit_code == 0);
  BOOST_TEST(shell(line).out.starts_with("coin: 1 unsure\n"));
  BOOST_TEST(
      contains(shell(line).out, "These runs cannot tell on which side the true value lies."));
  BOOST_TEST(shell(line + " --strict").exit_code == 1);
}

BOOST_AUTO_TEST_CASE(an_object_names_its_own_scenario_and_variants) {
  write("game.json", coin_with(R"({"that": "dead_offer_rate == 0", "scenario": "plain",
                                   "variant": "each", "policy": "greedy"})"));
  const Ran ran = shell(R"(perksim check game.json --runs 200 --format json \
                           --expect '{"that": "upgrade.once.share > 90%", "variant": "loaded"}')");
  BOOST_TEST(verdicts_in(ran) == "fail pass pass");
  const auto first = ParsedJson(ran.out)["results"][0];
  BOOST_TEST(first["variant"].text() + first["scenario"].text() + first["policy"].text() ==
             "longplaingreedy");
}

BOOST_AUTO_TEST_CASE(a_failure_names_a_replay_that_shows_it) {
  write("game.json", coin_with(R"({"that": "dead_offer_rate == 0", "scenario": "plain"})"));
  const Ran replayed = shell(
      "perksim check game.json --set levels=2 --seed 7 --runs 200 | grep 'perksim replay' | sh");
  BOOST_TEST(replayed.exit_code == 0);
  BOOST_TEST(contains(replayed.out, "dead"), replayed.out);
}

BOOST_AUTO_TEST_CASE(with_no_expectation_it_suggests_some_that_pass) {
  const std::string design = "perksim check :demo --set 'expect=[]' --runs 500";
  const Ran ran = shell(design);
  BOOST_TEST(ran.exit_code == 2);
  const ParsedJson suggested("{" + ran.err.substr(ran.err.find("\"expect\"")) + "}");
  BOOST_TEST(suggested["expect"].size() >= 4U);
  std::string line = design + " --strict";
  for (const auto& that : suggested["expect"].items())
    line += " --expect " + shell_word(that.text());
  BOOST_TEST(shell(line).exit_code == 0);
}

BOOST_AUTO_TEST_CASE(allow_empty_excuses_nothing_but_having_no_expectation) {
  const std::string check = "perksim check game.json --runs 100 --allow-empty ";
  write("game.json", coin_with(""));
  for (const char* format : {"table", "markdown", "csv"}) {
    const Ran ran = shell(check + "--format " + format);
    BOOST_TEST(ran.exit_code == 0);
    BOOST_TEST(contains(ran.out + ran.err, "Nothing was checked"));
  }
  const ParsedJson json(shell(check + "--format json").out);
  BOOST_TEST(json["verdict"].text() == "empty");
  BOOST_TEST(json["results"].size() == 0U);
  BOOST_TEST(shell(check + "--expect 'upgrade.once.seen_rate > 99%'").exit_code == 1);
  BOOST_TEST(shell(check + "--policy nobody").exit_code == 2);
  write("game.json", coin_with(R"("upgrade.once.seen_rate > 99%")"));
  BOOST_TEST(shell(check).exit_code == 1);
  for (const std::string key : {"expcet", "expectations"}) {
    write("game.json", R"({"levels": 1, "upgrades": [{"id": "a"}], ")" + key + R"(": ["x > 0"]})");
    const Ran ran = shell(check);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, key), ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_variant_that_lacks_the_metric_is_named_as_unchecked) {
  write("game.json",
        R"({"upgrades": [{"id": "a"}], "variants": {"bare": {}, "goal": {"builds.b": ["a"]}}})");
  const std::string check =
      "perksim check game.json --expect 'build.b.done_rate >= 50%' --runs 99 ";
  BOOST_TEST(contains(shell(check + "--variant each").out,
                      "build.b.done_rate was not checked in \"bare\""));
  BOOST_TEST(!contains(shell(check + "--variant goal").out, "not checked"));
}

BOOST_AUTO_TEST_CASE(a_faulty_expectation_is_an_error_at_its_line) {
  const auto refusal = [&](const std::string& expect) {
    write("game.json", coin_with(expect));
    const Ran ran = shell("perksim check game.json --runs 10");
    BOOST_TEST(ran.exit_code == 2);
    return ran.err;
  };
  BOOST_TEST(refusal(R"("dead_ofer_rate == 0")") ==
             "error: game.json:4: no metric matches \"dead_ofer_rate\"\n"
             "  did you mean \"dead_offer_rate\"?\n");
  BOOST_TEST(contains(refusal(R"("rare_offer_rate > 0")"), "no meaning in this design"));
  BOOST_TEST(refusal(R"("empty_rate == 5%")").starts_with("error: game.json:4: "));
  BOOST_TEST(contains(refusal(R"({"that": "empty_rate == 0", "variant": "lng"})"), "\"long\"?"));
}

BOOST_AUTO_TEST_CASE(a_pattern_says_at_which_levels_it_had_nothing_to_judge) {
  // The pool is empty from level 11 on.
  write("game.json",
        R"({"levels": 14, "offer_size": 1, "upgrades": [{"id": "a", "max_rank": 10}]})");
  const auto checked = [&](const std::string& that, const std::string& more = "") {
    return shell("perksim check game.json --runs 500 --expect '" + that + "' " + more);
  };
  BOOST_TEST(
      contains(unwrapped(checked("level.*.value.p5 >= 1").out),
               "level.*.value.p5 was not checked at 7 of the 14 levels (1, 3, 5, 7, 9, 11, 13)"));
  const Ran json = checked("level.1*.short_offer_rate <= 50%", "--format json");
  BOOST_TEST(ParsedJson(json.out)["unchecked_levels"][0]["levels"].dump() == "[11,12,13,14]");
  BOOST_TEST(contains(unwrapped(json.err), "no run had anything to count there"));
  for (const std::string whole : {"level.*.value.mean >= 0.5", "level.4.value.p5 >= 1"})
    BOOST_TEST(!contains(checked(whole).out, "not checked"), whole);
  const std::string sweep =
      "perksim sweep game.json --runs 100 --vary levels=12,14 --expect 'level.*.value.p5 >= 1'";
  BOOST_TEST(
      contains(unwrapped(shell(sweep).out), "At levels=14, level.*.value.p5 was not checked"));
  BOOST_TEST(contains(unwrapped(shell(sweep + " --format csv").err), "was not checked at 7 of"));
}

BOOST_AUTO_TEST_CASE(a_build_that_is_never_done_meets_no_bound_on_its_level_in_check_or_tune) {
  write("game.json", R"({"levels": 4, "offer_size": 1, "upgrades": [{"id": "a", "max_rank": 5}],
                         "builds": {"tall": ["a:5"]}})");
  const std::string that = " game.json --runs 200 --format json ";
  const Ran never = shell("perksim check" + that + "--expect 'build.tall.level.p50>=3'");
  BOOST_TEST(verdicts_in(never) == "fail");
  BOOST_TEST(shell("perksim tune" + that + "--vary offer_size --target 'build.tall.level.p50>=3'")
                 .exit_code == 1);
  BOOST_TEST(verdicts_in(shell("perksim check" + that +
                               "--set levels=5 --expect 'build.tall.level.p50>=3'")) == "pass");
  BOOST_TEST(
      contains(shell("perksim check game.json --runs 200 --expect 'build.tall.level.p50>=3'").out,
               "level.2.build.tall.done_rate"));
}

BOOST_AUTO_TEST_CASE(a_pattern_of_droughts_does_not_take_in_the_metrics_of_value) {
  const std::string line =
      "perksim check :demo --set expect=null --runs 300 --max-runs 300 --expect ";
  for (const std::string that : {"'*.p95 <= 12'", "'*.max <= 12'", "'value* >= 50'"})
    BOOST_TEST(shell(line + that).exit_code == 0, that);
  BOOST_TEST(shell(line + "'value.* <= 12'").exit_code == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
