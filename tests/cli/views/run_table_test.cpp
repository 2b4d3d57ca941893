#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Upgrades u0, u1, ...; every tenth is rare.
std::string pool_design(int size, std::string_view rules, std::string_view fields = "") {
  std::vector<std::string> upgrades;
  upgrades.reserve(size);
  for (int i = 0; i < size; ++i) {
    upgrades.push_back(fmt::format(R"({{"id": "u{}", "rarity": "{}", {}}})", i,
                                   i % 10 == 9 ? "rare" : "common", fields));
  }
  return fmt::format(R"({{"rarities": {{"common": 97, "rare": 3}}, "upgrades": [{}], {}}})",
                     join(upgrades, ","), rules);
}

struct RunTable : Scratch {
  /// The table with each stretch of white space made one space, after checking that it fits the
  /// page and that each command that it suggests works.
  std::string table_of(const std::string& design, const std::string& options = "--runs 200") const {
    write("it's a game.json", design);
    const Ran ran = shell("perksim run \"it's a game.json\" " + options);
    BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
    std::string flat;
    for (const auto& line : lines_of(ran.out)) {
      if (trim(line).starts_with("perksim ")) {
        const bool is_long = contains(line, "perksim run ");
        const Ran pasted =
            shell(is_long ? line.substr(0, line.find(" --runs")) + " --runs 2" : line);
        BOOST_TEST(pasted.exit_code == 0, line << "\n" << pasted.err);
      } else {
        BOOST_TEST(display_width(line) <= 100, line);
      }
      for (const auto& word : split(line, ' ')) flat += word.empty() ? "" : word + " ";
    }
    return flat;
  }
};

void check_says(const std::string& table, std::initializer_list<std::string_view> phrases) {
  for (const auto phrase : phrases) {
    BOOST_TEST(contains(table, phrase), phrase << " is not in: " << table);
  }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(run_table, RunTable)

BOOST_AUTO_TEST_CASE(it_opens_with_the_rules_in_force_defaults_included) {
  check_says(table_of(pool_design(20, "")),
             {"it's a game: 200 runs of 30 levels in each scenario, "
              "seed 1 No dead picks. As designed, no offer held a card that would do nothing. Pool "
              "20 upgrades; 3 cards a hand "
              "Odds common 97%, rare 3% Pity no pity",
              "2 rerolls and 2 banishes a run", "Player random"});
  check_says(
      table_of(
          R"([{"id": "a", "weight": 3, "rarity": "x"}, {"id": "b", "weight": 1, "rarity": "y"}])"),
      {"drawn by weight alone", "x 75%"});
}

BOOST_AUTO_TEST_CASE(the_optional_rules_that_a_design_uses_are_named) {
  const std::string design =
      R"({"format": 2, "rarities": {"tin": 8, "gold": 1, "opal": 1}, "picks": 2,
      "once": true, "free_rerolls": 1, "hand": [["owned", "new"], {"#arm": 1, "any": 3}], "slots": {"patron": 1},
      "pity": {"step": 0, "guarantee": {"gold": 4, "opal": 9}},
      "sources": [{"id": "urn", "extra": true, "chance": 0.5, "requires": "club", "slot": "patron",
                   "choices": {"1": 4, "3": 1}, "hand": ["owned"]}],
      "upgrades": [{"id": "club", "rarity": "tin", "tags": ["arm"], "until_level": 4, "value": [2, 1]},
                   {"id": "maul", "rarity": "gold", "replaces": ["club"]},
                   {"id": "lens", "rarity": "opal", "changes": {"offer_size": "+1", "rarities.gold": "*1.5"}}],
      "skills": [{"id": "pact", "cost": -1}]})";
  check_says(
      table_of(design),
      {"3 cards a hand, 2 picks from each; a card that is shown and not picked leaves the pool",
       "Sources urn (extra, chance 50%, needs club, 1/3 choices at 4/1)",
       "Hand owned else new, then #arm or any at 1/3; from urn: owned",
       "Pity guaranteed: gold or better within 4 choices, opal within 9 choices",
       "a choice has 1 free reroll", "patron holds 1 (for 1 source)",
       "Changes lens (offer_size +1, rarities.gold *1.5)", "Replaces maul for club",
       "Expiry club after level 4", "Values by rank for 1 entry", "1 skill with a cost below 0"});
}

BOOST_AUTO_TEST_CASE(the_stated_odds_count_extra_choices_and_say_what_they_leave_out) {
  // A level deals 3 cards at 3%, and on average 0.5 * 2 cards at 100%: 1.09 of 4 are rare.
  const std::string urn =
      R"("sources": [{"id": "urn", "extra": true, "chance": 0.5, "offer_size": 1,
      "choices": {"1": 1, "3": 1}, "rarities": {"rare": 1}}])";
  const std::string table = table_of(pool_design(40, urn));
  check_says(table, {"rare 3% 27.3%"});
  BOOST_TEST(!contains(table, "take no account"));

  const std::string lucky = table_of(pool_design(40, R"("format": 2, "pity": {"step": 0.1})",
                                                 R"("changes": {"rarities.rare": "+5"})"));
  check_says(lucky,
             {"Rares are not rare", "take no account of the changes that owned entries make"});
  BOOST_TEST(!contains(lucky, "supplies most"));
}

