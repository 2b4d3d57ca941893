#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(source_checks)

BOOST_AUTO_TEST_CASE(a_source_whose_requirement_never_holds_is_one_finding) {
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "extra": true, "requires": "key"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "extra": true, "requires": "gem"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "unused-source:vault");
  BOOST_TEST(messages_of("unused-source", R"({
    "sources": [{"id": "vault", "extra": true, "requires": ["key", "gem"]}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
             R"(the source "vault" never occurs: it requires "gem", which cannot be had first
this also blocks 1 upgrade: "gem"
offer that in another source, put it in "start", or change the source's "requires")");
  BOOST_TEST(
      messages_of("unused-source", R"({
    "sources": [{"id": "vault", "extra": true, "requires": ["key", "pick"]}],
    "upgrades": [{"id": "key"}, {"id": "pick", "excludes": "key"},
      {"id": "gem", "sources": "vault"}]})") ==
      R"(the source "vault" never occurs: it needs both "key" and "pick", which exclude each other
this also blocks 1 upgrade: "gem"
remove the exclusion (d.json:3), or one of the requirements involved)");
  BOOST_TEST(messages_of("impossible-rank", R"({
    "sources": [{"id": "vault", "extra": true, "requires": "key:4"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
             R"(the source "vault" needs rank 4 of "key", which stops at rank 3
ask for "key:3", or raise its max_rank (d.json:3))");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "extra": true, "requires": "gem"}], "builds": {"rich": ["gem"]},
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "unused-source:vault unreachable:rich");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "extra": true, "requires": "gem"}],
      "variants": {"heir": {"start": ["gem"]}},
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "extra": true, "requires": "gem"}],
      "ignore": ["unused-source:vault"],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_source_must_open_before_its_last_level) {
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "levels": [4], "requires": "key:3"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "levels": [3], "requires": "key:3"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "unused-source:vault");
  BOOST_TEST(
      messages_of("unused-source", R"({
    "sources": [{"id": "vault", "levels": [3], "requires": "key:3"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
      R"(the source "vault" never occurs: a player cannot have "key:3" before level 3, the last that it covers
this also blocks 1 upgrade: "gem"
a source is settled as its level is gained; let it cover a later level, or let that be had sooner)");
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "extra": true, "levels": [1], "requires": "key"}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "unused-source:vault");
  BOOST_TEST(
      messages_of("unused-source", R"({"format": 2,
    "sources": [{"id": "vault", "extra": true, "to": 4, "chance": 0}],
    "upgrades": [{"id": "cap"},
      {"id": "map", "min_level": 4, "changes": {"sources.vault.chance": "+1"}},
      {"id": "gem", "sources": "vault"}]})") ==
      R"(the source "vault" never occurs: a player cannot have what raises its chance before level 4, the last that it covers
this also blocks 1 upgrade: "gem"
a source is settled as its level is gained; let it cover a later level, or let that be had sooner)");
}

