#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

constexpr std::string_view small_game = R"({
  "rarities": {"common": 80, "rare": 20}, "pity": {"step": 10}, "offer_size": 2, "starting_rerolls": 0,
  "upgrades": [{"id": "oil", "name": "Lamp Oil", "tags": ["fire"], "max_rank": 1, "description": "Burn +5%"},
               {"id": "torch", "tags": ["fire"]}, {"id": "iron boots"},
               {"id": "sun", "rarity": "rare", "combo": true, "requires": "#fire"}],
  "skills": [{"id": "grit"}, {"id": "nerve", "requires": "grit"}]})";

struct PlayScript : Scratch {
  Ran play(std::string_view design, std::string_view rolls, std::string_view actions,
           const std::string& options = "--format json") const {
    write("game.json", design);
    write("rolls.txt", rolls);
    return shell("perksim play game.json --rolls rolls.txt " + options, actions);
  }

  ParsedJson last_state(std::string_view design, std::string_view rolls, std::string_view actions,
                        const std::string& options = "") const {
    return ParsedJson(
        lines_of(play(design, rolls, actions, "--format json " + options).out).back());
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(playing, PlayScript)

BOOST_AUTO_TEST_CASE(each_action_is_answered_by_one_line_of_json) {
  const Ran ran = play(small_game, "0\n0.9\n0\n0\n",
                       "# a comment\r\n\r\nlevel\r\nbuy grit\nreroll\npick iron boots");
  BOOST_TEST(ran.exit_code == 0);
  const auto lines = lines_of(ran.out);
  BOOST_TEST_REQUIRE(lines.size() == 4U);
  BOOST_TEST(
      lines[2] ==
      R"({"ok": false, "reason": "no-rerolls", "state": "choosing", "level": 1, "owed": 1, )"
      R"("hand": ["iron boots", "oil"], "rerolls": 0, "banishes": 2, "misses": 2, "points": 0, )"
      R"("ranks": {"grit": 1}, "skills": {"grit": "owned", "nerve": "open"}, )"
      R"("message": "no rerolls are left"})");
  BOOST_TEST(ParsedJson(lines[3])["ranks"].dump() == R"({"grit":1,"iron boots":1})");
}

BOOST_AUTO_TEST_CASE(a_line_that_makes_no_sense_changes_nothing_and_says_why) {
  const auto lines =
      lines_of(play(small_game, "",
                    "level\nlevle\npick\nskip it\npick tourch\npick 3\npick grit\nbuy oil\nbuy 1")
                   .out);
  std::vector<std::string> reasons;
  for (const auto& line : std::span(lines).subspan(1)) {
    reasons.push_back(ParsedJson(line)["reason"].text());
    BOOST_TEST(ParsedJson(line)["hand"].dump() == R"(["oil","torch"])");
  }
  BOOST_TEST(join(reasons, " ") ==
             "unknown-action bad-action bad-action unknown-id not-in-hand not-in-hand not-a-skill "
             "unknown-id");
  BOOST_TEST(ParsedJson(lines[4])["message"].text() ==
             R"(there is no "tourch"; did you mean "torch"?)");
}

BOOST_AUTO_TEST_CASE(a_number_is_a_position_in_the_hand_unless_it_is_an_id) {
  BOOST_TEST(last_state(small_game, "", "level\npick 2")["ranks"].dump() == R"({"torch":1})");
  const std::string numbered = R"({"upgrades": [{"id": 2}, {"id": 1}]})";
  BOOST_TEST(last_state(numbered, "", "level\npick 2")["ranks"].dump() == R"({"2":1})");
  BOOST_TEST(last_state(numbered, "", "level\npick #2")["ranks"].dump() == R"({"1":1})");
}

BOOST_AUTO_TEST_CASE(an_unreadable_roll_is_0_and_others_are_kept_in_range) {
  const std::string design = R"({"upgrades": [{"id": "a"}, {"id": "b"}], "offer_size": 7})";
  const Ran ran =
      play(design, "1e999\nhalf\n\n-3\nnan\n 0.5\r\n", "level", "--format json --scenario plain");
  BOOST_TEST(ParsedJson(ran.out)["hand"].dump() == R"(["b","a","a","a","a","b","a"])");
  BOOST_TEST(ran.err ==
             "note: rolls.txt has 3 lines with no number, read as 0; the first is line 2\n");
}

BOOST_AUTO_TEST_CASE(a_random_source_takes_its_number_at_the_level_up_if_there_is_a_choice) {
  const std::string design = R"({"offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}],
      "sources": [{"id": "shop", "weight": 1}, {"id": "shrine", "weight": 1, "from": 2}]})";
  BOOST_TEST(last_state(design, "0.9\n", "level")["hand"].dump() == R"(["b"])");
  // The reroll comes between the second level and its hand.
  const auto state = last_state(design, "0\n0.9\n0\n0.9\n", "level\nlevel\nreroll\npick 1\nopen");
  BOOST_TEST(state["source"].text() == "shrine");
  BOOST_TEST(state["hand"].dump() == R"(["b"])");
}

BOOST_AUTO_TEST_CASE(owned_chance_takes_a_number_before_each_card_that_is_not_forced) {
  const std::string design = R"({"offer_size": 2, "owned_chance": 0.5, "start": ["c"],
      "rarities": {"common": 1, "rare": 1}, "pity": {"guarantee": 1},
      "upgrades": [{"id": "a"}, {"id": "c"}, {"id": "r", "rarity": "rare"}, {"id": "s", "rarity": "rare"}]})";
  BOOST_TEST(last_state(design, "0.9\n0.4\n0\n0\n", "level")["hand"].dump() == R"(["s","c"])");
  BOOST_TEST(last_state(design, "0.9\n0.6\n0\n0\n", "level")["hand"].dump() == R"(["s","a"])");
}

BOOST_AUTO_TEST_CASE(without_rarity_weights_a_rolled_rarity_takes_a_number_after_its_card) {
  const std::string design = R"({"offer_size": 2, "rarities": {"common": 1, "rare": 1},
      "upgrades": [{"id": "a"}, {"id": "b", "rarity": "any"}]})";
  const auto state = last_state(design, "0\n0.9\n0.9\n", "level", "--scenario plain");
  BOOST_TEST(state["hand"].dump() + state["rarities"].dump() == R"(["a","b"]["common","rare"])");
}

BOOST_AUTO_TEST_CASE(cards_show_name_rarity_rank_description_and_marks) {
  const Ran ran = play(small_game, "0\n0\n0\n0\n0\n0\n0.99\n0\n", "level\npick oil\nlevel",
                       "--scenario without:no-dead-picks");
  BOOST_TEST(ran.out.substr(ran.out.find("> pick")) ==
             "> pick oil\noil is now rank 1.\n\n> level\n"
             "Level 2 of 30   0 rerolls, 2 banishes, 2 points, 0 misses\n"
             "  1  Lamp Oil (oil)  common  rank 1 → 1 of 1  Burn +5%  dead: maxed\n"
             "  2  sun             rare    rank 0 → 1                 combo\n\n");
}

BOOST_AUTO_TEST_CASE(at_a_keyboard_enter_levels_and_a_number_picks) {
  write("game.json", small_game);
  const Ran ran =
      shell("SHELL=/bin/sh script -qec 'perksim play game.json' /dev/null", "\n1\nquit\n");
  BOOST_TEST(contains(ran.out, "Level 1 of 30"));
  BOOST_TEST(contains(ran.out, " is now rank 1."));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
