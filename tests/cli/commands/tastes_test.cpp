#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

// `--policy player:NAME` in each command.

namespace perksim {

/// Each hand is the whole pool, so the arsonist takes the torch in 6 of 9 choices.
class Arsonists : public Scratch {
 public:
  Arsonists() {
    write("game.json", R"({"levels": 4, "tricks": {"synergy": false},
      "players": {"arsonist": {"#fire": 6, "skip": 1}, "hiker": {"boots": 3}},
      "upgrades": [{"id": "torch", "tags": ["fire"]}, {"id": "boots"}, {"id": "rope"}]})");
  }

  Ran played(const std::string& command, const std::string& options) const {
    return shell("perksim " + command + " game.json --runs 1000 " + options);
  }
  /// The policies of a JSON result's scenarios.
  static std::string policies_in(const Ran& ran) {
    BOOST_TEST_REQUIRE(ran.exit_code < 2, ran.err);
    std::vector<std::string> policies;
    for (const ParsedJson& scenario : ParsedJson(ran.out)["scenarios"].items())
      policies.push_back(scenario["policy"].text());
    return join(policies, " ");
  }
  /// Compares the design with what a `sed` script makes of it.
  Ran diff_after(const std::string& script, const std::string& options = "") const {
    return shell("sed '" + script +
                 "' game.json > new.json && perksim diff game.json new.json "
                 "--runs 500 --max-runs 4000 " +
                 options);
  }
};

BOOST_FIXTURE_TEST_SUITE(players_with_a_taste, Arsonists)

BOOST_AUTO_TEST_CASE(run_plays_them_when_asked_and_otherwise_says_how_to_ask) {
  BOOST_TEST(policies_in(played(
                 "run", "--scenario designed --policy player:hiker,player:each --format json")) ==
             "player:hiker player:arsonist");
  BOOST_TEST(policies_in(played("run", "--format json")) == "random random");
  BOOST_TEST(
      contains(unwrapped(played("run", "").out), "--policy player:each plays arsonist and hiker"));
  BOOST_TEST(
      contains(played("run", "--set policy=player:arsonist").out, "player:arsonist (likes #fire)"));
}

BOOST_AUTO_TEST_CASE(threads_and_shards_give_the_same_bytes) {
  const std::string options = "--policy player:each --runs 5000 ";
  const auto report = [&](const std::string& more) {
    return shell("perksim run game.json " + options + more);
  };
  const Ran alone = report("--threads 1 --format json");
  BOOST_TEST(alone.exit_code == 0);
  BOOST_TEST(report("--threads 3 --format json").out == alone.out);
  report("--shard 1/2 --output 1.json");
  report("--shard 2/2 --output 2.json");
  BOOST_TEST(run({"merge", "1.json", "2.json", "--format", "json"}).out == alone.out);
}

