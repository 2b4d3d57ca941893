#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(change_checks)

BOOST_AUTO_TEST_CASE(a_weight_of_0_can_be_raised_by_what_comes_first) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}},
      {"id": "tail", "requires": "comet"}]})") == "");
  BOOST_TEST(messages_of("never-offered", R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0, "changes": {"upgrades.comet.weight": "+1"}},
      {"id": "lens"}]})") ==
             R"("comet" is never offered: its weight is 0, and only its own change adds to that
give it a weight above 0, or put the change on an entry that comes before it)");
  BOOST_TEST(
      messages_of("never-offered", R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}, "requires": "comet"}]})") ==
      R"("comet" is never offered: its weight is 0, and "lens", which adds to that, cannot be owned first
give it a weight above 0, or let "lens" be owned without it)");
  BOOST_TEST(
      messages_of("unreachable", R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}, "requires": "comet"}]})") ==
      R"("lens" needs "comet", which is never offered (its weight is 0, and "lens", which adds to that, cannot be owned first)
let "comet" (d.json:2) be offered; if the game gives it to the player, put it in "start")");
  BOOST_TEST(messages_of("exclusion-conflict", R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0, "excludes": "lens"},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}}]})") ==
             R"("comet" is offered only with the help of "lens", which it excludes
remove the exclusion (d.json:2), or let it be offered without that)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "variants": {"seer": {"start": ["comet"]}},
    "upgrades": [{"id": "comet", "weight": 0, "changes": {"upgrades.comet.weight": "+1"}},
      {"id": "lens"}]})") == "");
}

BOOST_AUTO_TEST_CASE(what_waits_for_a_blocked_raiser_is_listed_under_its_finding) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}, "requires": "lens"}]})") ==
             "cycle:lens");
  BOOST_TEST(messages_of("cycle", R"({"format": 2,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}, "requires": "lens"}]})") ==
             R"("lens" needs itself: lens -> lens
this also blocks 1 upgrade: "comet"
remove this requirement, or name the entry that was meant)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "levels": 5,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}, "min_level": 9}]})") ==
             "out-of-budget:lens");
  BOOST_TEST(problems_in(R"({"format": 2,
    "levels": 5,
    "upgrades": [{"id": "comet", "weight": 0},
      {"id": "lens", "changes": {"upgrades.comet.weight": "+1"}, "min_level": 5}]})") ==
             "owed-choice:comet");
}

BOOST_AUTO_TEST_CASE(a_change_in_the_start_is_always_in_force) {
  BOOST_TEST(
      messages_of("never-offered", R"({"format": 2,
    "start": ["fog"],
    "upgrades": [{"id": "comet"}, {"id": "fog", "changes": {"upgrades.comet.weight": "*0"}}]})") ==
      R"("comet" is never offered: its weight is kept at 0 by a change that every run starts with
take the entry with that change out of "start")");
  BOOST_TEST(problems_in(R"({"format": 2,
    "upgrades": [{"id": "comet"}, {"id": "fog", "changes": {"upgrades.comet.weight": "*0"}}]})") ==
             "");
}

BOOST_AUTO_TEST_CASE(odds_of_0_can_be_raised) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "rarities": {"common": 1, "epic": 0},
    "upgrades": [{"id": "wings", "rarity": "epic"},
      {"id": "luck", "changes": {"rarities.epic": "+1"}}]})") == "");
  BOOST_TEST(
      messages_of("never-offered", R"({"format": 2,
    "rarities": {"common": 1, "epic": 0},
    "upgrades": [{"id": "cap"},
      {"id": "luck", "rarity": "epic", "changes": {"rarities.epic": "+1"}}]})") ==
      R"("luck" is never offered: the odds of its rarity "epic" are 0, and only its own change adds to that
give that rarity odds, or put the change on an entry that comes before it)");
  BOOST_TEST(messages_of("empty-rarity", R"({"format": 2,
    "rarities": {"common": 1, "epic": 0},
    "upgrades": [{"id": "luck", "changes": {"rarities.epic": "+1"}}]})") ==
             R"("luck" gives the rarity "epic" odds, but it has no upgrade
