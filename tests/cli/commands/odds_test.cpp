#include <sstream>

#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

constexpr std::string_view odds_design = R"({
  "name": "game", "levels": 10, "offer_size": 1, "slots": {"hand": 1},
  "rarities": {"common": 80, "rare": 20}, "pity": {"step": 10, "guarantee": 5},
  "sources": [{"id": "chest", "every": 5, "rarities": {"rare": 1}}],
  "variants": {"smith": {"start": ["axe"]}},
  "upgrades": [
    {"id": "axe", "max_rank": 2, "slot": "hand", "tags": ["iron"]},
    {"id": "bow", "slot": "hand", "weight": 2},
    {"id": "mail", "tags": ["iron"]},
    {"id": "cloak", "excludes": ["mail"]},
    {"id": "crown", "rarity": "rare"},
    {"id": "whirl", "rarity": "rare", "requires": ["axe:2", "grit"]},
    {"id": "hoard", "rarity": "rare", "sources": ["chest"]},
    {"id": "heal", "fallback": true}],
  "skills": [{"id": "root"}, {"id": "grit", "requires": ["root"]}]})";

Ran ask_odds(std::vector<std::string> options, std::string_view design = odds_design) {
  const Scratch scratch;
  scratch.write("game.json", design);
  options.insert(options.begin(), {"odds", "game.json"});
  return scratch.run(options);
}

ParsedJson odds_as_json(std::vector<std::string> options, std::string_view design = odds_design) {
  options.insert(options.end(), {"--format", "json"});
  const Ran ran = ask_odds(options, design);
  BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
  return ParsedJson(ran.out);
}

double chance_under(const std::vector<std::string>& options, const std::string& id) {
  return odds_as_json(options)["upgrades"][id]["chance"].number();
}

std::string odds_refusal(const std::vector<std::string>& options) {
  const Ran ran = ask_odds(options);
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(ran.out.empty());
  return ran.err;
}

constexpr std::string_view rewards_design = R"({
  "format": 2, "name": "game", "levels": 12, "offer_size": 1, "slots": {"weapon": 1, "gods": 1},
  "rarities": {"common": 90, "epic": 9, "legendary": 1},
  "pity": {"step": 0, "guarantee": {"epic": 10, "legendary": 50}},
  "sources": [
    {"id": "sun", "weight": 3, "every": 3, "slot": "gods"},
    {"id": "sea", "weight": 1, "every": 3, "slot": "gods", "choices": {"0": 1, "2": 1}},
    {"id": "chest", "extra": true, "chance": 0.5, "every": 2, "choices": {"1": 80, "3": 20},
     "offer_size": 2, "hand": [["#evolution", "owned"], {"#weapon": 35, "#item": 65}]},
    {"id": "vault", "extra": true, "requires": ["key"], "every": 2}],
  "upgrades": [
    {"id": "whip", "max_rank": 2, "slot": "weapon", "tags": ["weapon"]},
    {"id": "bow", "slot": "weapon", "tags": ["weapon"]},
    {"id": "lash", "max_rank": 1, "slot": "weapon", "replaces": ["whip"], "requires": ["whip:2"],
     "tags": ["evolution"], "rarity": "epic", "sources": ["chest"]},
    {"id": "clover", "max_rank": 5, "tags": ["item"], "changes":
     {"rarities.epic": "*2", "sources.chest.chance": "+0.1", "upgrades.#weapon.weight": "+2"}},
    {"id": "belt", "max_rank": 1, "changes": {"offer_size": "+1", "slots.weapon": "+1"}},
    {"id": "hex", "max_rank": 1, "changes": {"upgrades.key.weight": "*0", "upgrades.map.weight": "-3"}},
    {"id": "key", "max_rank": 1, "tags": ["item"], "changes": {"upgrades.map.weight": "+3"}},
    {"id": "map", "weight": 0},
    {"id": "ring", "rarity": "epic"},
    {"id": "crown", "rarity": "legendary"},
    {"id": "ray", "sources": ["sun"]},
    {"id": "wave", "sources": ["sea"]}]})";

ParsedJson rewards_json(const std::vector<std::string>& options) {
  return odds_as_json(options, rewards_design);
}

/// The page, with its lines and columns joined by single spaces.
std::string rewards_text(const std::vector<std::string>& options) {
  std::istringstream page(ask_odds(options, rewards_design).out);
  std::string text;
  for (std::string word; page >> word; text += ' ') text += word;
  return text;
}

BOOST_AUTO_TEST_SUITE(odds_command)

