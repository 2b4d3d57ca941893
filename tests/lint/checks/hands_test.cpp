#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(hand_checks)

BOOST_AUTO_TEST_CASE(an_upgrade_needs_a_place_in_some_hand) {
  BOOST_TEST(problems_in(R"({
    "hand": ["#arm", "any"],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") == "");
  BOOST_TEST(messages_of("never-offered", R"({
    "hand": ["#arm"],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
             R"("cap" is never offered: it fits no place of the "hand"
give it a tag that a place asks for, or add "any" to a place)");
  BOOST_TEST(messages_of("never-offered", R"({
    "hand": ["#arm", "owned"],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
             R"("cap" is never offered: the "hand" has a place for it only once it is owned
add "any" to a place, as in ["owned", "any"], or put the upgrade in "start")");
  BOOST_TEST(problems_in(R"({
    "hand": ["#arm", "owned"], "start": ["cap"],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") == "");
  BOOST_TEST(
      messages_of("never-offered", R"({
    "hand": ["#arm", "any"], "offer_size": 1,
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
      R"("cap" is never offered: it fits only place 2 of the "hand", and a hand has at most 1 card
move that place forward, or raise offer_size to 2)");
  BOOST_TEST(problems_in(R"({
    "hand": [{"#arm": 1, "any": 0}],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") == "never-offered:cap");
  BOOST_TEST(problems_in(R"({"format": 2,
    "hand": ["#arm", "any"], "offer_size": 1,
    "upgrades": [{"id": "axe", "tags": "arm", "changes": {"offer_size": "+1"}}, {"id": "cap"}]})") ==
             "");
  BOOST_TEST(problems_in(R"({
    "hand": ["#arm"], "pity": {"guarantee": 3},
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "crown", "rarity": "rare"}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_card_for_new_places_only_stays_at_rank_1) {
  BOOST_TEST(messages_of("unreachable", R"({
    "hand": ["new"],
    "upgrades": [{"id": "axe"}, {"id": "cleaver", "requires": "axe:2"}]})") ==
             R"("cleaver" needs "axe:2", but the "hand" has a place for "axe" only while it is new
ask for the first rank, or add "owned" or "any" to a place of that hand)");
  BOOST_TEST(problems_in(R"({
    "hand": ["new"],
    "upgrades": [{"id": "axe"}, {"id": "cap"},
      {"id": "cleaver", "requires_any": ["axe:2", "cap"]}]})") == "");
  BOOST_TEST(messages_of("no-effect", R"({
    "hand": ["new"],
    "upgrades": [{"id": "axe", "max_rank": 3}]})") ==
             R"("axe" never gets past rank 1: the "hand" has a place for it only while it is new
add "owned" or "any" to a place, or write "max_rank": 1)");
}

BOOST_AUTO_TEST_CASE(each_filter_and_place_must_be_of_use) {
  BOOST_TEST(
      messages_of("no-effect", R"({
    "sources": [{"id": "forge", "every": 2, "hand": ["#arm", "any"]}],
    "upgrades": [{"id": "axe", "tags": "arm", "sources": "level-up"}, {"id": "cap"}]})") ==
      R"(no card can pass "#arm" in the source "forge"'s "hand": it draws no upgrade with that tag
check those upgrades' "sources", weights and rarities, or remove the filter)");
  BOOST_TEST(
      messages_of("no-effect", R"({
    "hand": ["owned", "any"],
    "upgrades": [{"id": "cap", "max_rank": 1}]})") ==
      R"(no card can pass "owned" in the design's "hand": no upgrade that it draws has a further rank to give
raise a max_rank, or remove the filter)");
  BOOST_TEST(messages_of("no-effect", R"({
    "hand": [["any", "#arm"]],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
             R"(place 1 of the design's "hand" never comes to "#arm", since "any" is before it
a list uses its first filter that has a card, so put "any" last)");
  BOOST_TEST(messages_of("no-effect", R"({
    "hand": ["any", "any", "any", "#arm"],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
             R"(the design's "hand" has 4 places, but a hand has at most 3 cards
raise offer_size to 4; filters for one place go in a list of their own, as in [["owned", "any"]])");
  BOOST_TEST(messages_of("no-effect", R"({
    "hand": ["any"], "owned_chance": 0.5,
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
             R"(owned_chance does nothing: it does not apply beside a "hand"
remove it, and give a place odds such as {"owned": 30, "any": 70})");
  BOOST_TEST(messages_of("no-effect", R"({
    "hand": ["#arm"], "sources": [{"id": "shop", "every": 2}],
    "upgrades": [{"id": "axe", "tags": "arm", "sources": "level-up"},
      {"id": "cap", "sources": "shop"}]})") ==
             R"(no card of the source "shop" fits a place of the design's "hand"
give the source its own "hand", such as ["any"])");
}

BOOST_AUTO_TEST_CASE(picks_must_fit_a_hand) {
  BOOST_TEST(messages_of("no-effect", R"({
    "picks": 4,
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") ==
             R"(the design's "picks" is 4, but a hand has at most 3 cards
lower "picks" to 3, or raise offer_size; for several hands in a row, give a source "choices")");
  BOOST_TEST(problems_in(R"({
    "picks": 3, "sources": [{"id": "gift", "every": 2, "offer_size": 1}],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") == "");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "gift", "every": 2, "offer_size": 1, "picks": 2}],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "cap"}]})") == "no-effect:gift");
  BOOST_TEST(problems_in(R"({"format": 2,
    "picks": 4,
    "upgrades": [{"id": "eye", "changes": {"offer_size": "+1"}}]})") == "");
}

BOOST_AUTO_TEST_CASE(once_and_picks_use_up_the_pool) {
  BOOST_TEST(problems_in(R"({
    "once": true, "levels": 2,
    "upgrades": [{"id": "a", "max_rank": 1}, {"id": "b", "max_rank": 1},
      {"id": "c", "max_rank": 1},
      {"id": "d", "max_rank": 1}, {"id": "e", "max_rank": 1}, {"id": "f", "max_rank": 1}]})") ==
             "");
  BOOST_TEST(
      messages_of("pool-runs-dry", R"({
    "once": true, "levels": 3,
    "upgrades": [{"id": "a", "max_rank": 1}, {"id": "b", "max_rank": 1},
      {"id": "c", "max_rank": 1},
      {"id": "d", "max_rank": 1}, {"id": "e", "max_rank": 1}, {"id": "f", "max_rank": 1}]})") ==
      R"(with "once", the pool has cards for at most 2 of the 3 choices of a run, so it runs dry by level 3
add upgrades, lower offer_size, or add a fallback such as {"id": "heal", "fallback": true})");
  BOOST_TEST(
      messages_of("pool-runs-dry", R"({
    "once": true, "levels": 20,
    "upgrades": [{"id": "a", "max_rank": 5}, {"id": "b", "max_rank": 5},
      {"id": "c", "max_rank": 5},
      {"id": "d", "max_rank": 5}, {"id": "e", "max_rank": 5}, {"id": "f", "max_rank": 5}]})") ==
      R"(with "once", the pool has cards for at most 7 of the 20 choices of a run, so it runs dry by level 8
add upgrades, lower offer_size, or add a fallback such as {"id": "heal", "fallback": true})");
  BOOST_TEST(problems_in(R"({
    "once": true, "levels": 3,
    "upgrades": [{"id": "a", "max_rank": 1}, {"id": "b", "max_rank": 1},
      {"id": "c", "max_rank": 1},
      {"id": "d", "max_rank": 1}, {"id": "e", "max_rank": 1}, {"id": "f", "max_rank": 1},
      {"id": "heal", "fallback": true}]})") == "");
  BOOST_TEST(problems_in(R"({
    "picks": 2, "levels": 3,
    "upgrades": [{"id": "a", "max_rank": 1}, {"id": "b", "max_rank": 1},
      {"id": "c", "max_rank": 1},
      {"id": "d", "max_rank": 1}, {"id": "e", "max_rank": 1}, {"id": "f", "max_rank": 1}]})") ==
             "");
  BOOST_TEST(
      messages_of("pool-runs-dry", R"({
    "picks": 2, "levels": 4,
    "upgrades": [{"id": "a", "max_rank": 1}, {"id": "b", "max_rank": 1},
      {"id": "c", "max_rank": 1},
      {"id": "d", "max_rank": 1}, {"id": "e", "max_rank": 1}, {"id": "f", "max_rank": 1}]})") ==
      R"(with 2 picks a hand, the pool has cards for at most 3 of the 4 choices of a run, so it runs dry by level 4
add upgrades, lower "picks", or add a fallback such as {"id": "heal", "fallback": true})");
}

BOOST_AUTO_TEST_CASE(each_of_several_guarantees_must_be_possible) {
  BOOST_TEST(problems_in(R"({
    "levels": 10, "rarities": {"common": 9, "rare": 1, "epic": 0},
    "pity": {"guarantee": {"rare": 5}},
    "upgrades": [{"id": "cap"}, {"id": "crown", "rarity": "rare", "max_rank": 2}]})") == "");
  BOOST_TEST(messages_of("uncapped-streak", R"({
    "levels": 10, "rarities": {"common": 9, "rare": 1, "epic": 0},
    "pity": {"guarantee": {"rare": 5}},
    "upgrades": [{"id": "cap"}, {"id": "crown", "rarity": "rare", "max_rank": 2}]})") == "");
  BOOST_TEST(
      messages_of("thin-rarity", R"({
    "levels": 10, "rarities": {"common": 9, "rare": 1, "epic": 0},
    "pity": {"guarantee": {"rare": 5, "epic": 50}},
    "upgrades": [{"id": "cap"}, {"id": "crown", "rarity": "rare", "max_rank": 2}]})") ==
      R"(the guarantee of "epic" is never honoured: no upgrade of that rarity or a rarer one can be drawn
add such upgrades, or remove the guarantee)");
  BOOST_TEST(
      messages_of("thin-rarity", R"({
    "levels": 10, "rarities": {"common": 9, "rare": 1, "epic": 0},
    "pity": {"guarantee": {"rare": 5}},
    "upgrades": [{"id": "cap"}, {"id": "crown", "rarity": "rare", "max_rank": 1}]})") ==
      R"(the guarantee of "rare" promises 2 cards in 10 levels, but the upgrades of that rarity or a rarer one have 1 rank in all
add such upgrades or ranks, or raise the guarantee to 6 or more)");
  BOOST_TEST(
      messages_of("no-effect", R"({
    "levels": 10, "rarities": {"common": 9, "rare": 1, "epic": 0},
    "pity": {"guarantee": {"rare": 20}},
    "upgrades": [{"id": "cap"}, {"id": "crown", "rarity": "rare", "max_rank": 1}]})") ==
      R"(the guarantee of "rare" never comes due: it takes 20 choices, and a run has at most 10
its count starts anew with each run; lower it, or raise levels)");
}

BOOST_AUTO_TEST_CASE(a_finding_about_a_rule_of_the_design_points_at_its_key) {
  const std::string json = pool_of(R"({"id": "cap"})", R"("offer_size": 2, "picks": 3)");
  const Resolution result = linted(json);
  BOOST_REQUIRE(result.findings.size() == 1);
  BOOST_TEST(result.findings[0].place.offset == json.find(R"("picks")"));
}

BOOST_AUTO_TEST_CASE(a_list_stops_at_a_filter_that_never_runs_out) {
  const auto design = [](std::string_view whip, std::string_view helps,
                         std::string_view evo = R"(, "sources": "chest")") {
    return fmt::format(R"({{"format": 2, "levels": 10, "skip_rerolls": 0, {},
      "sources": [{{"id": "chest", "extra": true, "offer_size": 1, "hand": [["#arm", "#evo"]]}}],
      "upgrades": [{{"id": "whip", "tags": "arm"{}}}, {{"id": "cap"}}, {{"id": "evo", "tags": "evo"{}}}]}})",
                       helps, whip, evo);
  };
  const std::string no_help = R"("starting_rerolls": 0, "starting_banishes": 0)";
  BOOST_TEST(problems_in(design("", no_help)) == "never-offered:evo");
  BOOST_TEST(
      messages_of("never-offered", design("", no_help)) ==
      R"("evo" is never offered: place 1 of the "hand" of the source "chest" never comes to a filter that it passes, since those before it never run out of cards
a list uses its first filter that has a card, so move the filter forward, or give the place odds)");
  BOOST_TEST(problems_in(design("", no_help, "")) == "no-effect:chest");
  BOOST_TEST(problems_in(design("", R"("tricks": {"reroll-banish": false})")) ==
             "never-offered:evo");
  BOOST_TEST(problems_in(design(R"(, "max_rank": 20)", no_help)) == "never-offered:evo");

  for (const char* whip :
       {R"(, "max_rank": 19)", R"(, "until_level": 5)", R"(, "requires": "cap")",
        R"(, "excludes": "cap")", R"(, "changes": {"rerolls": "+1"})",
        R"(, "changes": {"banishes": "+1"})", R"(, "changes": {"sources.chest.offer_size": "+1"})",
        R"(, "changes": {"upgrades.whip.weight": "-0.5"})"})
    BOOST_TEST(problems_in(design(whip, no_help)) == "", whip);
  BOOST_TEST(problems_in(design("", R"("starting_rerolls": 1, "starting_banishes": 0)")) == "");
  BOOST_TEST(problems_in(design("", R"("starting_rerolls": 0, "starting_banishes": 1)")) == "");
  BOOST_TEST(problems_in(design("", no_help + R"(, "free_rerolls": 1)")) == "");
  BOOST_TEST(messages_of("never-offered", design("", no_help + R"(, "once": true)")) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