its share goes to other rarities; add upgrades to it, or remove the change)");
  BOOST_TEST(problems_in(R"({
    "rarities": [{"id": "common", "weight": 9}, {"id": "epic", "weight": 0, "min": 1}],
    "upgrades": [{"id": "cap"}]})") == "empty-rarity");
}

BOOST_AUTO_TEST_CASE(a_change_to_a_rule_that_cannot_move_does_nothing) {
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "upgrades": [{"id": "cap", "weight": 0},
      {"id": "charm", "max_rank": 1, "changes": {"upgrades.cap.weight": "*2"}}]})") ==
      R"(the change of "charm" to "upgrades.cap.weight" does nothing: that weight is 0, and a factor leaves 0 at 0
add to it instead, as in "+1", or let it start above 0)");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "rarities": {"common": 1, "epic": 0},
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"rarities.epic": "*2"}}]})") ==
      R"(the change of "charm" to "rarities.epic" does nothing: those odds are 0, and a factor leaves 0 at 0
add to it instead, as in "+1", or let it start above 0)");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"offer_size": "+0.5"}}]})") ==
      R"(the change of "charm" to "offer_size" does nothing: the size of a hand is rounded down, and all ranks together add no whole card
add more with each rank, as in "+1")");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "offer_size": 1,
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"offer_size": "-1"}}]})") ==
      R"(the change of "charm" to "offer_size" does nothing: a hand always holds at least one card
raise the offer_size)");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "sources": [{"id": "shop", "offer_size": 2}],
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"offer_size": "+1"}}]})") ==
      R"(the change of "charm" to "offer_size" does nothing: every source that deals a hand states its own "offer_size"
to reach those, change "sources.*.offer_size")");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "sources": [{"id": "chest", "extra": true, "chance": 1}],
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"sources.chest.chance": "+0.1"}}]})") ==
      R"(the change of "charm" to "sources.chest.chance" does nothing: that chance is 1 already, and cannot go higher
give the source a "chance" below 1)");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "sources": [{"id": "shop", "every": 2, "weight": 1}],
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"sources.shop.weight": "*2"}}]})") ==
      R"(the change of "charm" to "sources.shop.weight" does nothing: no other source with a weight competes for the same level
give it a rival with a "weight", or make it "extra" and change its chance)");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "slots": {"head": 1},
    "upgrades": [{"id": "cap", "slot": "head"},
      {"id": "charm", "max_rank": 1, "changes": {"slots.head": "+1"}}]})") ==
      R"(the change of "charm" to "slots.head" does nothing: the slot "head" holds 1, which is room for all that can go in it
make the slot smaller, or put more entries in it)");
  BOOST_TEST(
      messages_of("no-effect", R"({"format": 2,
    "upgrades": [{"id": "cap"}, {"id": "charm", "max_rank": 1, "changes": {"points": "+1"}}]})") ==
      R"(the change of "charm" to "points" does nothing: the design has no skills to spend points on
add the skills, or remove the change)");
  BOOST_TEST(messages_of("no-effect", R"({"format": 2,
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"offer_size": "*1"}}]})") ==
             R"(the change of "charm" to "offer_size" does nothing: it adds 0 or multiplies by 1
if that is not intended, correct it)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "upgrades": [{"id": "cap"},
      {"id": "charm", "max_rank": 1, "changes": {"offer_size": "*1"}}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_change_is_not_idle_if_another_or_a_variant_gives_it_work) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "variants": {"hats": {"upgrades.cap.weight": 1}},
    "upgrades": [{"id": "cap", "weight": 0},
      {"id": "charm", "max_rank": 1, "changes": {"upgrades.cap.weight": "*2"}}]})") == "");
  BOOST_TEST(problems_in(R"({"format": 2,
    "upgrades": [{"id": "cap", "max_rank": 1, "changes": {"offer_size": "+0.5"}},
      {"id": "charm", "max_rank": 1, "changes": {"offer_size": "+0.5"}}]})") == "");
}