BOOST_AUTO_TEST_CASE(gives_each_chance_with_its_factors, *boost::unit_test::tolerance(1e-12)) {
  const ParsedJson odds = odds_as_json({"--own", "axe", "--misses", "2"});
  BOOST_TEST(odds["kind"].text() == "odds");
  BOOST_TEST(odds["exact"].truth());
  BOOST_TEST(odds["upgrades"]["mail"]["chance"].number() == 0.6 * 2 / 5);
  BOOST_TEST(odds["upgrades"]["mail"]["synergy"].number() == 2.0);
  BOOST_TEST(odds["sources"]["level-up"]["rarities"]["rare"]["with_pity"].number() == 0.4);
  BOOST_TEST(odds["rare_offer_chance"].number() == 0.4);
  // The wait is 1 + 0.8 + 0.8 * 0.7 + ..., and the guarantee ends it at five.
  BOOST_TEST(odds["long_run"]["cards_per_rare"].number() == 1 + 0.8 * (1 + 0.7 * (1 + 0.6 * 1.5)));
}

BOOST_AUTO_TEST_CASE(says_why_each_card_is_absent) {
  const ParsedJson upgrades =
      odds_as_json({"--own", "axe:max,mail", "--banished", "crown"})["upgrades"];
  std::string listing;
  for (const std::string& id : upgrades.keys()) {
    if (!upgrades[id].has("reason")) continue;
    listing += id + " " + upgrades[id]["reason"].text() + ": " + upgrades[id]["why"].text() + "\n";
  }
  BOOST_TEST(listing ==
             "axe maxed: it is at its top rank, 2\n"
             "bow slot: the hand slot is full, with axe\n"
             "cloak excluded: it cannot be owned with mail\n"
             "crown banished: it has been banished\n"
             "heal fallback: it is a fallback, and the hand is full without it\n"
             "hoard source: it comes only from chest\n"
             "whirl requires: it still needs grit\n");
}

BOOST_AUTO_TEST_CASE(uses_every_part_of_the_question, *boost::unit_test::tolerance(1e-12)) {
  BOOST_TEST(chance_under({}, "bow") == 0.8 * 2 / 5);
  BOOST_TEST(chance_under({"--level", "5"}, "hoard") == 0.5);
  BOOST_TEST(chance_under({"--drought", "4"}, "crown") == 1.0);
  BOOST_TEST(chance_under({"--set", "upgrades.bow.weight=7"}, "bow") == 0.8 * 7 / 10);
  BOOST_TEST(chance_under({"--variant", "smith"}, "mail") == 0.8 * 2 / 5);
  BOOST_TEST(chance_under({"--scenario", "plain"}, "whirl") == 1.0 / 6);
}

BOOST_AUTO_TEST_CASE(mixes_random_sources_unless_one_is_named,
                     *boost::unit_test::tolerance(1e-12)) {
  constexpr std::string_view gods =
      R"({"sources": [{"id": "sun", "weight": 3}, {"id": "sea", "weight": 1}],
    "upgrades": [{"id": "mod:ray,hot", "sources": ["sun"]}, {"id": "wave", "sources": ["sea"]}]})";
  BOOST_TEST(odds_as_json({}, gods)["upgrades"]["wave"]["chance"].number() == 0.25);
  const ParsedJson at_sea = odds_as_json({"--source", "sea", "--own", "mod:ray,hot"}, gods);
  BOOST_TEST(at_sea["upgrades"]["wave"]["chance"].number() == 1.0);
  BOOST_TEST(at_sea["state"]["ranks"].dump() == R"({"mod:ray,hot":1})");
}

BOOST_AUTO_TEST_CASE(explains_one_card) {
  BOOST_TEST(ask_odds({"--own", "axe", "--why", "whirl,hoard,mail"}).out ==
             R"(game: the hand at level 1
  The player owns axe. Pity stands at 0 misses.

  whirl will not show: it still needs axe:2 and grit.

  A shortest way to meet that: axe to rank 2, then root, then grit.

  hoard will not show: it comes only from chest.

  The next level that could offer it is 5.

  mail is in the hand 32% of the time: about 1 hand in 3.1.

  It weighs 1, times 2 for an owned tag. Its chance of being the first card is 32%:

  source    its chance  rarity  its chance  share of the rarity's weight  first card
  level-up        100%  common         80%                        2 of 5         32%
)");
}

BOOST_AUTO_TEST_CASE(writes_a_row_for_each_upgrade_as_csv) {
  BOOST_TEST(ask_odds({"--why", "crown,whirl", "--format", "csv"}).out ==
             "upgrade,chance,se,first_card,rarities,weight,synergy,dead,reason,why\n"
             "crown,0.2,,0.2,rare,1,1,,,\n"
             "whirl,0,,,rare,,,,requires,it still needs axe:2 and grit\n");
}

BOOST_AUTO_TEST_CASE(writes_tables_as_markdown) {
  BOOST_TEST(contains(ask_odds({"--format", "markdown"}).out, "| bow | 32% |"));
}

