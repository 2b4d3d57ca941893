#include <cstdlib>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/every_state.hpp"
#include "tests/support/random_builds.hpp"
#include "tests/support/setups.hpp"

// The build player under replacements, changes, payouts and whole rewards.

namespace perksim {
namespace {

Design design_of_format_2(std::string_view json) {
  return design_from(fmt::format(R"({{"format": 2, {})", json.substr(1)));
}

Setup planner_of(Design design) {
  Setup setup = setup_as_designed(std::move(design));
  setup.policy = {Policy::Kind::build, BuildIndex{0}};
  return setup;
}

/// The share of 200 runs in which the build `b` is done.
double share_done(std::string_view json) {
  const Measurements result = measure_runs(planner_of(design_of_format_2(json)), 200);
  BOOST_TEST(result.cut_short_runs == 0U);
  return result.find("build.b.done_rate")->value;
}

int designs_with_enablers(int usual) {
  return std::getenv("PERKSIM_LONG_TESTS") ? 20 * usual : usual;
}

BOOST_AUTO_TEST_SUITE(build_player_with_enablers)

BOOST_AUTO_TEST_CASE(evolves_two_weapons_in_two_slots_by_level_six) {
  const Measurements result =
      measure_runs(planner_of(design_of_format_2(R"({"levels": 8, "slots": {"arm": 2},
    "builds": {"b": ["pike", "longbow"]}, "upgrades": [
    {"id": "spear", "max_rank": 2, "slot": "arm"}, {"id": "bow", "max_rank": 2, "slot": "arm"},
    {"id": "pike", "max_rank": 1, "slot": "arm", "requires": "spear:max", "replaces": "spear"},
    {"id": "longbow", "max_rank": 1, "slot": "arm", "requires": "bow:max", "replaces": "bow"}]})")),
                   200);
  BOOST_TEST(result.find("level.5.build.b.done_rate")->value == 0);
  BOOST_TEST(result.find("level.6.build.b.done_rate")->value == 1);
}

BOOST_AUTO_TEST_CASE(does_not_replace_a_weapon_before_the_rank_that_it_needs) {
  for (const char* build : {R"("pike", "spear:3")", R"("spear:3", "hat")"}) {
    BOOST_TEST(share_done(fmt::format(R"({{"levels": 4, "builds": {{"b": [{}]}}, "upgrades": [
      {{"id": "spear"}}, {{"id": "hat"}}, {{"id": "pike", "weight": 0.1, "replaces": "spear"}}]}})",
                                      build)) == 1);
  }
  BOOST_TEST(share_done(R"({"levels": 60, "offer_size": 1, "builds": {"b": ["spear:3"]},
    "upgrades": [{"id": "spear"}, {"id": "pike", "replaces": "spear"}]})") == 1);
}

BOOST_AUTO_TEST_CASE(has_its_weapon_ready_for_the_one_chest_that_evolves_it) {
  BOOST_TEST(share_done(R"({"levels": 6, "slots": {"arm": 1}, "builds": {"b": ["pike", "hat:3"]},
    "sources": [{"id": "chest", "extra": true, "levels": [3]}], "upgrades": [
    {"id": "spear", "max_rank": 3, "slot": "arm", "sources": "level-up"},
    {"id": "club", "slot": "arm", "sources": "level-up"}, {"id": "hat", "sources": "level-up"},
    {"id": "pike", "slot": "arm", "sources": "chest", "requires": "spear:max", "replaces": "spear"}]})") ==
             1);
}

BOOST_AUTO_TEST_CASE(uses_every_pick_of_a_hand_and_of_an_extra_source) {
  BOOST_TEST(
      share_done(R"({"levels": 1, "offer_size": 4, "picks": 2, "builds": {"b": ["a:2", "b:2"]},
    "sources": [{"id": "chest", "extra": true}],
    "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "x"}, {"id": "y"}]})") == 1);
}

BOOST_AUTO_TEST_CASE(takes_a_card_for_its_room_its_points_or_what_it_opens) {
  const std::string rules = R"({"levels": 3, "offer_size": 9, "builds": {"b": ["a", "b"]}, )";
  const std::string junk = R"("upgrades": [{"id": "x"}, {"id": "y"}, {"id": "z"}, )";
  for (const char* rest : {
           R"({"id": "a", "slot": "arm"}, {"id": "b", "slot": "arm"},
              {"id": "belt", "changes": {"slots.arm": "+1"}}]})",
           R"({"id": "tome", "changes": {"points": "+2"}}],
              "skills": [{"id": "a", "cost": 3}, {"id": "b", "cost": 4}, {"id": "dross"}]})",
           R"({"id": "a"}, {"id": "b", "weight": 0},
              {"id": "map", "changes": {"upgrades.b.weight": "+1"}}]})",
           R"({"id": "a"}, {"id": "b", "sources": "vault"}, {"id": "key"}],
              "sources": [{"id": "vault", "levels": [3], "requires": "key"}]})",
           R"({"id": "a"}, {"id": "b", "sources": "vault"},
              {"id": "key", "changes": {"sources.vault.chance": "+1"}}],
              "sources": [{"id": "vault", "levels": [2], "extra": true, "chance": 0}]})"}) {
    BOOST_TEST(share_done(fmt::format("{}{}{}", rules, junk, rest)) == 1, rest);
  }
}