BOOST_AUTO_TEST_CASE(room_that_a_change_makes_counts) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "levels": 3, "slots": {"arm": 1}, "builds": {"both": ["axe", "bow"]},
    "upgrades": [{"id": "axe", "max_rank": 1, "slot": "arm"},
      {"id": "bow", "max_rank": 1, "slot": "arm"},
      {"id": "belt", "max_rank": 1, "changes": {"slots.arm": "+1"}}]})") == "");
  BOOST_TEST(problems_in(R"({"format": 2,
    "slots": {"arm": 1}, "builds": {"both": ["axe", "bow"]},
    "upgrades": [{"id": "axe", "max_rank": 1, "slot": "arm"},
      {"id": "bow", "max_rank": 1, "slot": "arm"},
      {"id": "belt", "max_rank": 1, "changes": {"slots.arm": "+1"}, "excludes": "bow"}]})") ==
             "exclusion-conflict:both");
}

BOOST_AUTO_TEST_CASE(points_that_entries_pay_count) {
  BOOST_TEST(problems_in(R"({"format": 2,
    "levels": 2,
    "skills": [{"id": "pact", "cost": -3}, {"id": "crown", "cost": 5}]})") == "");
  BOOST_TEST(
      messages_of("out-of-budget", R"({"format": 2,
    "levels": 2,
    "skills": [{"id": "pact", "cost": -3}, {"id": "crown", "cost": 6}]})") ==
      R"("crown" takes at least 6 points by its cheapest path, but a run of 2 levels has at most 5, with all that entries pay
make the path cheaper, or raise levels or points_per_level)");
  BOOST_TEST(
      messages_of("tree-budget", R"({"format": 2,
    "levels": 2,
    "skills": [{"id": "pact", "cost": -3}, {"id": "crown", "cost": 5}]})") ==
      R"(the whole tree costs 5 points; a run of 2 levels has 2, or 40% of it; entries pay at most 3 more)");
}

