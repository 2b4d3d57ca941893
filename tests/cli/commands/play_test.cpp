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

/// With rolls of 0: a and b, rerolled to lens and c; no choice; then maul, and a choice dropped.
constexpr std::string_view whole_rewards = R"({
  "format": 2, "offer_size": 2, "starting_rerolls": 0, "start": ["club"], "slots": {"arm": 1, "patron": 1},
  "sources": [{"id": "fair", "levels": [1], "picks": 2, "free_rerolls": 1, "once": true},
              {"id": "rest", "levels": [2], "choices": 0},
              {"id": "witch", "levels": [3], "slot": "patron", "choices": 2, "hand": ["#forged"]}],
  "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "club", "slot": "arm", "max_rank": 1},
               {"id": "maul", "slot": "arm", "max_rank": 1, "replaces": ["club"], "tags": ["forged"], "sources": ["witch"]},
               {"id": "lens", "changes": {"offer_size": "+1", "rerolls": "+2"}}, {"id": "c"}]})";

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

BOOST_AUTO_TEST_CASE(a_level_rolls_its_source_then_its_choices_then_each_extra_source) {
  const std::string design =
      R"({"offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}], "sources": [
      {"id": "urn", "extra": true, "chance": 0.5, "choices": {"10": 1, "20": 1}},
      {"id": "inn", "weight": 1}, {"id": "fair", "weight": 1, "choices": {"3": 1, "2": 3}},
      {"id": "shut", "extra": true, "chance": 0.5, "requires": "a"},
      {"id": "never", "extra": true, "chance": 0}, {"id": "late", "extra": true, "chance": 0.5, "from": 2},
      {"id": "sure", "extra": true, "choices": 4}, {"id": "well", "extra": true, "chance": 0.25}]})";
  const auto after_level = [&](std::string_view rolls) {
    const auto state = last_state(design, rolls, "level");
    return state["source"].text() + " " + state["owed"].dump() + " " + state["hand"].dump();
  };
  // The fair and 3 choices, the urn and 10, the sure 4, the well, and the card.
  BOOST_TEST(after_level("0.5\n0.75\n0.49\n0.49\n0.24\n0.5\n") == R"(fair 18 ["b"])");
  BOOST_TEST(after_level("0.5\n0.74\n0.49\n0.5\n0.25\n0.49\n0.9\n") == R"(fair 26 ["a"])");
  // The inn has no choices to roll, nor has an urn that does not occur.
  BOOST_TEST(after_level("0.49\n0.5\n0.1\n0.9\n") == R"(inn 6 ["b"])");
}

BOOST_AUTO_TEST_CASE(a_chance_that_changes_raise_to_1_takes_no_number) {
  const std::string design = R"({"format": 2, "offer_size": 1, "start": ["a"],
      "sources": [{"id": "urn", "extra": true, "chance": 0.5}],
      "upgrades": [{"id": "a", "changes": {"sources.urn.chance": "+0.5"}}, {"id": "b"}]})";
  const auto state = last_state(design, "0.9\n0\n", "level");
  BOOST_TEST(state["owed"].dump() + state["hand"].dump() == R"(2["b"])");
}

BOOST_AUTO_TEST_CASE(a_place_with_odds_takes_a_number_if_any_of_its_filters_has_a_candidate) {
  const std::string design = R"({"offer_size": 4, "owned_chance": 0.5,
      "hand": [{"#bow": 1, "#axe": 3}, {"owned": 1}, {"#axe": 1, "#bow": 1}, ["owned", "any"]],
      "upgrades": [{"id": "axe-1", "tags": ["axe"]}, {"id": "axe-2", "tags": ["axe"]},
                   {"id": "bow", "tags": ["bow"]}, {"id": "cap"}]})";
  // A bow; nothing is owned; an axe, since no bow is left; one of the other two cards.
  BOOST_TEST(last_state(design, "0.24\n0\n0\n0.5\n0.49\n0.9\n", "level")["hand"].dump() ==
             R"(["bow","axe-2","axe-1"])");
  BOOST_TEST(last_state(design, "0.25\n0.49\n0.5\n0\n0.5\n", "level")["hand"].dump() ==
             R"(["axe-1","bow","cap"])");
}

BOOST_AUTO_TEST_CASE(a_card_that_a_guarantee_raises_takes_a_number_for_its_rarity) {
  const std::string design = R"({"offer_size": 1, "rarities": {"tin": 80, "gold": 10, "opal": 10},
      "pity": {"step": 0, "guarantee": {"gold": 2, "opal": 9}}, "owned_chance": 0.5,
      "upgrades": [{"id": "t", "rarity": "tin"}, {"id": "g1", "rarity": "gold"},
                   {"id": "g2", "rarity": "gold"}, {"id": "o", "rarity": "opal"}]})";
  const auto second_choice = [&](const std::string& rolls, const std::string& then = "") {
    return last_state(design, "0.9\n0\n0\n" + rolls, "level\npick t\nlevel\n" + then);
  };
  BOOST_TEST(second_choice("0\n0.5\n")["hand"].dump() == R"(["g2"])");
  BOOST_TEST(second_choice("0.89\n0.49\n")["hand"].dump() == R"(["g1"])");
  BOOST_TEST(second_choice("0.9\n0\n")["hand"].dump() == R"(["o"])");
  BOOST_TEST(second_choice("")["guarantees"].dump() == R"({"gold":1,"opal":1})");
  BOOST_TEST(second_choice("", "skip")["guarantees"].dump() == R"({"gold":0,"opal":2})");
  BOOST_TEST(contains(play(design, "", "level\nskip\nlevel", "").out, "1/2 to gold, 1/9 to opal"));
}

