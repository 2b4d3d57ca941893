#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "sim/read/describe.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/program.hpp"

// The rule `players`, and a game's own key of that name.

namespace perksim {
namespace {

constexpr std::string_view cards_to_like = R"("upgrades": [{"id": "ember", "tags": ["Fire", "hot"]},
  {"id": "ice.2", "provides": "cold"}, {"id": "speed"}, {"id": "_spare"}])";

std::string design_with_players(const std::string& players,
                                const std::string& rules = R"("levels": 3,)") {
  return "{" + rules + R"("players": )" + players + ", " + std::string(cards_to_like) + "}";
}

std::string faults_of_players(const std::string& players,
                              const std::string& rules = R"("levels": 3,)") {
  return listing_of(resolution_of(design_with_players(players, rules)).findings);
}

std::string players_of(const Design& design) {
  const JsonValue rules = describe_rules(design);
  return rules.find("players") != nullptr ? to_json(*rules.find("players")) : "none";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(players_key)

BOOST_AUTO_TEST_CASE(the_order_and_the_spelling_of_a_players_keys_do_not_matter) {
  const Design design = design_from(design_with_players(
      R"({"p": {"Skip": 0.5, "_spare": 2, "_why": "a note", "ember": 1, "#FIRE": 6}, "q": {}})"));
  BOOST_TEST(players_of(design) ==
             R"({"p": {"#Fire": 6, "ember": 1, "_spare": 2, "skip": 0.5}, "q": {}})");
  BOOST_TEST(design_digest(design_from(to_json(design_file(design)))) == design_digest(design));
}

BOOST_AUTO_TEST_CASE(each_mistake_has_its_place_and_its_cure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"p": {"embr": 2}})",
       R"(1:32 error[unknown-reference] the player "p" has a number for "embr")"},
      {R"({"p": {"embr": 2}})", R"(did you mean "ember"?)"},
      {R"({"p": {"nope": 2}})", R"(("nope" is no upgrade or skill), so it was not read)"},
      {R"({"p": {"nope": 2, "#fire": 2}})", "which is no upgrade or skill"},
      {R"({"p": {"#fier": 2}})", R"(did you mean "#Fire"?)"},
      {R"({"p": {"fire": 2, "skip": 1}})", R"(did you mean the tag "#fire"?)"},
      {R"({"p": {"#ember": 2}})", R"(did you mean "ember"?)"},
      {R"({"p": {"cold": 2, "skip": 1}})", "a name that entries provide"},
      {R"({"p": {"ember": -1}})", R"(the appeal of "ember" to the player "p" cannot be -1)"},
      {R"({"p": {"ember": "inf"}})", "write a number from 0 to"},
      {R"({"p": {"ember": 1e101}})", "write a number from 0 to"},
      {R"({"p": {"#hot": [1]}})", "cannot be a list"},
      {R"({"p": {"#hot": 1e60, "#fire": 1e60}})", R"(tags of "ember" multiply to more than)"},
      {R"({"p": {"#hot": 1e-60, "#fire": 1e-60}})", R"(tags of "ember" multiply to less than)"},
      {R"({"p": {"#fire": 1, "#Fire": 2}})", "error[duplicate-key]"},
      {R"({"#fire": 6})", "name the player first"},
      {R"({"": {"#fire": 6}})", "a player has no name"},
      {R"({"a,b": {"#fire": 6}})", "with no comma"},
  };
  for (const auto& each : cases) {
    const std::string faults = faults_of_players(each.first);
    BOOST_TEST(contains(faults, each.second), each.first << " gives " << faults);
  }
  BOOST_TEST(faults_of_players(R"({"p": {"#hot": 1e60, "#fire": 1e60, "ember": 0}})") == "");
  BOOST_TEST(
      contains(faults_of_players("4", R"("format": 2,)"), "error[bad-value] players cannot be 4"));
  BOOST_TEST(
      contains(faults_of_players(R"({"p": ["ember"]})", R"("format": 2,)"), "cannot be a list"));
}

BOOST_AUTO_TEST_CASE(there_is_a_limit_to_the_players) {
  JsonValue players = JsonValue::object();
  for (std::size_t i = 0; i <= limits::players; ++i)
    players.add(std::to_string(i), JsonValue::object());
  BOOST_TEST(contains(faults_of_players(to_json(players)), "at most 1,000 players"));
}

BOOST_AUTO_TEST_CASE(skip_means_skipping_even_if_an_entry_has_that_id) {
  const Resolution read =
      resolution_of(R"({"players": {"p": {"skip": 2}}, "upgrades": [{"id": "skip"}]})");
  BOOST_TEST(read.design.players.at(0).skip == 2);
  BOOST_TEST(read.design.players.at(0).entries.empty());
  BOOST_TEST(contains(listing_of(read.findings), "warning[ambiguous-reading]"));
}

BOOST_AUTO_TEST_CASE(set_and_variants_reach_one_number_or_a_whole_player) {
  const std::string json =
      design_with_players(R"({"v1.5": {"#fire": 6, "speed": 2}})",
                          R"("variants": {"calm": {"players.v1.5.#fire": 0}},)");
  const auto after = [&](const std::vector<Override>& set) {
    return players_of(design_from(json, set));
  };
  BOOST_TEST(after({{"players.v1.5.#FIRE", "2"},
                    {"players.v1.5.speed", "null"},
                    {"players.v1.5.ice.2", "3"}}) == R"({"v1.5": {"#Fire": 2, "ice.2": 3}})");
  BOOST_TEST(after({{"players.v1.5", "null"}, {"players.new.skip", "1"}}) ==
             R"({"new": {"skip": 1}})");
  BOOST_TEST(after({{"players.v1.5", "#hot:2,ember:0"}}) == R"({"v1.5": {"#hot": 2, "ember": 0}})");
  BOOST_TEST(players_of(design_from(json, {}, "calm")) == R"({"v1.5": {"#Fire": 0, "speed": 2}})");
  BOOST_CHECK_THROW(after({{"players.v1.5.sped", "1"}}), Error);
  BOOST_CHECK_THROW(after({{"players.v1.5.speed", ""}}), Error);
  BOOST_CHECK_THROW(after({{"players.arsonist", "{}"}, {"players.arsonst.skip", "1"}}), Error);
}

BOOST_AUTO_TEST_CASE(a_games_own_players_are_not_read) {
  for (const std::string players :
       {"4", R"(["knight"])", R"({"min": 1, "max": 4})",
        R"({"knight": {"hp": 100, "mana": 5, "speed": 3}})", R"({"knight": {"hp": 100}})",
        R"({"knight": {"hp": 100, "speed": 3}})", R"({"knight": {"sprite": "k.png"}})"}) {
    BOOST_TEST_INFO_SCOPE(players);
    const Resolution in_design = resolution_of(design_with_players(players));
    BOOST_TEST(in_design.design.players.empty());
    BOOST_TEST_REQUIRE(in_design.findings.size() == 1U);
    BOOST_TEST(contains(listing_of(in_design.findings), "warning[unknown-field]"));
    BOOST_TEST(faults_of_players(players, "") == "");
  }
  BOOST_TEST(contains(faults_of_players(R"({"knight": {"hp": 9}})", R"("format": 1, "levels": 3,)"),
                      "warning[unknown-field]"));
  const Draft game = read_bytes(
      "game.json", design_with_players(R"({"knight": {"hp": 9, "speed": 3}})", R"("title": "x",)"));
  BOOST_TEST(resolve(game).findings.empty());
  BOOST_TEST(game.guesses.back() == R"(game.json: skipped the keys "title" and "players")");
  const Design squad =
      design_from(R"({"players": {"ada": {"rarity": "common"}, "bo": {"rarity": "rare"}}})");
  BOOST_TEST(entry_ids(squad) == (std::vector<std::string>{"ada", "bo"}));
}

BOOST_AUTO_TEST_CASE(players_that_name_only_ids_are_read_beside_a_games_own_keys) {
  const Draft game =
      read_bytes("game.json", design_with_players(R"({"p": {"ember": 3}})", R"("title": "x",)"));
  BOOST_TEST(players_of(resolve(game).design) == R"({"p": {"ember": 3}})");
  BOOST_TEST(game.guesses.back() == R"(game.json: skipped the key "title")");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
