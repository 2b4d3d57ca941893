#include <boost/test/unit_test.hpp>

#include "tests/lint/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(reach)

BOOST_AUTO_TEST_CASE(a_loop_an_unknown_skill_and_an_impossible_rank_are_each_reported) {
  BOOST_TEST(faults_in(tree_of(R"(
    {"id": "hen", "requires": "egg"}, {"id": "egg", "requires": "hen"},
    {"id": "fox", "requires": "den"},
    {"id": "dog", "max_rank": 2}, {"id": "pack", "requires": "dog:3"})")) ==
             "cycle:hen unknown-reference:fox impossible-rank:pack");
}

BOOST_AUTO_TEST_CASE(a_sound_tree_reports_nothing) {
  BOOST_TEST(faults_in(tree_of(R"(
    {"id": "dog", "max_rank": 2}, {"id": "pack", "requires": "dog:2"},
    {"id": "hunt", "requires": ["pack", "dog:max"], "min_spent": 3})",
                               R"("levels": 4)")) == "");
}

BOOST_AUTO_TEST_CASE(an_impossible_rank_names_the_limit_and_what_it_closes) {
  BOOST_TEST(said_about("impossible-rank", tree_of(R"(
    {"id": "jab", "max_rank": 2},
    {"id": "hook", "requires": "jab:3"},
    {"id": "cross", "requires": "hook"}, {"id": "finish", "requires": "cross"})",
                                                   R"("builds": {"boxer": ["finish"]})")) ==
             R"("hook" needs rank 3 of "jab", which stops at rank 2
this also closes 2 skills and 1 build behind it: "cross", "finish", build "boxer"
ask for "jab:2", or raise its max_rank (d.json:2))");
}

BOOST_AUTO_TEST_CASE(each_faulty_requirement_is_a_fault_even_behind_another) {
  BOOST_TEST(faults_in(tree_of(R"({"id": "a"}, {"id": "b", "requires": ["a:2", "ghost"]},
    {"id": "c", "requires": ["b:4", "c"]})")) ==
             "impossible-rank:b unknown-reference:b impossible-rank:c cycle:c");
}

BOOST_AUTO_TEST_CASE(an_entry_does_not_count_toward_its_own_tag_unless_it_starts_owned) {
  const char* skills = R"({"id": "a", "tags": "ice"},
    {"id": "b", "tags": "ice", "max_rank": 2, "requires": "#ice:2"})";
  BOOST_TEST(said_about("impossible-rank", tree_of(skills)) ==
             R"("b" needs 2 entries with the tag "ice", but only 1 other entry has it
ask for "#ice", or give the tag to more entries)");
  BOOST_TEST(faults_in(tree_of(skills, R"("start": ["b"])")) == "");
}

BOOST_AUTO_TEST_CASE(any_provider_may_supply_a_rank) {
  const std::string providers = R"({"id": "cap", "provides": "hat"},
    {"id": "helm", "provides": "hat", "max_rank": 3}, )";
  BOOST_TEST(faults_in(tree_of(providers + R"({"id": "x", "requires": "hat:3"})")) == "");
  BOOST_TEST(faults_in(tree_of(providers + R"({"id": "x", "requires": "hat:4"})")) ==
             "impossible-rank:x");
}

BOOST_AUTO_TEST_CASE(an_unknown_reference_lists_what_it_closes) {
  const std::string said = said_about("unknown-reference", tree_of(R"(
    {"id": "a", "requires": "ghost"}, {"id": "b", "requires": "a"})"));
  BOOST_TEST(said.find("\nthis also closes 1 skill behind it: \"b\"\n") != std::string::npos, said);
}

BOOST_AUTO_TEST_CASE(a_damaged_entry_earns_no_second_finding) {
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "max_rank": "many"}, {"id": "b", "requires": "a:9"},
    {"id": "c", "min_spent": 2})",
                               R"("levels": 3)")) == "bad-value:a");
  BOOST_TEST(faults_in(tree_of(
                 R"({"id": "a"}, {"id": "a", "max_rank": 3}, {"id": "b", "requires": "a:3"})")) ==
             "duplicate-id:a");
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "cost": 9})",
                               R"("levels": 3, "points_per_level": "lots")")) == "bad-value");
}

