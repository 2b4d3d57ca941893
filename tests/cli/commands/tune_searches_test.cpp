#include <cmath>
#include <map>

#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

// `tune` with no --vary, and with several rules or targets. Each answer is held to a formula, or to
// a run of the command that it prints with another seed.

namespace perksim {

class Searchable : public Scratch {
 public:
  Searchable() {
    // One card a level, so each rarity's share is its part of the odds.
    write("odds.json", R"({"levels": 10, "offer_size": 1,
      "rarities": {"common": 70, "uncommon": 20, "rare": 10}, "upgrades": [{"id": "a"},
      {"id": "b", "rarity": "uncommon"}, {"id": "c", "rarity": "rare"}],
      "variants": {"lean": {"rarities.common": 170}}})");
    write("quest.json",
          R"({"levels": 4, "offer_size": 2, "starting_banishes": 0, "starting_rerolls": 0,
      "upgrades": [{"id": "key"}, {"id": "door", "requires": ["key"]}, {"id": "p"}, {"id": "q"},
                   {"id": "r"}, {"id": "s"}, {"id": "t"}, {"id": "u"}], "builds": {"way": ["door"]}})");
  }

  ParsedJson tuned(const std::string& options, int exit_code = 0) const {
    const Ran ran = shell("perksim tune --runs 1000 --format json " + options);
    BOOST_TEST_REQUIRE(ran.exit_code == exit_code, options << ran.out << ran.err);
    return ParsedJson(ran.out);
  }

  std::string page(const std::string& options) const {
    return unwrapped(shell("perksim tune --runs 1000 " + options).out);
  }

  /// Plays the printed command on other runs, and gives the metric.
  double replayed(const ParsedJson& answer, const std::string& metric) const {
    const std::string command = answer["command"].text();
    const std::string scenario = contains(command, "--scenario") ? "" : " --scenario designed";
    const Ran ran = shell(command + scenario + " --seed 99 --runs 1000 --format json");
    return ParsedJson(ran.out)["scenarios"][0]["metrics"][metric]["value"].number();
  }

  static std::map<std::string, double> values_of(const ParsedJson& edits) {
    std::map<std::string, double> values;
    for (const ParsedJson& edit : edits.items())
      values[edit["path"].text()] = edit["value"].number();
    return values;
  }
};

BOOST_FIXTURE_TEST_SUITE(tuning_searches, Searchable)

// 10,000 offers measure a rate near 20% with an error of 0.4 points; 2 points is five of those.
BOOST_AUTO_TEST_CASE(every_single_edit_gives_the_target_and_the_smallest_comes_first) {
  const ParsedJson answer = tuned("odds.json --target rare_offer_rate=20%");
  double size = 0;
  for (const ParsedJson& edit : answer["options"].items()) {
    BOOST_TEST(std::abs(edit["metric"].number() - 0.2) < 0.02);
    BOOST_TEST(std::abs(replayed(edit, "rare_offer_rate") - 0.2) < 0.02, edit.dump());
    BOOST_TEST(edit["size"].number() >= size);
    size = edit["size"].number();
  }
  auto values = values_of(answer["options"]);
  BOOST_TEST(std::abs(values["rarities.rare"] - 22.5) < 2);
  BOOST_TEST(std::abs(values["rarities.common"] - 20) < 4);
  BOOST_TEST(values.contains("pity.step"));
  BOOST_TEST(!values.contains("rarities.uncommon"));  // even 0 gives only 12.5%
}

BOOST_AUTO_TEST_CASE(the_demo_names_pity_and_the_odds_in_its_table) {
  const std::string said = page(":demo --target rare_offer_rate=30%");
  BOOST_TEST((contains(said, "--set pity.step=") && contains(said, "--set rarities.rare=")), said);
}

BOOST_AUTO_TEST_CASE(a_bound_holds_on_other_runs_with_the_variant_set_and_scenario_given) {
  const ParsedJson answer = tuned(
      "odds.json --variant lean --set levels=12 --set pity.step=0.5 --scenario without:synergy "
      "--policy synergy --target 'rare_streak.p50<=5' --target 'rarity.uncommon.share>=5%'");
  BOOST_TEST(answer["options"].size() > 0U);
  for (const ParsedJson& edit : answer["options"].items()) {
    BOOST_TEST(replayed(edit, "rare_streak.p50") <= 5, edit.dump());
    BOOST_TEST(replayed(edit, "rarity.uncommon.share") >= 0.05, edit.dump());
  }
}

BOOST_AUTO_TEST_CASE(a_target_that_is_met_already_is_said_to_be) {
  for (const std::string vary : {"", "--vary rarities.rare --vary levels=5..20"}) {
    const std::string options = "odds.json --target 'rare_offer_rate>=5%' " + vary;
    BOOST_TEST(tuned(options)["already_met"].truth());
    BOOST_TEST(page(options).starts_with("Already met: rare_offer_rate at least 5%"));
  }
}