BOOST_AUTO_TEST_CASE(rarities_are_compared_under_the_changes_of_the_start) {
  BOOST_TEST(
      messages_of("rarity-inversion", R"({"format": 2,
    "rarities": {"common": 60, "rare": 40},
    "upgrades": [{"id": "cap"}, {"id": "hood"},
      {"id": "crown", "rarity": "rare", "changes": {"rarities.rare": "*0.5"}}]})") ==
      R"("crown" is of the rarity "rare", but likelier than any card of "common": 40% of draws, against at most 30%, at the start of a run
add cards to "rare", or lower its odds)");
  BOOST_TEST(messages_of("rarity-inversion", R"({"format": 2,
    "rarities": {"common": 60, "rare": 40}, "start": ["crown"],
    "upgrades": [{"id": "cap"}, {"id": "hood"},
      {"id": "crown", "rarity": "rare", "changes": {"rarities.rare": "*0.5"}}]})") == "");
  BOOST_TEST(messages_of("rarity-inversion", R"({
    "rarities": {"common": 60, "rare": 40}, "hand": ["#felt", "any"],
    "upgrades": [{"id": "cap"}, {"id": "hood"}, {"id": "crown", "rarity": "rare"},
      {"id": "hat", "tags": "felt"}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_tag_that_a_rule_asks_for_is_not_lonely) {
  BOOST_TEST(messages_of("lonely-tag", R"({
    "upgrades": [{"id": "spark", "tags": "shock"}, {"id": "bolt", "tags": "shock"},
      {"id": "shelf", "tags": "stock"}]})") == R"(only "shelf" has the tag "stock"
did you mean "shock" (2 entries)?)");
  BOOST_TEST(messages_of("lonely-tag", R"({"format": 2,
    "upgrades": [{"id": "spark", "tags": "shock"}, {"id": "bolt", "tags": "shock"},
      {"id": "shelf", "tags": "stock", "changes": {"upgrades.#Stock.weight": "*2"}}]})") == "");
  BOOST_TEST(messages_of("lonely-tag", R"({
    "hand": ["#stock", "any"],
    "upgrades": [{"id": "spark", "tags": "shock"}, {"id": "bolt", "tags": "shock"},
      {"id": "shelf", "tags": "stock"}]})") == "");
  BOOST_TEST(messages_of("lonely-tag", R"({
    "sources": [{"id": "shop", "requires": "#stock"}],
    "upgrades": [{"id": "spark", "tags": "shock"}, {"id": "bolt", "tags": "shock"},
      {"id": "shelf", "tags": "stock"}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_card_that_switches_itself_off_has_no_higher_rank) {
  const auto design = [](std::string_view change, int asked, std::string_view rules = "") {
    return fmt::format(R"({{"format": 2, {} "builds": {{"aim": ["orb:{}"]}},
      "upgrades": [{{"id": "orb", "tags": "relic", "changes": {{{}}}}}, {{"id": "cap"}}]}})",
                       rules, asked, change);
  };
  for (const char* change : {R"("upgrades.orb.weight": "*0")", R"("upgrades.#relic.weight": "*0")",
                             R"("upgrades.o*.weight": "-1")"}) {
    BOOST_TEST(problems_in(design(change, 1)) == "");
    BOOST_TEST(
        messages_of("unreachable", design(change, 2)) ==
        R"(build "aim" needs "orb:2", but "orb" never gets past rank 1: its own change takes its weight to 0
ask for a lower rank, or leave "orb" out of that change)");
  }
  const char* const fades = R"("upgrades.orb.weight": "-0.25")";
  BOOST_TEST(problems_in(design(fades, 4)) == "");
  BOOST_TEST(problems_in(design(fades, 5)) == "unreachable:aim");
  BOOST_TEST(problems_in(design(fades, 4, R"("start": ["orb:2"],)")) == "");
  BOOST_TEST(problems_in(design(fades, 5, R"("start": ["orb:2"],)")) == "unreachable:aim");
  BOOST_TEST(problems_in(design(R"("upgrades.orb.weight": "*0.5")", 9)) == "");

  const char* const off = R"("upgrades.orb.weight": "*0")";
  const char* const twice = R"("picks": 2, "tricks": {"pick-three": false},)";
  BOOST_TEST(problems_in(design(off, 2, R"("picks": 2,)")) == "unreachable:aim");
  BOOST_TEST(problems_in(design(off, 2, twice)) == "");
  BOOST_TEST(problems_in(design(off, 3, twice)) == "unreachable:aim");
  BOOST_TEST(problems_in(design(off, 2, R"("start": ["orb:2"],)")) == "");

  BOOST_TEST(problems_in(R"({"format": 2,
    "sources": [{"id": "vault", "extra": true, "requires": "orb:3"}],
    "upgrades": [{"id": "orb", "max_rank": 3, "changes": {"upgrades.orb.weight": "*0"}},
      {"id": "cap"}]})") == "unused-source:vault no-effect:orb");
  BOOST_TEST(problems_in(R"({"format": 2, "builds": {"aim": ["orb:3"]},
    "upgrades": [{"id": "orb", "changes": {"upgrades.orb.weight": "-1"}},
      {"id": "cap", "changes": {"upgrades.orb.weight": "+1"}}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_card_cannot_need_what_switches_it_off) {
  const auto design = [](std::string_view needs, std::string_view rules = "") {
    return fmt::format(R"({{"format": 2, {}
      "upgrades": [{{"id": "vow", "changes": {{"upgrades.gem.weight": "*0"}}}}, {{"id": "cap"}},
        {{"id": "rite", "requires": "vow"}}, {{"id": "gem", "requires": "{}"}}]}})",
                       rules, needs);
  };
  BOOST_TEST(
      messages_of("never-offered", design("vow")) ==
      R"("gem" is never offered: it cannot be taken before "vow", which multiplies its weight by 0
leave it out of that "*0" change, or drop the requirement)");
  BOOST_TEST(problems_in(design("rite")) == "never-offered:gem");
  BOOST_TEST(problems_in(design("rite|vow")) == "never-offered:gem");
  BOOST_TEST(problems_in(design("cap|vow")) == "");
  BOOST_TEST(problems_in(design("vow", R"("picks": 2,)")) == "never-offered:gem");
  BOOST_TEST(problems_in(design("vow", R"("picks": 2, "tricks": {"no-dead-picks": false},)")) ==
             "");
  BOOST_TEST(problems_in(design("vow", R"("builds": {"aim": ["gem"]},)")) ==
             "unreachable:aim never-offered:gem");
  BOOST_TEST(problems_in(R"({"format": 2,
    "upgrades": [{"id": "cap"}, {"id": "gem", "requires": "vow"}],
    "skills": [{"id": "vow", "changes": {"upgrades.gem.weight": "*0"}}]})") == "owed-choice:gem");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