BOOST_AUTO_TEST_CASE(refuses_a_state_that_it_cannot_read) {
  BOOST_TEST(odds_refusal({"--own", "mial"}) ==
             "error: --own names \"mial\", which the design does not have\n"
             "  did you mean \"mail\"?\n");
  BOOST_TEST(odds_refusal({"--own", "axe:3"}) ==
             "error: --own cannot give \"axe\" the rank \"3\"\n"
             "  give a whole number up to 2, or max\n");
  BOOST_TEST(odds_refusal({"--own", "axe,axe"}) ==
             "error: --own names \"axe\" twice\n"
             "  name it once, with its rank: axe:2\n");
  BOOST_TEST(odds_refusal({"--level", "11"}) ==
             "error: --level 11 is past the design's last level, 10\n"
             "  ask about an earlier one, or add --set levels=11\n");
  BOOST_TEST(odds_refusal({"--source", "chest"}) ==
             "error: level 1 has no source \"chest\"\n"
             "  ask about it with --level 5, or choose from level-up\n");
  BOOST_TEST(odds_refusal({"--why", "grit"}) ==
             "error: --why names \"grit\", which is a skill\n"
             "  name an upgrade: skills are bought, and are never in a hand\n");
}

BOOST_AUTO_TEST_CASE(why_names_an_until_level_that_has_passed) {
  const Scratch scratch;
  scratch.write("d.json", R"({"upgrades": [{"id": "a"}, {"id": "brief", "until_level": 3}]})");
  const std::string out = scratch.run({"odds", "d.json", "--level", "4", "--why", "brief"}).out;
  BOOST_TEST(contains(out, "it can be taken only until level 3."), out);
  BOOST_TEST(contains(out, "The last level that could offer it was 3."), out);
}

BOOST_AUTO_TEST_CASE(follows_and_names_the_owned_changes, *boost::unit_test::tolerance(1e-12)) {
  const ParsedJson odds = rewards_json({"--own", "clover:2", "--level", "2"});
  // Odds of 90, 36 and 1; whip and bow weigh 5, clover and key 2 with synergy, belt and hex 1.
  BOOST_TEST(odds["upgrades"]["bow"]["chance"].number() == 90.0 / 127 * 5 / 16);
  BOOST_TEST(odds["upgrades"]["bow"]["weight"].number() == 5.0);
  BOOST_TEST(odds["upgrades"]["bow"]["stated_weight"].number() == 1.0);
  BOOST_TEST(
      odds["upgrades"]["bow"]["changes"].dump() ==
      R"([{"addition":2,"entry":"clover","path":"upgrades.#weapon.weight","ranks":2,"total":4}])");
  BOOST_TEST(
      contains(odds["changes"].dump(), R"("factor":2,"path":"rarities.epic","ranks":2,"total":4)"));
  const ParsedJson epic = odds["sources"]["level-up"]["rarities"]["epic"];
  BOOST_TEST(epic["stated"].number() == 0.09);
  BOOST_TEST(epic["with_changes"].number() == 36.0 / 127);
  BOOST_TEST(odds["level_sources"]["chest"]["chance"].number() == 0.7);

  const std::string text = rewards_text({"--own", "clover:2,belt", "--why", "bow"});
  BOOST_TEST(contains(text, "It weighs 5 (a stated 1, with +4 from clover:2)."), text);
  BOOST_TEST(contains(text, "clover 2 rarities.epic x 2 x 4"), text);
  BOOST_TEST(contains(text, "belt 1 offer_size +1 +1"), text);
}

BOOST_AUTO_TEST_CASE(says_what_would_raise_a_weight_of_0) {
  const std::string text = rewards_text({"--why", "map"});
  BOOST_TEST(contains(text, "To raise its weight, gain key (+3 a rank)."), text);
  BOOST_TEST(contains(rewards_json({})["upgrades"]["map"]["raised_by"].dump(), R"("entry":"key")"));
  const std::string cursed = rewards_text({"--own", "hex", "--why", "key,map"});
  BOOST_TEST(contains(cursed, "key will not show: its weight is 0, after x 0 from hex. Nothing"),
             cursed);
  BOOST_TEST(contains(cursed, "after -3 from hex. Nothing that can still be gained"), cursed);
}

BOOST_AUTO_TEST_CASE(takes_an_evolution_and_a_wider_slot_as_owned) {
  const ParsedJson upgrades = rewards_json({"--own", "whip:2,lash"})["upgrades"];
  BOOST_TEST(upgrades["whip"]["reason"].text() == "replaced");
  BOOST_TEST(upgrades["whip"]["why"].text() == "it has been replaced by lash");
  BOOST_TEST(upgrades["bow"]["why"].text() == "the weapon slot is full, with lash");
  BOOST_TEST(rewards_json({"--own", "whip:2,lash,belt"})["upgrades"]["bow"]["chance"].number() > 0);
}

BOOST_AUTO_TEST_CASE(deals_an_extra_source_by_its_recipe, *boost::unit_test::tolerance(1e-12)) {
  std::vector<std::string> options{"--own", "whip", "--level", "2", "--source", "chest"};
  const ParsedJson upgrades = rewards_json(options)["upgrades"];
  BOOST_TEST(upgrades["whip"]["first_card"].number() == 1.0);
  BOOST_TEST(upgrades["key"]["chance"].number() == 0.5);
  BOOST_TEST(upgrades["belt"]["reason"].text() == "recipe");
  options.insert(options.end(), {"--why", "key"});
  const std::string text = rewards_text(options);
  BOOST_TEST(contains(text, "1 #evolution, or else owned 0%"), text);
  BOOST_TEST(contains(text, "2 #weapon 35% or #item 65% 50%"), text);
}

BOOST_AUTO_TEST_CASE(says_which_sources_occur) {
  const std::string text = rewards_text({"--level", "6"});
  BOOST_TEST(contains(text, "chest 50% 1 (80%), 3 (20%) extra"), text);
  BOOST_TEST(contains(text, "vault 0% 1 extra, but it still needs key"), text);
  BOOST_TEST(contains(text, "It can give several choices in a row"), text);
  BOOST_TEST(contains(text, "It gives no choice 12.5% of the time"), text);
  BOOST_TEST(contains(text, "perksim odds game.json --level 6 --source chest"), text);
  BOOST_TEST(contains(rewards_text({"--level", "6", "--source", "vault"}),
                      "In this state none is: it still needs key."));
  const std::vector<std::string> without{"--level", "3", "--set", "sources.sun.choices=0"};
  BOOST_TEST(rewards_json(without)["upgrades"]["ray"]["reason"].text() == "no-choice");
}

BOOST_AUTO_TEST_CASE(answers_for_a_source_that_never_occurs_and_notes_a_plus_sign_in_set) {
  constexpr const char* design = R"({"sources": [{"id": "chest", "extra": true, "chance": 0}],
    "upgrades": [{"id": "a"}, {"id": "b"}]})";
  const auto asked = ask_odds({"--source", "chest", "--set", "offer_size=+1"}, design);
  BOOST_TEST(contains(asked.out, "50%"), asked.out);
  BOOST_TEST(contains(asked.err, "--set makes offer_size 1, and does not add to it"), asked.err);
}