BOOST_AUTO_TEST_CASE(a_loop_shows_its_path_from_its_first_member) {
  BOOST_TEST(said_about("cycle", tree_of(R"({"id": "tail", "requires": "c"},
    {"id": "a", "requires": "#gem"}, {"id": "b", "tags": "gem", "requires": "c"},
    {"id": "c", "requires": "a"})")) ==
             R"("a" needs itself through a loop: a -> #gem -> b -> c -> a
this also closes 1 skill behind it: "tail"
remove one of these requirements, or add a way in with requires_any or "start")");
}

BOOST_AUTO_TEST_CASE(loops_that_share_an_entry_are_one_knot_and_loops_in_a_row_are_two) {
  const std::string knot = tree_of(R"({"id": "a", "requires": ["b", "c"]},
    {"id": "b", "requires": "a"}, {"id": "c", "requires": "a"})");
  BOOST_TEST(faults_in(knot) == "cycle:a");
  BOOST_TEST(said_about("cycle", knot).find("further loops tie in \"c\"") != std::string::npos);
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "requires": "b"}, {"id": "b", "requires": "a"},
    {"id": "c", "requires": ["a", "d"]}, {"id": "d", "requires": "c"})")) == "cycle:a cycle:c");
}

BOOST_AUTO_TEST_CASE(a_loop_with_a_way_in_is_no_fault) {
  const std::string ring = R"({"id": "a", "requires": "b|door"}, {"id": "b", "requires": "a"}, )";
  BOOST_TEST(faults_in(tree_of(ring + R"({"id": "door"})")) == "");
  BOOST_TEST(faults_in(tree_of(ring + R"({"id": "door", "requires": "door"})")) == "cycle:door");
  BOOST_TEST(faults_in(tree_of(ring + R"({"id": "dor"})")) == "unknown-reference:a");
  BOOST_TEST(faults_in(pool_of(ring + R"({"id": "door", "weight": 0})")) == "unreachable:a");
}

BOOST_AUTO_TEST_CASE(a_start_opens_a_loop_only_with_the_rank_that_it_needs) {
  const char* ring =
      R"({"id": "a", "max_rank": 2, "requires": "b"}, {"id": "b", "requires": "a:2"})";
  BOOST_TEST(faults_in(tree_of(ring, R"("start": ["a:2"])")) == "");
  BOOST_TEST(faults_in(tree_of(ring, R"("start": ["a"])")) == "cycle:b");
}

BOOST_AUTO_TEST_CASE(a_start_that_breaks_a_limit_is_one_fault) {
  const char* start = R"("start": ["a", "b"])";
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "excludes": "b"}, {"id": "b"},
    {"id": "c", "requires": "b"})",
                               start)) == "bad-value");
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "slot": "hat"}, {"id": "b", "slot": "hat"})",
                               start)) == "bad-value");
}

BOOST_AUTO_TEST_CASE(what_needs_an_upgrade_that_is_never_offered_is_unreachable) {
  BOOST_TEST(said_about("unreachable", pool_of(R"({"id": "map", "weight": 0},
    {"id": "dig", "requires": "map"}, {"id": "gold", "requires": "dig"})")) ==
             R"("dig" needs "map", which is never offered (its weight is 0)
this also closes 1 upgrade behind it: "gold"
give "map" (d.json:1) a weight above 0; if the game hands it out, put it in "start")");
}

BOOST_AUTO_TEST_CASE(content_that_is_switched_off_may_need_more_of_its_kind) {
  BOOST_TEST(faults_in(pool_of(R"({"id": "a"}, {"id": "old", "weight": 0},
    {"id": "older", "weight": 0, "requires": "old"})")) == "");
}

BOOST_AUTO_TEST_CASE(a_starter_that_is_never_offered_gives_only_its_starting_rank) {
  BOOST_TEST(faults_in(pool_of(R"({"id": "fist", "weight": 0}, {"id": "a", "requires": "fist"},
    {"id": "b", "requires": "fist:2"})",
                               R"("start": ["fist"])")) == "unreachable:b");
}

BOOST_AUTO_TEST_CASE(a_gate_is_paid_only_by_what_can_come_before_it_in_its_branch) {
  BOOST_TEST(said_about("unreachable", tree_of(R"({"id": "a", "branch": "sea", "max_rank": 2},
    {"id": "land", "cost": 9}, {"id": "b", "branch": "sea", "min_spent": 3, "max_rank": 5},
    {"id": "c", "branch": "sea", "requires": "b"})")) ==
             R"("b" needs 3 points spent in the branch "sea", where only 2 can be spent before it
this also closes 1 skill behind it: "c"
lower its min_spent to 2, or add ranks to the branch "sea")");
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "max_rank": 2}, {"id": "b", "min_spent": 2})",
                               R"("start": ["a"])")) == "unreachable:b");
}