BOOST_AUTO_TEST_CASE(a_guarantee_by_rarity_caps_a_drought_only_if_its_rarity_is_rare) {
  const std::string design = R"({"offer_size": 1, "rarities": {"tin": 90, "gold": 9, "opal": 1},
      "pity": {"rarity": "opal", "guarantee": {"gold": 4}}, "upgrades": [{"id": "t", "rarity": "tin"},
      {"id": "g", "rarity": "gold"}, {"id": "o", "rarity": "opal"}]})";
  check_says(table_of(design), {"no guarantee caps it"});
  BOOST_TEST(
      !contains(table_of(design, R"(--runs 200 --set 'pity.guarantee={"gold": 4, "opal": 16}')"),
                "The worst drought was"));
}

BOOST_AUTO_TEST_CASE(a_trick_that_matters_through_an_optional_rule_is_not_dismissed) {
  const auto dismisses = [&](const std::string& trick, const std::string& rules,
                             const std::string& fields, const std::string& options = "") {
    const std::string design = fmt::format(
        R"({{"format": 2, "offer_size": 1, "starting_rerolls": 0, "starting_banishes": 0, "skip_rerolls": 0,
            "upgrades": [{{"id": "a", {}}}, {{"id": "b"}}], {}}})",
        fields, rules);
    return contains(table_of(design, "--runs 5 " + options), trick + " cannot matter");
  };
  for (const char* trick : {"pick-three", "rarity-weights", "no-dead-picks"}) {
    BOOST_TEST(dismisses(trick, "", ""));
  }
  BOOST_TEST(dismisses("reroll-banish", "", "", "--policy greedy"));
  BOOST_TEST(!dismisses("pick-three", "", R"("changes": {"offer_size": "+1"})"));
  BOOST_TEST(!dismisses("rarity-weights", "", R"("changes": {"upgrades.b.weight": "*2"})"));
  BOOST_TEST(!dismisses("no-dead-picks", R"("skills": [{"id": "s", "replaces": ["a"]}])", ""));
  BOOST_TEST(!dismisses("reroll-banish", R"("free_rerolls": 1)", "", "--policy greedy"));
  BOOST_TEST(
      !dismisses("reroll-banish", "", R"("changes": {"banishes": "+1"})", "--policy greedy"));
}

BOOST_AUTO_TEST_CASE(choices_that_are_dropped_beside_another_hand_are_not_passed_over) {
  // The one gem can be taken once, so 2 of each run's 3 urns are empty.
  const std::string table = table_of(R"({"levels": 3, "offer_size": 1,
      "sources": [{"id": "urn", "extra": true}],
      "upgrades": [{"id": "a", "sources": ["level-up"]}, {"id": "gem", "sources": ["urn"], "max_rank": 1}]})");
  check_says(table, {R"(67% of the choices from "urn" have nothing to offer)"});
  BOOST_TEST(!contains(table, "never ran dry"));
}

BOOST_AUTO_TEST_CASE(a_last_level_without_a_choice_does_not_hide_a_dry_pool) {
  const std::string rest =
      R"("levels": 10, "sources": [{"id": "rest", "levels": [10], "choices": 0}])";
  check_says(table_of(pool_design(10, rest, R"("max_rank": 1)")),
             {"runs dry at level 9, where 100% of hands are short"});
}

BOOST_AUTO_TEST_CASE(a_trick_that_cannot_matter_is_named_with_its_fix) {
  const std::string design = pool_design(20, "", R"("max_rank": 9)");
  check_says(table_of(design), {"reroll-banish cannot matter: the random player never rerolls or "
                                "banishes. Try --policy greedy",
                                "synergy cannot matter: no upgrade has a tag"});
  BOOST_TEST(!contains(table_of(design, "--runs 9 --policy greedy"), "reroll-banish cannot"));
  BOOST_TEST(!contains(table_of(design, "--runs 9 --scenario designed,without:pick-three"),
                       "cannot matter"));
}

BOOST_AUTO_TEST_CASE(it_names_the_level_at_which_the_pool_runs_dry) {
  // Ten cards of one rank: two are left at level 9, and none at level 11.
  check_says(table_of(pool_design(10, R"("levels": 12)", R"("max_rank": 1)")),
             {"run dry at level 9, where 100% of runs get a short hand. At level 11, 100% of runs "
              "have nothing",
              "Lint: 1 warning perksim lint", "of levels have nothing to offer"});
}

