#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

// Whom `sweep` and `tune` play when the user names nobody, and `--policy build:each`.

namespace perksim {

/// One card a hand out of six, so a reroll is worth much to a player who wants a certain one.
class Hunters : public Scratch {
 public:
  Hunters() {
    write("hunt.json", R"({"name": "hunt", "levels": 2, "offer_size": 1, "starting_rerolls": 0,
      "starting_banishes": 0, "builds": {"archer": ["bow"], "knight": ["mail"]},
      "upgrades": [{"id": "bow"}, {"id": "mail"}, {"id": "hat"}, {"id": "rope"}, {"id": "cup"},
                   {"id": "map"}],
      "variants": {"guild": {"builds.scout": ["map"]}}})");
  }

  Ran played(const std::string& command, const std::string& options) const {
    return shell("perksim " + command + " hunt.json --runs 200 " + options);
  }

  /// The titles of a sweep's sections, which has none if there is one player.
  std::string sections(const std::string& options) const {
    const Ran ran = played("sweep", options + " --format markdown");
    BOOST_TEST(ran.exit_code == 0, ran.err);
    std::vector<std::string> titles;
    for (const std::string& line : lines_of(ran.out)) {
      if (line.starts_with('#') && !contains(line, "hunt")) {
        titles.push_back(line.substr(line.find(' ') + 1));
      }
    }
    return join(titles, "; ");
  }

  /// Runs the last command that a text suggests.
  Ran follow(const std::string& text) const {
    const std::size_t start = text.rfind("  perksim ");
    BOOST_REQUIRE_MESSAGE(start != std::string::npos, text);
    return shell(text.substr(start, text.find('\n', start) - start));
  }
};

BOOST_FIXTURE_TEST_SUITE(right_player, Hunters)

BOOST_AUTO_TEST_CASE(a_sweep_adds_those_to_whom_the_rule_matters) {
  BOOST_TEST(sections("--vary starting_rerolls=0..3") == "random; build:archer; build:knight");
  BOOST_TEST(sections("--vary upgrades.cup.value=1,9") == "random; greedy");
  BOOST_TEST(sections("--vary upgrades.mail.weight=1,9") == "random; build:knight");
  BOOST_TEST(sections("--vary levels=2,9") == "");
  BOOST_TEST(sections("--vary levels=2,9 --metric 'level.9.*.archer.*'") == "random; build:archer");
  BOOST_TEST(sections("--vary starting_rerolls=0..3 --policy random") == "");
}

BOOST_AUTO_TEST_CASE(the_ends_of_a_grid_need_not_differ) {
  const std::string all = "random; build:archer; build:knight";
  BOOST_TEST(sections("--vary starting_rerolls=0,3,0.0") == all);
  BOOST_TEST(sections("--vary tricks.reroll-banish=false,true --vary starting_rerolls=3,0") == all);
  // With all six cards in the hand nobody rerolls, but with one they do.
  BOOST_TEST(sections("--vary offer_size=6,1 --vary starting_rerolls=0,3") == all);
}

BOOST_AUTO_TEST_CASE(a_build_is_played_only_where_it_exists) {
  BOOST_TEST(sections("--vary upgrades.map.weight=1,9 --variant none,guild") ==
             "no variant, random; guild, random; guild, build:scout");
  BOOST_TEST(
      sections(
          R"(--vary starting_rerolls=0,3 --vary 'builds={"a":"bow"},{"a":"bow","b":"hat"}')") ==
      "random; build:a");
}

BOOST_AUTO_TEST_CASE(the_page_says_why_and_a_builds_player_leads_with_its_build) {
  const std::string table = unwrapped(played("sweep", "--vary starting_rerolls=0,9").out);
  for (const char* phrase : {"Also played: build:archer and build:knight, since rerolls",
                             "random The random player does not reroll",
                             "build:knight starting_rerolls build.knight.done_rate"}) {
    BOOST_TEST(contains(table, phrase), phrase << " is not in " << table);
  }
  const std::string page = played("sweep", "--vary starting_rerolls=0,9 --format html").out;
  BOOST_TEST(contains(page, "Also played: build:archer"));
  BOOST_TEST(contains(page, "runs that finish knight rises"));
}

BOOST_AUTO_TEST_CASE(data_keeps_its_rows_and_gets_a_command_that_adds_the_others) {
  const std::string vary = "--vary starting_rerolls=0,3 ";
  const Ran csv = played("sweep", vary + "--format csv");
  BOOST_TEST(csv.out == played("sweep", vary + "--format csv --policy random").out);
  const Ran followed = follow(csv.err);
  BOOST_TEST(lines_of(followed.out).size() == 7U);
  BOOST_TEST(!contains(followed.err, "perksim sweep"));
  const Ran json = played("sweep", vary + "--format json");
  BOOST_TEST(ParsedJson(json.out)["scenarios"].size() == 2U);
  BOOST_TEST(ParsedJson(follow(json.err).out)["scenarios"].size() == 6U);
  BOOST_TEST(played("sweep", "--vary levels=2,3 --format json").err == "");
}