BOOST_AUTO_TEST_CASE(knows_which_sources_hold_a_place, *boost::unit_test::tolerance(1e-12)) {
  const ParsedJson named = rewards_json({"--level", "3", "--picked-from", "sea"});
  BOOST_TEST(named["level_sources"]["sun"]["why"].text() == "the gods slot is full, with sea");
  BOOST_TEST(named["upgrades"]["wave"]["chance"].number() == 0.5 * 0.9 / 7);
  const ParsedJson implied = rewards_json({"--level", "3", "--own", "ray"});
  BOOST_TEST(implied["state"]["picked_from"].dump() == R"(["sun"])");
  BOOST_TEST(implied["level_sources"]["sea"]["reason"].text() == "slot");
  BOOST_TEST(
      contains(ask_odds({"--picked-from", "sn"}, rewards_design).err, "did you mean \"sun\"?"));
}

BOOST_AUTO_TEST_CASE(takes_a_count_for_each_guarantee, *boost::unit_test::tolerance(1e-12)) {
  const ParsedJson epic_due = rewards_json({"--drought", "epic:9"});
  BOOST_TEST(epic_due["state"]["droughts"].dump() == R"({"epic":9,"legendary":9})");
  BOOST_TEST(epic_due["upgrades"]["ring"]["chance"].number() == 0.99);
  BOOST_TEST(epic_due["upgrades"]["crown"]["chance"].number() == 0.01);
  BOOST_TEST(epic_due["sources"]["level-up"]["at_least"].text() == "epic");
  BOOST_TEST(rewards_json({"--drought", "9"})["upgrades"].dump() == epic_due["upgrades"].dump());
  BOOST_TEST(
      rewards_json({"--drought", "epic:2,legendary:49"})["upgrades"]["crown"]["chance"].number() ==
      1.0);
  BOOST_TEST(chance_under({"--drought", "rare:4"}, "crown") == 1.0);
  BOOST_TEST(odds_refusal({"--drought", "common:3"}) ==
             "error: --drought names \"common\", which has no guarantee\n"
             "  choose from rare\n");
  BOOST_TEST(odds_refusal({"--drought", "rare:x"}) ==
             "error: --drought cannot read \"rare:x\"\n"
             "  give one whole number, or a rarity with its count: rare:3\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
