#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Has dead cards, rerolls and banishes.
const std::string eventful_demo =
    " :demo --seed 5 --policy synergy --scenario without:no-dead-picks --format json";

/// Its recipes leave nothing to luck.
constexpr std::string_view scripted_rewards = R"({"format": 2, "levels": 3, "slots": {"patron": 1},
  "starting_rerolls": 0, "starting_banishes": 0, "sources": [
    {"id": "fair", "levels": [1], "picks": 2, "once": true, "hand": ["#arm", "#glass", "#plant"]},
    {"id": "urn", "levels": [1], "extra": true, "hand": ["#plant"]},
    {"id": "rest", "levels": [2], "choices": 0},
    {"id": "smith", "levels": [3], "slot": "patron", "hand": ["#forged"]}],
  "upgrades": [{"id": "club", "tags": ["arm"], "value": 2}, {"id": "moss", "tags": ["plant"]},
    {"id": "lens", "tags": ["glass"], "value": 3, "changes": {"offer_size": "*2", "banishes": "+1"}},
    {"id": "maul", "tags": ["forged"], "value": 9, "replaces": ["club"]}],
  "skills": [{"id": "pact", "cost": -2}]})";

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

BOOST_AUTO_TEST_CASE(each_choice_of_a_level_is_a_row_and_what_it_did_is_listed) {
  write("game.json", scripted_rewards);
  BOOST_TEST(run({"replay", "game.json", "--run", "1", "--policy", "greedy"}).out ==
             "game: run 1 of seed 1 (designed, greedy player)\n"
             "  level  source  hand              the player              buys\n"
             "      1  fair    club, lens, moss  takes lens, takes club  pact\n"
             "         urn     nothing to offer\n"
             "      2          no choice\n"
             "      3  smith   maul              takes maul\n\n"
             "  :2 is the rank reached\n\n"
             "Along the way\n"
             "  level  effect\n"
             "      1  pact pays 2 points\n"
             "      1  lens changes offer_size *2; pays 1 banish\n"
             "      3  smith takes a place in patron\n"
             "      3  maul replaces club\n\n"
             "At the end\n"
             "  Owns club (replaced), lens, maul, pact.\n\n"
             "  Shown once and not taken, so out of the pool: moss.\n");
}

BOOST_AUTO_TEST_CASE(events_carry_the_keys_of_the_rules_that_apply) {
  write("game.json", scripted_rewards);
  const ParsedJson replay(
      shell("perksim replay game.json --run 1 --policy greedy --format json").out);
  std::string found;
  for (const auto& event : replay["events"].items()) {
    for (const char* key :
         {"choices", "picks", "replaces", "changes", "pays", "takes_place", "left_pool"}) {
      if (event.has(key)) found += fmt::format("{}={} ", key, event[key].dump());
    }
  }
  BOOST_TEST(found == R"(choices=2 pays={"points":2} picks=2 changes={"offer_size":"*2"} )"
                      R"(pays={"banishes":1} left_pool=["moss"] choices=0 choices=1 )"
                      R"(replaces=["club"] takes_place="patron" )");
}

BOOST_AUTO_TEST_CASE(a_choice_s_free_rerolls_come_before_the_player_s_own) {
  write("game.json",
        R"({"offer_size": 1, "free_rerolls": 1, "starting_rerolls": 99, "starting_banishes": 0,
      "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "best", "value": 9}]})");
  const ParsedJson replay(
      shell("perksim replay game.json --run 1 --policy greedy --format json").out);
  std::string before;
  std::map<bool, int> rerolls;
  for (const auto& event : replay["events"].items()) {
    if (event["event"].text() == "reroll") {
      BOOST_TEST(event.has("free") == (before == "offer"));
      ++rerolls[event.has("free")];
    }
    before = event["event"].text();
  }
  BOOST_TEST(rerolls.size() == 2U);
}

BOOST_AUTO_TEST_CASE(each_guarantee_shows_its_count) {
  write("game.json",
        R"({"levels": 3, "offer_size": 1, "rarities": {"tin": 1e9, "gold": 1, "opal": 1},
      "pity": {"step": 0, "guarantee": {"gold": 2, "opal": 3}}, "upgrades": [{"id": "t", "rarity": "tin"},
      {"id": "g", "rarity": "gold"}, {"id": "o", "rarity": "opal"}]})");
  const ParsedJson replay(shell("perksim replay game.json --run 1 --format json").out);
  std::string counts;
  for (const auto& event : replay["events"].items()) {
    if (event.has("guarantees")) counts += event["guarantees"].dump();
  }
  BOOST_TEST(counts == R"({"gold":1,"opal":1}{"gold":0,"opal":2}{"gold":0,"opal":0})");
  BOOST_TEST(contains(shell("perksim replay game.json --run 1").out, "0/2  takes g"));
}