BOOST_AUTO_TEST_CASE(too_few_runs_to_tell_are_warned_of) {
  const std::string command = "perksim tune odds.json --target rare_offer_rate=12% --runs ";
  BOOST_TEST(contains(unwrapped(shell(command + "2").out), "use more --runs"));
  BOOST_TEST(!contains(unwrapped(shell(command + "1000").out), "use more --runs"));
}

BOOST_AUTO_TEST_CASE(what_no_edit_reaches_gets_the_nearest_and_a_command_that_does) {
  const std::string options =
      "odds.json --target rare_offer_rate=40% --target rarity.uncommon.share=40%";
  const ParsedJson answer = tuned(options, 1);
  BOOST_TEST(answer["options"].size() == 0U);
  BOOST_TEST(answer["nearest"].size() > 0U);
  const std::string said = shell("perksim tune --runs 1000 " + options).out;
  BOOST_TEST(said.starts_with("No single edit reaches"));
  BOOST_TEST(shell(lines_of(said).back()).exit_code == 0, said);
}

BOOST_AUTO_TEST_CASE(switching_a_thing_off_is_no_way_to_meet_a_target) {
  for (const std::string target :
       {"odds.json --target rare_offer_rate=0%", "quest.json --target upgrade.door.seen_rate=0%"}) {
    BOOST_TEST(tuned(target, 1)["options"].size() == 0U);
  }
  // Rares that start late would shorten the streak, which passes over the levels before them.
  BOOST_TEST(!values_of(tuned("odds.json --target 'rare_streak.p95<=6'")["options"])
                  .contains("rarities.rare.from"));
}

BOOST_AUTO_TEST_CASE(the_parts_of_a_build_are_tried_and_rerolls_with_its_player) {
  const ParsedJson answer = tuned("quest.json --target 'build.way.done_rate>=45%'");
  std::map<std::string, std::string> players;
  for (const ParsedJson& edit : answer["options"].items()) {
    players[edit["path"].text()] = edit["policy"].text();
    BOOST_TEST(replayed(edit, "build.way.done_rate") >= 0.45, edit.dump());
  }
  BOOST_TEST(players["levels"] == "random");
  BOOST_TEST(players["starting_rerolls"] == "build:way");
  const auto aimed = values_of(
      tuned("quest.json --target 'build.way.done_rate>=45%' --policy build:way")["options"]);
  BOOST_TEST(aimed.contains("upgrades.door.weight"));
}

BOOST_AUTO_TEST_CASE(a_metric_that_the_random_player_cannot_feel_gets_one_who_can) {
  const ParsedJson answer =
      tuned("quest.json --set starting_rerolls=9 --target 'rerolls_per_run<=2'");
  BOOST_TEST(answer["policy"].text() == "build:way");
  BOOST_TEST(values_of(answer["options"])["starting_rerolls"] == 2);
  BOOST_TEST(contains(answer["options"][0]["command"].text(), "--policy build:way"));
}

BOOST_AUTO_TEST_CASE(the_worst_side_effect_is_a_broken_expectation_or_else_the_worst_change) {
  const std::string vary = "odds.json --vary rarities.rare --target rare_offer_rate=2% ";
  const ParsedJson effect = tuned(vary)["side_effect"];
  BOOST_TEST(effect["name"].text() == "upgrade.c.seen_rate");
  BOOST_TEST(std::abs(effect["after"].number() - (1 - std::pow(0.98, 10))) < 0.05);
  BOOST_TEST(tuned(vary + "--set 'expect=value_per_run >= 13.5'")["side_effect"]["fails"].text() ==
             "value_per_run >= 13.5");
}

// Shares of 30% and 20% leave half to common's 70, so the weights are 42 and 28.
BOOST_AUTO_TEST_CASE(two_rules_meet_two_targets_on_any_number_of_threads) {
  const std::string options =
      "odds.json --vary rarities.uncommon=0..100 --vary Rarities.RARE.weight --vary "
      "synergy_multiplier=1..9 "
      "--target rarity.uncommon.share=30% --target rare_offer_rate=20% --threads ";
  const ParsedJson answer = tuned(options + "1");
  BOOST_TEST(std::abs(answer["set"]["rarities.uncommon"].number() - 42) < 3.5);
  BOOST_TEST(std::abs(answer["set"]["Rarities.RARE.weight"].number() - 28) < 3);
  BOOST_TEST(answer["set"]["synergy_multiplier"].number() == 2);
  BOOST_TEST(std::abs(replayed(answer, "rarity.uncommon.share") - 0.3) < 0.02);
  BOOST_TEST(std::abs(replayed(answer, "rare_offer_rate") - 0.2) < 0.02);
  BOOST_TEST(tuned(options + "5").dump() == answer.dump());
  const std::string edits = "odds.json --target 'value.p50>=17' --threads ";
  BOOST_TEST(tuned(edits + "1").dump() == tuned(edits + "5").dump());
}