BOOST_AUTO_TEST_CASE(buys_what_pays_before_it_spends_the_points_for_it) {
  BOOST_TEST(share_done(R"({"levels": 3, "builds": {"b": ["a:3", "b"]}, "skills": [
    {"id": "a", "max_rank": 3}, {"id": "b", "cost": 2},
    {"id": "bank", "cost": 3, "min_level": 3, "changes": {"points": "+5"}}]})") == 1);
}

BOOST_AUTO_TEST_CASE(takes_whichever_of_two_givers_of_room_comes) {
  // The first hand holds one of the two and a card of no use.
  BOOST_TEST(share_done(R"({"levels": 2, "offer_size": 2, "tricks": {"reroll-banish": false},
    "start": ["a"], "builds": {"b": ["a", "b"]}, "sources": [{"id": "boss", "levels": [2]}], "upgrades": [
    {"id": "a", "slot": "arm", "max_rank": 1}, {"id": "b", "slot": "arm", "sources": "boss"},
    {"id": "x", "sources": "level-up"},
    {"id": "belt", "sources": "level-up", "changes": {"slots.arm": "+1"}},
    {"id": "sack", "sources": "level-up", "changes": {"slots.arm": "+1"}}]})") == 1);
}

BOOST_AUTO_TEST_CASE(takes_no_card_that_shuts_a_needed_one_out_of_the_hands) {
  BOOST_TEST(share_done(R"({"levels": 2, "builds": {"b": ["late"]}, "upgrades": [
    {"id": "late", "min_level": 2}, {"id": "hex", "changes": {"upgrades.late.weight": "*0"}}]})") ==
             1);
  BOOST_TEST(share_done(R"({"levels": 2, "slots": {"patron": 1}, "builds": {"b": ["wave"]},
    "sources": [{"id": "sun", "levels": [1], "slot": "patron"}, {"id": "sea", "levels": [2], "slot": "patron"}],
    "upgrades": [{"id": "ray", "sources": "sun"}, {"id": "wave", "sources": "sea"}]})") == 1);
}

BOOST_AUTO_TEST_CASE(plans_again_when_a_card_is_shown_once_and_lost) {
  // Level 1 shows both cards. The scarcer is picked, so the key is gone.
  BOOST_TEST(share_done(R"({"levels": 4, "once": true, "builds": {"b": ["must", "near|far"]},
    "upgrades": [{"id": "must", "weight": 0.1}, {"id": "key"}],
    "skills": [{"id": "near", "requires": "key"}, {"id": "far", "cost": 4}, {"id": "dross", "max_rank": 9}]})") ==
             1);
}

BOOST_AUTO_TEST_CASE(always_finishes_a_tree_that_some_order_of_purchases_finishes) {
  int finished = 0;
  for (int seed = 1; seed <= designs_with_enablers(300); ++seed) {
    const std::string json = random_build_json(seed, 0, 6, seed % 4 == 0, true);
    BOOST_TEST_INFO_SCOPE(json);
    const Setup setup = planner_of(design_from(json));
    bool fits = false;
    for_every_state(*setup.design, Pace::prompt, [&](const Holdings& holdings) {
      fits = fits || holdings.done_at(BuildIndex{0}) != 0;
    });
    BOOST_TEST(measure_runs(setup, 10).find("build.goal.done_rate")->value == (fits ? 1 : 0));
    finished += fits ? 1 : 0;
  }
  BOOST_TEST(finished > 50);
}

BOOST_AUTO_TEST_CASE(is_never_behind_chance_and_plays_each_run_by_itself) {
  int won = 0;
  for (int seed = 1; seed <= designs_with_enablers(100); ++seed) {
    const std::string json = random_build_json(seed, 4 + seed % 4, seed % 3, false, true);
    BOOST_TEST_INFO_SCOPE(json);
    // In a run with no pick to spare, the player can fall behind (docs/methods.md).
    Setup setup = planner_of(design_from(json, {{"levels", "8"}}));
    Sums one_by_one;
    for (std::uint64_t run = 0; run < 6; ++run)
      one_by_one.add(simulate(std::span(&setup, 1), {7, run, 1}, {})[0]);
    BOOST_TEST((one_by_one == simulate(std::span(&setup, 1), {7, 0, 6}, {})[0]));
    const Metric planned = *measure_runs(setup, 200).find("build.goal.done_rate");
    setup.policy = {};
    const Metric by_chance = *measure_runs(setup, 200).find("build.goal.done_rate");
    BOOST_TEST(planned.high >= by_chance.low);
    won += planned.low > by_chance.high ? 1 : 0;
  }
  BOOST_TEST(won > 15);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