BOOST_AUTO_TEST_CASE(a_log_of_many_runs_adds_up_to_the_reports_counts) {
  const std::string options = " :demo --seed 5 --policy synergy";
  BOOST_TEST(shell("perksim replay --run 1..200 --output runs.ndjson" + options).exit_code == 0);
  std::map<std::string, double> counted;
  for (const std::string& line : lines_of(read("runs.ndjson"))) {
    const ParsedJson row(line);
    for (const char* key : {"hand", "pick", "banish"}) counted[key] += row.has(key) ? 1 : 0;
    if (row.has("action")) ++counted[row["action"].text()];
    counted["last run"] = row["run"].number();
  }
  const auto counts =
      ParsedJson(shell("perksim run --runs 200 --scenario designed --format json" + options)
                     .out)["scenarios"][0]["counts"];
  BOOST_TEST(counted["last run"] == 200);
  BOOST_TEST(counted["reroll"] * counted["banish"] > 0);
  BOOST_TEST(counted["pick"] == counts["picks"].number());
  BOOST_TEST(counted["reroll"] == counts["rerolls"].number());
  BOOST_TEST(counted["banish"] == counts["banishes"].number());
  BOOST_TEST(counted["hand"] == counts["offers"].number() + counted["reroll"] + counted["banish"]);

  const std::string one_run = shell("perksim replay --run 200 --format jsonl" + options).out;
  BOOST_TEST(one_run.starts_with(R"({"run": 200, "level": 1, )"));
  BOOST_TEST(read("runs.ndjson").ends_with(one_run));
}

BOOST_AUTO_TEST_CASE(a_log_has_each_hand_with_what_was_done) {
  write("game.json", scripted_rewards);
  BOOST_TEST(shell("perksim replay game.json --run 1..1 --policy greedy --format jsonl").out ==
             R"({"run": 1, "level": 1, "buy": "pact"}
{"run": 1, "level": 1, "source": "fair", "hand": ["club", "lens", "moss"], "pick": ["lens", "club"]}
{"run": 1, "level": 3, "source": "smith", "hand": ["maul"], "pick": "maul"}
)");
  write("rolled.json",
        R"({"format": 2, "levels": 1, "rarities": {"tin": 1, "gold": 1e-9}, "offer_size": 2,
      "upgrades": [{"id": "a", "rarity": ["tin", "gold"], "value": 5}, {"id": "coin", "fallback": true}],
      "variants": {"late": {"upgrades.a.min_level": 1}}})");
  BOOST_TEST(
      shell("perksim replay rolled.json --run 3 --policy greedy --variant late --format jsonl")
          .out ==
      R"({"run": 3, "level": 1, "hand": ["a", "coin"], "rarities": ["tin", null], "pick": "a", "variant": "late"})"
      "\n");
}

BOOST_AUTO_TEST_CASE(a_run_with_no_hand_still_has_a_row) {
  write(
      "game.json",
      R"({"format": 2, "levels": 2, "sources": [{"id": "rest", "levels": [1, 2], "choices": 0}], "upgrades": [{"id": "a"}]})");
  BOOST_TEST(shell("perksim replay game.json --run 1..2 --format jsonl").out ==
             "{\"run\": 1, \"level\": 2}\n{\"run\": 2, \"level\": 2}\n");
}

BOOST_AUTO_TEST_CASE(a_log_is_streamed_and_ends_quietly_with_its_pipe) {
  const Ran ran = shell("perksim replay :demo --run 1..1e12 --format jsonl | head -n 1");
  BOOST_TEST(ran.out.starts_with(R"({"run": 1, "level": 1, )"));
  BOOST_TEST(ran.err == "");
}

BOOST_AUTO_TEST_CASE(a_range_must_ascend_and_be_a_log) {
  for (const char* range : {"0..5", "5..4", "1..", "..5", "1..2..3", "1..1e13"}) {
    const Ran ran = run({"replay", ":demo", "--run", range, "--format", "jsonl"});
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, "such as 1..1000"), range);
  }
  BOOST_TEST(contains(run({"replay", ":demo", "--run", "1..2"}).err, "use --format jsonl"));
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
