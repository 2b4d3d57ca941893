#include <array>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

constexpr const char* three_upgrades = R"("upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}])";

/// A log of people who nearly always take "a".
struct FansOfA : Scratch {
  FansOfA() {
    write("game.json", fmt::format("{{{}}}", three_upgrades));
    constexpr std::array hands{R"(["a", "b", "c"])", R"(["b", "c", "a"])", R"(["c", "a", "b"])"};
    std::string rows;
    for (std::size_t row = 0; row < 60; ++row) {
      rows += fmt::format(R"({{"run": {}, "hand": {}, "pick": "{}"}})", row / 3, hands.at(row % 3),
                          row % 10 == 0 ? "b" : "a");
      rows += '\n';
    }
    write("log.jsonl", rows);
  }

  Ran learn(const std::string& rest) const {
    return shell("perksim audit game.json --log log.jsonl --learn " + rest);
  }

  /// Runs the commands that an audit ends with, and returns the last one's metrics.
  ParsedJson paste(const Ran& audit) const {
    std::vector<std::string> commands;
    for (const std::string& line : lines_of(audit.out)) {
      if (trim(line).starts_with("perksim ")) commands.push_back(line);
    }
    BOOST_TEST_REQUIRE(!commands.empty(), audit.out << audit.err);
    const Ran ran = shell(join(commands, " && ") + " --runs 50 --scenario designed --format json");
    BOOST_TEST_REQUIRE(ran.exit_code == 0, commands.back() << "\n" << ran.err);
    return ParsedJson(ran.out)["scenarios"][0]["metrics"];
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(audit_learn, FansOfA)

BOOST_AUTO_TEST_CASE(the_suggested_command_plays_as_the_people_did_beside_any_design) {
  write("old.json", fmt::format(R"({{"format": 1, {}}})", three_upgrades));
  write("new.json",
        fmt::format(R"({{"format": 2, "players": {{"x": {{"b": 2}}}}, {}}})", three_upgrades));
  write("cards.csv", "id,rarity\na,common\nb,common\nc,common\n");
  write("own.csv", "title,set\na,base\nb,base\nc,base\nd,extra\n");
  write("nested.json", R"({"data": {"cards": [{"id": "a"}, {"id": "b"}, {"id": "c"}]}})");
  write("folder/cards.csv", read("cards.csv"));
  for (const std::string design : {"game.json", "old.json", "new.json", "cards.csv", "folder",
                                   "nested.json --at data.cards --as upgrades",
                                   "own.csv --as upgrades --field id=title --where set=base"}) {
    BOOST_TEST_INFO_SCOPE(design);
    const Ran ran =
        shell("perksim audit " + design + " --log log.jsonl --learn \"it's us\" --output us.json");
    const double rate = paste(ran)["upgrade.a.pick_rate"]["value"].number();
    BOOST_TEST((rate > 0.8 && rate < 0.95), rate);
  }
}

BOOST_AUTO_TEST_CASE(the_demo_is_saved_first_under_a_name_that_is_free) {
  write("demo.json", "mine");
  const Ran ran = shell(
      "perksim replay :demo --run 1..10 --format jsonl |"
      "perksim audit :demo --log - --learn us --output us.json");
  BOOST_TEST(paste(ran).has("rare_offer_rate"));
  BOOST_TEST(read("demo.json") == "mine");
}

BOOST_AUTO_TEST_CASE(the_audit_goes_to_standard_output_and_says_how_well_the_player_predicts) {
  const Ran ran = learn("us --output us.json");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(contains(unwrapped(ran.out), "is right 90% of the time, against 33% by chance"),
             ran.out);
  BOOST_TEST(join(ParsedJson(read("us.json")).keys(), " ") == "players");
  const ParsedJson learning =
      ParsedJson(learn("us --output us.json --format json").out)["learning"];
  BOOST_TEST(learning["picks"].number() == 60);
  BOOST_TEST(learning["prediction"]["favourite_taken"].number() == 0.9);
}

BOOST_AUTO_TEST_CASE(other_players_in_the_file_are_kept_and_nothing_else_is_overwritten) {
  write("us.json", R"({"players": {"old": {"c": 7}, "us": {"c": 9}}})");
  const std::string said = unwrapped(learn("us --output us.json").out);
  BOOST_TEST(contains(said, R"(in place of the earlier one. The file still holds "old".)"), said);
  const ParsedJson players = ParsedJson(read("us.json"))["players"];
  BOOST_TEST(players["old"].dump() == R"({"c":7})");
  BOOST_TEST(players["us"]["a"].number() > players["us"]["c"].number());
  for (const char* other : {"notes", "[]", R"({"players": {}, "levels": 3})", R"({"players": 4})",
                            "// from May\n{\"players\": {}}"}) {
    write("other.json", other);
    const Ran ran = learn("us --output other.json");
    BOOST_TEST(ran.exit_code == 2, other);
    BOOST_TEST(contains(ran.err, "would be lost"), ran.err);
    BOOST_TEST(read("other.json") == other);
  }
}

BOOST_AUTO_TEST_CASE(a_name_or_a_file_that_could_not_be_played_is_refused) {
  const std::vector<std::string> before = files();
  for (const std::string name : {"a,b", "each", "' x'", "_x"}) {
    BOOST_TEST(contains(learn(name + " --output us.json").err, "a player cannot be called"), name);
  }
  BOOST_TEST(contains(learn("us --output us.json --set players.us=a:2").err, "--learn us-2"));
  for (const std::string output : {"", "--output -", "--output us.html", "--output us.toml"}) {
    const Ran ran = learn("us " + output);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, "--output players.json"), output);
  }
  BOOST_TEST(files() == before);
}

BOOST_AUTO_TEST_CASE(it_writes_despite_findings_but_not_without_picks_or_for_another_game) {
  const auto learn_from = [&](const std::string& row, std::size_t times) {
    std::string rows;
    for (std::size_t run = 0; run < times; ++run)
      rows += fmt::format("{{\"run\": {}, {}}}\n", run, row);
    write("log.jsonl", rows);
    return learn("us --output us.json");
  };
  const Ran no_picks = learn_from(R"("hand": ["a", "b", "c"])", 3);
  BOOST_TEST(no_picks.exit_code == 2);
  BOOST_TEST(contains(no_picks.err, "no picks to learn from"));
  BOOST_TEST(learn_from(R"("hand": ["x", "y", "z", "w"], "pick": "x")", 30).exit_code == 1);
  BOOST_TEST(join(files(), " ") == "game.json log.jsonl");
  BOOST_TEST(learn_from(R"("hand": ["a", "b"], "pick": "a")", 3).exit_code == 1);
  BOOST_TEST(ParsedJson(read("us.json"))["players"].has("us"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