BOOST_AUTO_TEST_CASE(an_extra_source_needs_a_chance_a_level_and_a_choice) {
  BOOST_TEST(messages_of("unused-source", R"({
    "sources": [{"id": "vault", "extra": true, "chance": 0}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
             R"(the source "vault" never occurs: its chance is 0, and no change adds to that
this also blocks 1 upgrade: "gem"
give it a chance above 0, or let an entry add to it with "+N"; a factor leaves 0 at 0)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "sources": [{"id": "vault", "extra": true, "chance": 0}],
    "upgrades": [{"id": "map", "changes": {"sources.vault.chance": "+0.1"}},
      {"id": "gem", "sources": "vault"}]})") == "");
  BOOST_TEST(problems_in(R"({"format": 2,
    "sources": [{"id": "vault", "extra": true, "chance": 0}],
    "upgrades": [{"id": "map", "changes": {"sources.vault.chance": "*2"}},
      {"id": "gem", "sources": "vault"}]})") == "unused-source:vault");
  BOOST_TEST(
      messages_of("unused-source", R"({"format": 2,
    "sources": [{"id": "vault", "extra": true, "chance": 0}],
    "upgrades": [{"id": "cap"},
      {"id": "map", "sources": "vault", "changes": {"sources.vault.chance": "+1"}},
      {"id": "gem", "sources": "vault"}]})") ==
      R"(the source "vault" never occurs: its chance is 0, and "map", which adds to that, cannot be owned first
this also blocks 2 upgrades: "map", "gem"
give it a chance above 0, or let "map" be owned without it)");
  BOOST_TEST(messages_of("unused-source", R"({
    "sources": [{"id": "vault", "extra": true, "choices": 0}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
             R"(the source "vault" gives nothing: it is extra, and has 0 choices
this also blocks 1 upgrade: "gem"
give it "choices" above 0, or remove it)");
  BOOST_TEST(messages_of("unused-source", R"({
    "sources": [{"id": "vault", "extra": true, "from": 31}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
             R"(the source "vault" never occurs: no level from 1 to 30 uses it
this also blocks 1 upgrade: "gem"
check which levels it covers)");
}

BOOST_AUTO_TEST_CASE(a_rival_with_no_choices_is_a_fault_only_for_its_own_upgrades) {
  BOOST_TEST(problems_in(R"({
    "sources": [{"id": "vault", "every": 2, "choices": 0}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") == "never-offered:gem");
  BOOST_TEST(messages_of("never-offered", R"({
    "sources": [{"id": "vault", "every": 2, "choices": 0}],
    "upgrades": [{"id": "key", "max_rank": 3},
      {"id": "gem", "sources": "vault"}]})") ==
             R"("gem" is never offered: its source "vault" gives no choice
give the source "choices" above 0, or give the upgrade another source)");
}

BOOST_AUTO_TEST_CASE(a_source_needs_a_place_in_its_slot) {
  BOOST_TEST(
      messages_of("unused-source", R"({
    "sources": [{"id": "vault", "extra": true, "slot": "patron"}], "slots": {"patron": 1},
      "start": ["oath"],
    "upgrades": [{"id": "oath", "slot": "patron"},
      {"id": "gem", "sources": "vault"}]})") ==
      R"(the source "vault" never occurs: it needs a place in the slot "patron", which is full from the start of every run
this also blocks 1 upgrade: "gem"
give the slot "patron" more room in "slots", or start with less in it)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "sources": [{"id": "vault", "extra": true, "slot": "patron"}], "slots": {"patron": 1},
      "start": ["oath"],
    "upgrades": [{"id": "oath", "slot": "patron"}, {"id": "doubt", "replaces": "oath"},
      {"id": "gem", "sources": "vault"}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_goal_cannot_need_more_sources_than_their_slot_holds) {
  BOOST_TEST(
      messages_of("owed-choice", R"({
    "slots": {"patron": 1},
    "sources": [{"id": "sun", "slot": "patron", "weight": 1},
      {"id": "moon", "slot": "patron", "weight": 1}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "tide", "sources": "moon"},
      {"id": "cap"},
      {"id": "eclipse", "requires": ["ray", "tide"]}, {"id": "night", "requires": "eclipse"}]})") ==
      R"("eclipse" needs cards of the sources "sun" and "moon", but the slot "patron" has room for only 1 of them, unless a choice is kept owed, which no simulated player does
this also blocks 1 upgrade: "night"
give the slot "patron" more room in "slots", or offer one of those cards in another source)");
  BOOST_TEST(problems_in(R"({
    "slots": {"patron": 2},
    "sources": [{"id": "sun", "slot": "patron", "weight": 1},
      {"id": "moon", "slot": "patron", "weight": 1}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "tide", "sources": "moon"},
      {"id": "cap"},
      {"id": "eclipse", "requires": ["ray", "tide"]}, {"id": "night", "requires": "eclipse"}]})") ==
             "");
  BOOST_TEST(problems_in(R"({
    "slots": {"patron": 1},
    "sources": [{"id": "sun", "slot": "patron", "extra": true},
      {"id": "moon", "slot": "patron", "extra": true}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "tide", "sources": "moon"},
      {"id": "cap"},
      {"id": "eclipse", "requires": ["ray", "tide"]}, {"id": "night", "requires": "eclipse"}]})") ==
             "");
}

BOOST_AUTO_TEST_CASE(a_source_that_can_never_close_overrules_those_before_it) {
  BOOST_TEST(messages_of("unused-source", R"({
    "slots": {"patron": 1},
    "sources": [{"id": "sun", "slot": "patron"}, {"id": "moon", "slot": "patron"}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "cap"}]})") ==
             R"(the source "sun" never occurs: no level from 1 to 30 uses it
this also blocks 1 upgrade: "ray"
check which levels it covers; where several sources cover the same level, the last one listed is used, unless they have a "weight")");
  BOOST_TEST(problems_in(R"({
    "slots": {"patron": 1},
    "sources": [{"id": "sun", "slot": "patron", "weight": 1},
      {"id": "moon", "slot": "patron", "weight": 1}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "cap"}]})") == "");
  BOOST_TEST(problems_in(R"({
    "slots": {"patron": 1},
    "sources": [{"id": "sun"}, {"id": "moon", "slot": "patron"}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "cap", "slot": "patron"}]})") == "");
}