BOOST_AUTO_TEST_CASE(the_state_has_a_key_for_each_optional_rule_that_the_design_uses) {
  const auto lines = lines_of(
      play(whole_rewards, "", "level\nreroll\npick lens\nreroll\nskip\nlevel\nlevel\npick maul")
          .out);
  BOOST_TEST_REQUIRE(lines.size() == 8U);
  const auto optional_keys = [&](std::size_t line) {
    return lines[line].substr(lines[line].find(R"("picks_left")"));
  };
  BOOST_TEST(
      optional_keys(0) ==
      R"("picks_left": 2, "free_rerolls": 1, "out_of_pool": [], "places": [], "replaced": []})");
  BOOST_TEST(ParsedJson(lines[1])["free_rerolls"].number() == 0);
  BOOST_TEST(ParsedJson(lines[1])["rerolls"].number() == 0);
  BOOST_TEST(ParsedJson(lines[2])["rerolls"].number() == 2);
  BOOST_TEST(ParsedJson(lines[2])["picks_left"].number() == 1);
  BOOST_TEST(ParsedJson(lines[3])["reason"].text() == "already-picked");
  BOOST_TEST(optional_keys(7) ==
             R"("picks_left": 0, "free_rerolls": 0, "out_of_pool": ["a", "b", "c"], )"
             R"("places": ["witch"], "replaced": ["club"]})");
}

BOOST_AUTO_TEST_CASE(what_an_action_did_besides_the_obvious_is_told) {
  const std::string told = unwrapped(
      play(whole_rewards, "", "level\nreroll\npick lens\nskip\nlevel\nlevel\npick maul\nstate", "")
          .out);
  for (const char* phrase :
       {"Level 1 of 30, fair 2 picks left, 1 free reroll, 0 rerolls",
        "lens is now rank 1. It changes offer_size +1. It pays 2 rerolls.",
        "fair 1 pick left, 2 rerolls", "Skipped. a, b and c will not come again.",
        "This level gives no choice. > level", "Level 3 of 30, witch 2 choices owed",
        "maul is now rank 1. It replaces club. witch takes a place in patron, which is now full.",
        "now full. 1 owed choice had nothing to offer, and is dropped.",
        "club:1 (replaced), maul:1"}) {
    BOOST_TEST(contains(told, phrase), phrase << " is not in: " << told);
  }
}

BOOST_AUTO_TEST_CASE(a_level_whose_own_choice_is_dropped_says_so_before_an_extra_one) {
  const std::string design = R"({"sources": [{"id": "urn", "extra": true}],
      "upgrades": [{"id": "a", "sources": ["urn"]}]})";
  BOOST_TEST(contains(unwrapped(play(design, "", "level", "").out),
                      "own choice had nothing to offer, and is dropped. Level 1 of 30, urn"));
}

BOOST_AUTO_TEST_CASE(what_a_skill_paid_must_be_unspent_to_give_it_back) {
  const std::string design = R"({"format": 2, "points_per_level": 0, "starting_rerolls": 0,
      "offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}],
      "skills": [{"id": "pact", "cost": -2}, {"id": "dice", "cost": 2, "changes": {"rerolls": "+1"}}]})";
  const std::string told = unwrapped(play(design, "", "state\nbuy pact\nrefund pact", "").out);
  BOOST_TEST(
      contains(told,
               "pact open rank 0 of 1 pays 2 points dice open rank 0 of 1 2 points pays 1 reroll"),
      told);
  BOOST_TEST(contains(told, "pact is now rank 1. It pays 2 points."));
  BOOST_TEST(contains(told, "The refund takes back 2 points."));
  BOOST_TEST(last_state(design, "", "buy pact\nbuy dice\nreset")["ok"].dump() == "true");
  BOOST_TEST(last_state(design, "", "buy pact\nbuy dice\nlevel\nreroll\nreset")["reason"].text() ==
             "spent");
}

BOOST_AUTO_TEST_CASE(a_replaced_card_names_what_replaced_it) {
  const std::string design = R"({"format": 2, "start": ["club", "maul"],
      "upgrades": [{"id": "club"}, {"id": "maul", "replaces": ["club"]}]})";
  BOOST_TEST(contains(play(design, "", "level", "--scenario plain").out, "dead: replaced by maul"));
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