BOOST_AUTO_TEST_CASE(a_guarantee_is_set_to_the_longest_that_caps_the_drought) {
  const ParsedJson answer = tuned(
      "odds.json --set pity.step=0 --vary pity.guarantee=2..10 --vary rarities.rare "
      "--target 'rare_streak.max<=5' --target rare_offer_rate=20%");
  BOOST_TEST(answer["set"]["pity.guarantee"].number() == 6);
  BOOST_TEST(std::abs(replayed(answer, "rare_offer_rate") - 0.2) < 0.02);
}

BOOST_AUTO_TEST_CASE(a_build_that_is_never_done_now_can_be_given_a_level) {
  const ParsedJson answer = tuned(
      "quest.json --policy build:way --vary starting_rerolls=0..20 --target build.way.level.p50=2");
  BOOST_TEST(answer["targets"][0]["present"].type_name() == "null");
  BOOST_TEST(replayed(answer, "build.way.level.p50") == 2);
}

// With both cards in every hand, an appeal of w is picked in w of w + 1 choices.
BOOST_AUTO_TEST_CASE(a_taste_is_tuned_with_its_player) {
  write("fan.json", R"({"levels": 10, "offer_size": 2, "upgrades": [{"id": "a"}, {"id": "b"}],
    "players": {"fan": {"a": 2}}})");
  const ParsedJson answer = tuned("fan.json --vary players.fan.a --target upgrade.a.pick_rate=80%");
  BOOST_TEST(answer["policy"].text() == "player:fan");
  BOOST_TEST(std::abs(answer["set"]["players.fan.a"].number() - 4) < 0.4);
}

BOOST_AUTO_TEST_CASE(targets_that_conflict_are_named) {
  const std::string options =
      "odds.json --vary rarities.rare --vary rarities.uncommon --target 'rare_offer_rate>=60%' "
      "--target 'dead_offer_rate<=1%' --target 'rarity.uncommon.share>=60%'";
  const ParsedJson answer = tuned(options, 1);
  BOOST_TEST(answer["outcome"].text() == "conflict");
  BOOST_TEST(answer["conflict"].dump() ==
             R"(["rare_offer_rate>=60%","rarity.uncommon.share>=60%"])");
  BOOST_TEST(std::abs(answer["targets"][0]["metric"]["value"].number() - 0.48) < 0.05);
  BOOST_TEST(page(options).starts_with(
      "rare_offer_rate at least 60% and rarity.uncommon.share at least 60% conflict"));
}

BOOST_AUTO_TEST_CASE(two_targets_that_no_figure_meets_need_no_search) {
  const std::string options =
      "odds.json --target 'rare_offer_rate>=30%' --target 'rare_offer_rate<=";
  BOOST_TEST(tuned(options + "20%'", 1)["conflict"].size() == 2U);
  BOOST_TEST(tuned(options + "40%'")["conflict"].size() == 0U);
}

BOOST_AUTO_TEST_CASE(the_search_for_one_rule_has_a_set_too) {
  const ParsedJson answer =
      tuned("odds.json --vary rarities.rare=1..50 --target rare_offer_rate=20%");
  BOOST_TEST(answer["set"]["rarities.rare"].number() == answer["value"].number());
}

BOOST_AUTO_TEST_CASE(a_faulty_rule_is_refused_with_its_fix) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--vary rarities.rare --vary rarities.RARE=1..9", "is varied twice"},
      {"--vary ofer_size", R"(did you mean "offer_size"?)"},
      {"--vary rarities.rare.max", "--vary rarities.rare.max=LOW..HIGH"},
      {"--vary levels --vary offer_size=0..3", "--vary offer_size=0"},
      {"--target rare_ofer_rate=3%", R"(did you mean "rare_offer_rate"?)"}};
  for (const auto& each : cases) {
    const Ran ran =
        shell("perksim tune odds.json --runs 5 --target rare_offer_rate=20% " + each.first);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, each.second), ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_rate_that_is_the_same_in_every_run_has_no_luck_to_hide_behind) {
  // The rare card is certain from level 24 on, so 7 of 30 offers have it: 23.3%.
  write("late.json",
        R"({"levels": 30, "offer_size": 2, "upgrades": [{"id": "a"}, {"id": "r", "rarity": "rare"}],
      "rarities": [{"id": "common", "weight": 1}, {"id": "rare", "weight": 1, "from": 24}]})");
  const std::string target = "late.json --target rare_offer_rate=25%";
  BOOST_TEST(tuned(target + " --vary rarities.rare.weight", 1)["outcome"].text() == "out-of-reach");
  BOOST_TEST(tuned(target + " --vary rarities.rare.weight=1..5", 1)["outcome"].text() ==
             "out-of-reach");
  BOOST_TEST(
      tuned(
          "late.json --target rare_offer_rate=20% --vary rarities.rare.from")["set"]
                                                                             ["rarities.rare.from"]
                                                                                 .number() == 25);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