BOOST_AUTO_TEST_CASE(a_gate_that_only_another_fault_starves_is_listed_under_it) {
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "cost": 3, "requires": "ghost"},
    {"id": "b", "min_spent": 3})")) == "unknown-reference:a");
}

BOOST_AUTO_TEST_CASE(an_option_that_is_never_offered_is_a_dead_alternative) {
  BOOST_TEST(
      said_about("dead-alternative", pool_of(R"({"id": "key", "weight": 0}, {"id": "bar"},
    {"id": "vault", "requires_any": ["key", "bar"]})")) ==
      R"(one option of "vault" can never hold: it needs "key", which is never offered (its weight is 0)
remove the option, or give "key" (d.json:1) a weight above 0; if the game hands it out, put it in "start")");
}

BOOST_AUTO_TEST_CASE(an_option_with_an_error_of_its_own_is_no_dead_alternative) {
  BOOST_TEST(faults_in(tree_of(R"({"id": "a"}, {"id": "loop", "requires": "loop"},
    {"id": "x", "requires_any": ["a", "a:2", "ghost", "loop"]})")) ==
             "cycle:loop impossible-rank:x unknown-reference:x");
}

BOOST_AUTO_TEST_CASE(one_variant_that_reaches_an_entry_is_enough) {
  const std::string pool = R"({"id": "lute", "weight": 0}, {"id": "axe", "weight": 0},
    {"id": "song", "requires": "lute"}, {"id": "chop", "requires": "axe"})";
  const char* rules =
      R"("variants": {"bard": {"start": ["lute"]}, "dwarf": {"upgrades.axe.weight": 1}})";
  BOOST_TEST(faults_in(pool_of(pool, rules)) == "");
  BOOST_TEST(faults_in(pool_of(pool, rules), {.variant = "bard"}) == "");
  BOOST_TEST(faults_in(pool_of(pool + R"(, {"id": "war-song", "requires": ["song", "chop"]})",
                               rules)) == "unreachable:war-song");
}

BOOST_AUTO_TEST_CASE(an_entry_that_each_variant_shuts_out_in_its_own_way_is_unreachable) {
  BOOST_TEST(faults_in(pool_of(
                 R"({"id": "lute", "weight": 0}, {"id": "vow", "weight": 0, "excludes": "song"},
    {"id": "song", "requires": "lute"}, {"id": "encore", "requires": "song"})",
                 R"("variants": {"monk": {"start": ["lute", "vow"]}})")) == "unreachable:song");
}

BOOST_AUTO_TEST_CASE(a_refused_pity_is_one_finding) {
  BOOST_TEST(faults_in(pool_of(R"({"id": "a"})", R"("pity": {"rarity": "common"})")) ==
             "bad-value");
}

BOOST_AUTO_TEST_CASE(a_variant_can_open_a_loop_or_raise_a_limit) {
  BOOST_TEST(faults_in(tree_of(R"({"id": "a", "requires": "b"}, {"id": "b", "requires": "a"},
    {"id": "c"}, {"id": "d", "requires": "c:2"})",
                               R"("variants": {"v": {"start": ["a"], "skills.c.max_rank": 2}})")) ==
             "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