BOOST_AUTO_TEST_CASE(an_unknown_player_gets_the_nearest_name_or_the_line_to_add) {
  const Ran typo = played("run", "--policy player:arsonst");
  BOOST_TEST(typo.exit_code == 2);
  BOOST_TEST(typo.err == R"(error: there is no player "arsonst"
  did you mean "player:arsonist"?
  the design's players: "arsonist" and "hiker"
)");
  for (const std::string typed : {"hiker", "build:hiker"})
    BOOST_TEST(contains(played("run", "--policy " + typed).err, R"(did you mean "player:hiker"?)"));
  BOOST_TEST(contains(played("run", "--set players=null --policy player:pyro").err,
                      R"(add one to it, as in "players": {"pyro": {"#fire": 5}})"));
  BOOST_TEST(
      contains(played("run", "--set players=null --policy player:each").err, "has no players"));
  BOOST_TEST(
      contains(played("run", "--set policy=player:hikr").err, R"(did you mean "player:hiker"?)"));
}

BOOST_AUTO_TEST_CASE(a_file_beside_the_design_adds_its_players) {
  write("more.json", R"({"players": {"climber": {"rope": 9}, "hiker": {"boots": 3}}})");
  BOOST_TEST(policies_in(played("run more.json",
                                "--scenario designed --policy player:each --format json")) ==
             "player:arsonist player:hiker player:climber");
  write("more.json", R"({"players": {"hiker": {"boots": 4}}})");
  BOOST_TEST(contains(played("run more.json", "").err, R"("hiker" is given twice)"));
}

BOOST_AUTO_TEST_CASE(check_and_replay_play_them) {
  BOOST_TEST(played("check", "--policy player:arsonist --expect 'skips_per_run > 0.2'").exit_code ==
             0);
  BOOST_TEST(
      played("check", R"(--set 'expect={"that": "skips_per_run > 0.2", "policy": "player:each"}')")
          .exit_code == 1);
  const Ran replay = shell(
      "perksim replay game.json --run 1 --policy player:hiker --set "
      "players.hiker=boots:0,rope:0,torch:0");
  BOOST_TEST(replay.exit_code == 0, replay.err);
  BOOST_TEST(contains(replay.out, "skip"));
}

BOOST_AUTO_TEST_CASE(a_sweep_of_a_taste_plays_that_player_in_every_format) {
  const auto rows = [&](const std::string& options) {
    return played("sweep", options + " --metric skips_per_run --format csv").out;
  };
  BOOST_TEST(rows("--vary players.hiker.boots=1,9") ==
             R"(players.hiker.boots,scenario,policy,variant,skips_per_run
1,designed,player:hiker,,0
9,designed,player:hiker,,0
)");
  const std::string mixed = rows("--vary players.hiker.boots=1,9 --vary levels=1,2");
  BOOST_TEST((contains(mixed, "random") && contains(mixed, "player:hiker") &&
              !contains(mixed, "arsonist")));
  BOOST_TEST(
      contains(rows("--vary policy=random,player:hiker"), "player:hiker,designed,player:hiker"));
  BOOST_TEST(contains(played("sweep", "--vary players.hiker.boots=1,9").out, "player:hiker"));
  BOOST_TEST(
      contains(unwrapped(played("sweep", "--vary players.hiker.boots=1,9 --policy greedy").out),
               "the greedy player cannot feel players.hiker.boots"));
}

BOOST_AUTO_TEST_CASE(a_sweep_of_a_taste_holds_that_player_to_the_expectations) {
  const std::string options =
      "--vary players.hiker.skip=0,5 --expect 'skips_per_run < 1' --metric skips_per_run";
  for (const std::string more :
       {" --format csv", " --format markdown", " --vary offer_size=3 --format csv"}) {
    const Ran ran = played("sweep", options + more);
    BOOST_TEST((contains(ran.out, "pass") && contains(ran.out, "fail")), ran.out);
    BOOST_TEST(!contains(ran.out, "unchecked"));
  }
}

BOOST_AUTO_TEST_CASE(tune_finds_the_appeal_that_arithmetic_gives) {
  // Half of the four hands are skipped when skipping weighs as much as the cards: 6 + 1 + 1.
  const Ran ran =
      played("tune", "--vary players.arsonist.skip=1..20 --target skips_per_run=2 --format json");
  BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
  BOOST_TEST(ParsedJson(ran.out)["policy"].text() == "player:arsonist");
  BOOST_CHECK_SMALL(ParsedJson(ran.out)["value"].number() - 8, 1.5);
}

BOOST_AUTO_TEST_CASE(diff_feels_an_edit_to_a_players_numbers_or_to_the_tags_that_it_uses) {
  for (const std::string script : {R"(s/"#fire": 6/"#fire": 2/)", R"(s/, "skip": 1//)",
                                   R"(s/"arsonist": {"#fire": 6/"renamed": {"#fire": 2/)"}) {
    const Ran ran = diff_after(script, "--format json");
    BOOST_TEST(ran.exit_code == 1, script);
    BOOST_TEST(!contains(policies_in(ran), "hiker"));
  }
  const std::string retag = R"(s/{"id": "rope"}/{"id": "rope", "tags": ["fire"]}/)";
  BOOST_TEST(diff_after(retag, "--fail-on skips_per_run").exit_code == 1);
  BOOST_TEST(diff_after(R"(s/"boots": 3/"boots": 9/)", "--policy player:arsonist")
                 .out.starts_with("Not tested: the arsonist player cannot feel what hiker likes"));
}

BOOST_AUTO_TEST_CASE(diff_tells_of_players_that_were_renamed_added_or_removed) {
  const Ran renamed = diff_after("s/hiker/walker/", "--strict");
  BOOST_TEST(renamed.exit_code == 0);
  BOOST_TEST(contains(renamed.out, "players.hiker (renamed)"));
  const Ran removed = diff_after(R"(s/, "hiker": {"boots": 3}//)", "--metric dead_offer_rate");
  BOOST_TEST(removed.exit_code == 0);
  BOOST_TEST(contains(unwrapped(removed.out), R"(players.hiker {"boots": 3} (none))"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