BOOST_AUTO_TEST_CASE(what_deserves_a_look_comes_with_a_command) {
  check_says(table_of(pool_design(4, "")), {"Hands mostly repeat"});
  check_says(table_of(pool_design(40, R"("pity": {"step": 20})")),
             {"Pity supplies most of them", "--set pity=false"});
  check_says(table_of(pool_design(20, R"("starting_rerolls": 99)")),
             {"nearly always gets the card they want"});
  check_says(table_of(pool_design(20, ""), "--runs 200 --set upgrades.u3.weight=1e-9"),
             {"\"u3\" was never seen", "perksim odds", " --why u3"});
  check_says(table_of(pool_design(20, ""), "--runs 1"),
             {"With 1 run, these figures are mostly luck"});
  const std::string sound = table_of(pool_design(20, ""));
  for (const char* alarm : {"mostly", "not rare", "always", "never seen", "only 0"}) {
    BOOST_TEST(!contains(sound, alarm));
  }
}

BOOST_AUTO_TEST_CASE(the_suggested_replay_is_the_run_with_the_worst_drought) {
  write("game.json", pool_design(20, R"("variants": {"long": {"levels": 200}})"));
  const std::string line =
      "perksim run game.json --runs 100 --seed 9 --variant long --set offer_size=2 "
      "--scenario without:synergy --policy greedy";
  const auto worst =
      ParsedJson(shell(line + " --format json").out)["scenarios"][0]["metrics"]["rare_streak.max"];
  const std::string replay = shell(line + " | grep 'perksim replay' | tail -n 1").out;
  BOOST_TEST(contains(shell(replay).out,
                      fmt::format("longest drought was {} choices", worst["value"].number())));
}

BOOST_AUTO_TEST_CASE(builds_show_when_they_are_done_and_what_is_missing) {
  const std::string table =
      table_of(R"({"levels": 3, "builds": {"tall": ["a", "b:2"], "far": ["a", "c"]},
      "skills": [{"id": "a"}, {"id": "b", "max_rank": 2, "requires": "a"}, {"id": "c", "cost": 9}]})");
  check_says(table, {"tall random 100% level 3 level 3 nothing",
                     "far random 0% never never c (every failure)", "no upgrades"});
  BOOST_TEST(!contains(table, "plain"));
}

BOOST_AUTO_TEST_CASE(what_a_player_gains_by_aiming_is_spelled_out) {
  // The one point buys "a" in half of the random player's runs.
  const std::string table =
      table_of(R"({"levels": 1, "builds": {"x": ["a"]}, "skills": [{"id": "a"}, {"id": "b"}]})",
               "--runs 1e5 --scenario designed --policy random,build:x");
  check_says(table, {"build:x 100% level 1 level 1 nothing",
                     R"(aims for "x" gets there in 100% of runs, and the random player in 50%.)"});
}

BOOST_AUTO_TEST_CASE(a_long_list_is_cut_to_its_ends_unless_all_is_asked_for) {
  check_says(table_of(pool_design(200, ""), "--runs 20"), {"192 more see --all"});
  const std::string whole = table_of(pool_design(200, ""), "--runs 20 --all");
  for (int i = 0; i < 200; ++i) BOOST_TEST(contains(whole, fmt::format(" u{} ", i)));
}

BOOST_AUTO_TEST_CASE(many_scenarios_become_rows) {
  const std::string demo = contents_of("data/demo.json");
  check_says(table_of(demo, "--runs 5 --scenario matrix"),
             {"1 - 3 - 5 0% 0%", "Tricks: 1 pick-three"});
  check_says(table_of(demo, "--runs 5 --scenario without:each --policy random,greedy"),
             {"without:synergy, greedy 0% 0%"});
}

BOOST_AUTO_TEST_CASE(names_stay_text) {
  const std::string table = table_of(R"({"name": "<b>\u001b[2J", "offer_size": 1,
      "upgrades": [{"id": "|火\n!", "weight": 0.01}, {"id": "b"}], "builds": {"`touch x`": ["|火\n!"]}})");
  check_says(table, {"<b>\\u001b[2J: ", "|火\\n!", "`touch x` "});
  BOOST_TEST(files().size() == 1U);
  check_says(shell("perksim run *.json --runs 5 --format markdown").out,
             {"## \\<b\\>", "| \\|火\\\\n! |"});
}

BOOST_AUTO_TEST_CASE(an_error_that_the_run_goes_on_after_is_counted) {
  write("game.json", R"({"upgrades": [{"id": "a"}, {"id": "cut", "weight": 0},
    {"id": "orphan", "requires": "cut"}]})");
  const Ran ran = run({"run", "game.json", "--runs", "10"});
  BOOST_TEST(contains(ran.out, "Lint: 1 error\n"), ran.out);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
