#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/run/trace.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

double metric_of(std::string_view json, const std::string& name,
                 const std::vector<Override>& set = {}) {
  const Measurements measured = measure_runs(setup_as_designed(design_from(json, set)), 4000);
  BOOST_TEST_REQUIRE(measured.find(name) != nullptr, name);
  return measured.find(name)->value;
}

/// The purchases of the first run, as "skill@level".
std::string purchases_in(std::string_view json) {
  const Setup setup = setup_as_designed(design_from(json));
  std::vector<std::string> bought;
  for (const Event& event : trace_run(setup, 1, 1)) {
    if (event.kind != Event::Kind::buy) continue;
    bought.push_back(setup.design->entries[event.card.card.upgrade].id + "@" +
                     std::to_string(event.level));
  }
  return join(bought, " ");
}

// One level and one card a hand, so that every chance can be worked out by hand.
constexpr std::string_view one_gem_in_four = R"({"levels": 1, "offer_size": 1, "policy": "greedy",
  "starting_rerolls": 0, "starting_banishes": 0,
  "upgrades": [{"id": "gem", "value": 9}, {"id": "a"}, {"id": "b"}, {"id": "c"}]})";

// Four standard errors of a rate at 4,000 runs.
constexpr double rate_tolerance = 0.032;

}  // namespace

BOOST_AUTO_TEST_SUITE(players)

BOOST_AUTO_TEST_CASE(the_random_player_takes_dead_cards_and_never_rerolls_banishes_or_skips) {
  constexpr std::string_view json = R"({"levels": 1, "tricks": {"no-dead-picks": false},
    "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "late", "min_level": 2}]})";
  BOOST_CHECK_SMALL(metric_of(json, "dead_pick_rate") - 1.0 / 3, rate_tolerance);
  for (const char* action : {"rerolls_per_run", "banishes_per_run", "skips_per_run"}) {
    BOOST_TEST(metric_of(json, action) == 0);
  }
}

BOOST_AUTO_TEST_CASE(the_synergy_player_takes_an_owned_tag_and_breaks_ties_evenly) {
  constexpr std::string_view json = R"({"levels": 1, "policy": "synergy", "start": ["torch"],
    "upgrades": [{"id": "a", "tags": "fire"}, {"id": "b", "tags": "fire"}, {"id": "ice"}],
    "skills": [{"id": "torch", "tags": "fire"}]})";
  BOOST_TEST(metric_of(json, "upgrade.ice.taken_rate") == 0);
  BOOST_CHECK_SMALL(metric_of(json, "upgrade.a.taken_rate") - 0.5, rate_tolerance);
}

BOOST_AUTO_TEST_CASE(a_reroll_or_a_banish_is_a_second_chance_among_the_other_cards) {
  const std::string taken = "upgrade.gem.taken_rate";
  BOOST_CHECK_SMALL(metric_of(one_gem_in_four, taken) - 0.25, rate_tolerance);
  BOOST_CHECK_SMALL(metric_of(one_gem_in_four, taken, {{"starting_rerolls", "1"}}) - 0.5,
                    rate_tolerance);
  // However many there are, only one banish goes to a choice.
  BOOST_CHECK_SMALL(metric_of(one_gem_in_four, taken, {{"starting_banishes", "5"}}) - 0.5,
                    rate_tolerance);
}

BOOST_AUTO_TEST_CASE(there_is_no_reroll_where_nothing_is_wanted) {
  BOOST_TEST(metric_of(one_gem_in_four, "rerolls_per_run",
                       {{"starting_rerolls", "5"}, {"upgrades.gem.value", "1"}}) == 0);
}

BOOST_AUTO_TEST_CASE(what_is_owned_required_or_needed_to_last_the_run_is_not_banished) {
  constexpr std::string_view json = R"({"levels": 3, "offer_size": 1, "policy": "greedy",
    "upgrades": [{"id": "gem", "value": 9, "max_rank": 3}, {"id": "dud", "max_rank": 3}],
    "skills": [{"id": "far", "cost": 9}]})";
  BOOST_TEST(metric_of(json, "banishes_per_run") > 0.5);
  BOOST_TEST(metric_of(json, "banishes_per_run", {{"start", R"(["dud"])"}}) == 0);
  BOOST_TEST(metric_of(json, "banishes_per_run", {{"skills.far.requires", "dud"}}) == 0);
  BOOST_TEST(metric_of(json, "banishes_per_run",
                       {{"upgrades.gem.max_rank", "2"}, {"starting_rerolls", "99"}}) == 0);
}

BOOST_AUTO_TEST_CASE(with_no_live_card_the_player_skips_or_takes_the_first) {
  constexpr std::string_view json = R"({"levels": 4, "policy": "greedy",
    "tricks": {"no-dead-picks": false}, "upgrades": [{"id": "a", "max_rank": 1}]})";
  BOOST_TEST(metric_of(json, "skips_per_run") == 3);
  BOOST_TEST(metric_of(json, "dead_pick_rate", {{"tricks.pick-three", "false"}}) == 0.75);
}

BOOST_AUTO_TEST_CASE(a_player_takes_free_ranks_first_and_saves_for_its_goal) {
  BOOST_TEST(purchases_in(R"({"levels": 5, "policy": "greedy", "skills": [{"id": "cheap"},
    {"id": "costly", "cost": [3, 0], "value": 5}, {"id": "gift", "cost": 0},
    {"id": "beyond", "cost": 6, "value": 99}]})") == "gift@1 costly@3 costly@3 cheap@4");
}