BOOST_AUTO_TEST_CASE(shards_and_their_merge_get_the_note_too) {
  const std::string vary = "--vary starting_rerolls=0..3 --scenario plain,designed ";
  const std::string players = "--policy random,build:archer,build:knight\n";
  BOOST_TEST(played("sweep", vary + "--shard 1/2 --output 1.json").err.ends_with(players));
  played("sweep", vary + "--shard 2/2 --output 2.json");
  const Ran merged = shell("perksim merge 1.json 2.json");
  BOOST_TEST(merged.err.ends_with(players));
  BOOST_TEST(contains(unwrapped(merged.out), "seed 1; the random player cannot feel"));
  BOOST_TEST(shell("perksim merge 1.json 2.json --format csv").out ==
             played("sweep", vary + "--format csv").out);
}

BOOST_AUTO_TEST_CASE(the_title_says_when_a_named_player_cannot_feel_the_rule) {
  const std::string options = "--vary starting_rerolls=0..9 --policy greedy ";
  for (const Ran& ran : {played("sweep", options),
                         played("tune", options + "--target build.knight.done_rate=70%")}) {
    BOOST_TEST(contains(unwrapped(ran.out), "; the greedy player cannot feel starting_rerolls"));
    const Ran followed = follow(ran.out);
    BOOST_TEST(followed.exit_code == 0);
    BOOST_TEST(!contains(followed.out, "cannot feel"));
  }
  BOOST_TEST(contains(
      unwrapped(played("sweep", "--vary starting_rerolls=0,3 --vary policy=random,synergy").out),
      "Add build:archer,build:knight to the policies."));
  const std::string of_value = "--vary upgrades.cup.value=1,9 --policy random ";
  BOOST_TEST(contains(played("sweep", of_value).out, "cannot feel upgrades.cup.value"));
  BOOST_TEST(!contains(played("sweep", of_value + "--metric value_per_run").out, "cannot feel"));
}

BOOST_AUTO_TEST_CASE(the_title_says_when_nobody_can_feel_the_rule) {
  const std::string vary = "--vary starting_rerolls=0..3 ";
  const std::string target = "--target upgrade.bow.taken_rate=90% ";
  for (const auto& cause : {std::pair("--set builds=null", "--set builds.goal=ID"),
                            std::pair("--scenario plain", "--scenario designed")}) {
    for (const Ran& ran :
         {played("sweep", vary + cause.first), played("tune", vary + target + cause.first)}) {
      const std::string page = unwrapped(ran.out);
      BOOST_TEST(contains(page, "; no simulated player can feel starting_rerolls"), page);
      BOOST_TEST(contains(page, cause.second), page);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_tree_alone_is_said_to_have_nothing_to_reroll) {
  write("tree.json", R"({"skills": [{"id": "a"}], "builds": {"it": ["a"]}})");
  const Ran ran = shell("perksim sweep tree.json --runs 5 --vary starting_rerolls=0,3");
  BOOST_TEST(contains(unwrapped(ran.out), "The design has only skills"), ran.out);
}

BOOST_AUTO_TEST_CASE(tune_takes_the_player_of_the_targets_build_and_says_so) {
  const std::string options = "--vary starting_rerolls=0..9 --target build.knight.done_rate=70% ";
  const Ran ran = played("tune", options);
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(lines_of(ran.out).at(0).ends_with(" for the build:knight player"));
  BOOST_TEST(
      contains(ran.out, "perksim run hunt.json --policy build:knight --set starting_rerolls="));
  const Ran json = played("tune", options + "--format json");
  BOOST_TEST(ParsedJson(json.out)["policy"].text() == "build:knight");
  BOOST_TEST(contains(json.err, "The random player does not reroll"));
}

BOOST_AUTO_TEST_CASE(tune_keeps_the_designs_player_wherever_that_feels_the_rule) {
  const auto player = [&](const std::string& options) {
    return ParsedJson(played("tune", options + " --format json").out)["policy"].text();
  };
  BOOST_TEST(player("--vary upgrades.bow.weight=1..9 --target build.archer.done_rate=60%") ==
             "random");
  BOOST_TEST(player("--vary upgrades.cup.value=1..9 --target value_per_run=3") == "random");
  BOOST_TEST(player("--vary upgrades.cup.value=1..9 --target upgrade.cup.taken_rate=9%") ==
             "greedy");
  BOOST_TEST(player("--set policy=build:archer --vary starting_rerolls=0..3 "
                    "--target build.knight.done_rate=20%") == "build:archer");
}

BOOST_AUTO_TEST_CASE(build_each_names_the_player_of_every_build) {
  const auto policies = [](const ParsedJson& rows) {
    std::vector<std::string> names;
    for (const auto& row : rows.items()) names.push_back(row["policy"].text());
    return join(names, " ");
  };
  const Ran run =
      played("run", "--scenario designed --policy build:knight,build:each,random --format json");
  BOOST_TEST(policies(ParsedJson(run.out)["scenarios"]) == "build:knight build:archer random");
  const Ran check = played("check", R"(--format json --expect \
    '{"that": "empty_rate == 0", "policy": "build:each", "variant": "guild"}')");
  BOOST_TEST(policies(ParsedJson(check.out)["results"]) == "build:archer build:knight build:scout");
  const Ran without = played("run", "--set builds=null --policy build:each");
  BOOST_TEST(without.exit_code == 2);
  BOOST_TEST(without.err.starts_with("error: the design has no builds\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