BOOST_AUTO_TEST_CASE(extra_choices_count_toward_the_budget) {
  BOOST_TEST(problems_in(R"({
    "levels": 4, "sources": [{"id": "chest", "extra": true, "every": 2, "chance": 0.5}],
    "upgrades": [{"id": "key", "max_rank": 9}, {"id": "door", "requires": "key:5"}]})") == "");
  BOOST_TEST(
      messages_of("out-of-budget", R"({
    "levels": 4, "sources": [{"id": "chest", "extra": true, "every": 2, "chance": 0.5}],
    "upgrades": [{"id": "key", "max_rank": 9}, {"id": "door", "requires": "key:6"}]})") ==
      R"("door" takes at least 7 picks by its shortest path, but a run of 4 levels has at most 6
ask for fewer ranks, or give a run more levels, choices or picks)");
}

BOOST_AUTO_TEST_CASE(the_pool_must_last_for_the_choices_that_every_run_has) {
  BOOST_TEST(
      messages_of("pool-runs-dry", R"({
    "levels": 4, "sources": [{"id": "chest", "every": 2, "extra": true}],
    "upgrades": [{"id": "key", "max_rank": 5}]})") ==
      R"(the pool has cards for at most 5 of the 6 choices that every run of 4 levels gives, so it runs dry by level 4
add ranks or upgrades, or a fallback such as {"id": "heal", "fallback": true})");
  BOOST_TEST(problems_in(R"({
    "levels": 4, "sources": [{"id": "chest", "every": 2, "extra": true, "chance": 0.9}],
    "upgrades": [{"id": "key", "max_rank": 5}]})") == "");
  BOOST_TEST(problems_in(R"({
    "levels": 4, "sources": [{"id": "chest", "every": 2, "choices": {"1": 1, "3": 9}}],
    "upgrades": [{"id": "key", "max_rank": 5}]})") == "");
  BOOST_TEST(problems_in(R"({
    "levels": 4, "sources": [{"id": "rest", "every": 2, "choices": 0}],
    "upgrades": [{"id": "key", "max_rank": 2}]})") == "");
}

BOOST_AUTO_TEST_CASE(a_source_is_thin_only_if_no_change_helps) {
  BOOST_TEST(
      messages_of("thin-rarity", R"({"format": 2,
    "sources": [{"id": "shrine", "every": 5, "rarities": {"rare": 1}}],
    "upgrades": [{"id": "crown", "rarity": "rare"}, {"id": "cap"},
      {"id": "hood", "changes": {"offer_size": "+1"}}]})") ==
      R"(the source "shrine" deals hands of 3 or more from "rare" only, where it has 1 upgrade
add upgrades, or give the source odds for another rarity or a smaller offer_size)");
  BOOST_TEST(problems_in(R"({"format": 2,
    "sources": [{"id": "shrine", "every": 5, "rarities": {"rare": 1}}],
    "upgrades": [{"id": "crown", "rarity": "rare"}, {"id": "cap"},
      {"id": "hood", "changes": {"sources.shrine.rarities.common": "+1"}}]})") == "");
}

BOOST_AUTO_TEST_CASE(level_up_gets_a_covered_level_only_if_the_rivals_can_weigh_0) {
  const auto locked = [](std::string_view change) {
    return problems_in(fmt::format(R"({{"format": 2, "levels": 10,
      "sources": [{{"id": "camp", "hand": ["#arm"]}}, {{"id": "vault", "weight": 1, "requires": "key|axe:9"}}],
      "upgrades": [{{"id": "axe", "tags": "arm", "changes": {{{}}}}}, {{"id": "key", "sources": "level-up"}}]}})",
                                   change));
  };
  BOOST_TEST(locked("").find("never-offered:key") != std::string::npos);
  BOOST_TEST(locked(R"("sources.vault.weight": "+1")").find("never-offered:key") !=
             std::string::npos);
  BOOST_TEST(locked(R"("sources.vault.weight": "*0")").find("never-offered") == std::string::npos);
  BOOST_TEST(problems_in(R"({"format": 2, "levels": 10,
    "sources": [{"id": "camp", "hand": ["#arm"]}, {"id": "vault", "weight": 1, "requires": "key"}],
    "upgrades": [{"id": "axe", "tags": "arm"}, {"id": "key"}]})") ==
             "unused-source:vault never-offered:key");
  BOOST_TEST(messages_of("never-offered", R"({"format": 2,
    "sources": [{"id": "rest", "weight": 3, "choices": 0}],
    "upgrades": [{"id": "axe", "changes": {"sources.rest.weight": "+1"}}]})") ==
             R"("axe" is never offered: no level gives a choice
give a source "choices" above 0)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