BOOST_AUTO_TEST_CASE(an_unwanted_goal_gives_way_to_a_wanted_skill) {
  BOOST_TEST(purchases_in(R"({"levels": 4, "policy": "synergy", "start": ["torch"], "skills": [
    {"id": "torch", "tags": "fire"}, {"id": "dull", "cost": 4},
    {"id": "flame", "tags": "fire", "min_level": 2}]})") == "flame@2");
}

BOOST_AUTO_TEST_CASE(the_random_player_aims_evenly_at_the_skills_in_reach) {
  constexpr std::string_view json = R"({"levels": 2, "skills": [{"id": "a", "cost": 2},
    {"id": "b", "max_rank": 2}, {"id": "beyond", "cost": 3}]})";
  BOOST_CHECK_SMALL(metric_of(json, "skill.a.taken_rate") - 0.5, rate_tolerance);
  BOOST_TEST(metric_of(json, "unspent_points_per_run") == 0);
}

BOOST_AUTO_TEST_CASE(the_points_are_spent_before_the_hand_opens) {
  BOOST_TEST(metric_of(R"({"levels": 1, "upgrades": [{"id": "card", "requires": "key"}],
    "skills": [{"id": "key"}]})",
                       "upgrade.card.taken_rate") == 1);
}

BOOST_AUTO_TEST_CASE(no_player_saves_for_a_skill_that_closes_first) {
  BOOST_TEST(purchases_in(R"({"levels": 5, "policy": "greedy", "skills": [
    {"id": "dear", "cost": 4, "until_level": 3, "value": 9}, {"id": "cheap"}]})") == "cheap@1");
}

BOOST_AUTO_TEST_CASE(the_build_player_buys_first_what_closes_first) {
  BOOST_TEST(purchases_in(R"({"levels": 6, "policy": "build:b", "builds": {"b": ["any", "brief"]},
    "skills": [{"id": "any", "cost": 2}, {"id": "step"},
               {"id": "brief", "cost": 2, "requires": "step", "until_level": 3}]})") ==
             "step@1 brief@3 any@5");
}

BOOST_AUTO_TEST_CASE(the_build_player_takes_a_dearer_way_if_the_cheap_one_closes_too_soon) {
  BOOST_TEST(purchases_in(R"({"levels": 4, "policy": "build:b", "builds": {"b": ["brief|dear"]},
    "skills": [{"id": "brief", "cost": 2, "until_level": 1}, {"id": "dear", "cost": 4}]})") ==
             "dear@4");
}

BOOST_AUTO_TEST_CASE(points_from_a_card_wait_for_the_next_level_and_bring_skills_into_reach) {
  BOOST_TEST(purchases_in(R"({"format": 2, "levels": 3, "skills": [{"id": "far", "cost": 8}],
    "upgrades": [{"id": "purse", "max_rank": 1, "changes": {"points": "+7"}}]})") == "far@2");
  BOOST_TEST(purchases_in(R"({"format": 2, "levels": 1, "skills": [{"id": "far", "cost": 4},
    {"id": "flaw", "cost": -3}]})") == "flaw@1 far@1");
}

BOOST_AUTO_TEST_CASE(a_skill_whose_slot_gets_room_again_is_as_likely_as_any_other) {
  constexpr std::string_view json = R"({"format": 2, "levels": 1, "skills": [
    {"id": "first", "slot": "s", "cost": 0}, {"id": "second", "slot": "s"}, {"id": "other"},
    {"id": "bag", "cost": 0, "requires": "first", "changes": {"slots.s": "+1"}}]})";
  BOOST_CHECK_SMALL(metric_of(json, "skill.second.taken_rate") - 0.5, rate_tolerance);
}

BOOST_AUTO_TEST_CASE(the_greedy_player_goes_by_the_next_rank_and_by_the_rolled_rarity) {
  BOOST_TEST(metric_of(R"({"format": 2, "levels": 4, "policy": "greedy",
    "upgrades": [{"id": "fading", "value": [9, 5, 1]}, {"id": "steady", "value": 3}]})",
                       "value_per_run") == 9 + 5 + 3 + 3);
  BOOST_CHECK_SMALL(metric_of(R"({"format": 2, "levels": 1, "rarities": {"common": 3, "rare": 1},
    "upgrades": [{"id": "a", "rarity": "any", "value": {"common": 0, "rare": 1}}]})",
                              "value_per_run") -
                        0.25,
                    rate_tolerance);
}

BOOST_AUTO_TEST_CASE(a_player_banishes_before_its_free_rerolls_and_neither_after_a_pick) {
  const std::vector<Override> set{{"starting_banishes", "1"}, {"free_rerolls", "1"}};
  BOOST_CHECK_SMALL(metric_of(one_gem_in_four, "banishes_per_run", set) - 0.75, rate_tolerance);
  BOOST_CHECK_SMALL(metric_of(one_gem_in_four, "rerolls_per_run", set) - 0.5, rate_tolerance);
  BOOST_TEST(metric_of(one_gem_in_four, "value_per_run",
                       {{"offer_size", "3"}, {"picks", "2"}, {"free_rerolls", "5"}}) == 9 + 1);
}

BOOST_AUTO_TEST_CASE(what_is_replaced_is_kept_from_a_banish_and_a_closed_card_counts_as_left) {
  constexpr std::string_view json =
      R"({"format": 2, "levels": 3, "offer_size": 1, "policy": "greedy",
    "upgrades": [{"id": "gem", "value": 9, "max_rank": 1, "min_level": 2}, {"id": "dud", "max_rank": 3, "min_level": 2},
      {"id": "gone", "max_rank": 9, "until_level": 1}], "skills": [{"id": "far", "cost": 9}]})";
  BOOST_TEST(metric_of(json, "banishes_per_run") > 0.4);
  BOOST_TEST(metric_of(json, "banishes_per_run", {{"skills.far.replaces", "dud"}}) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
