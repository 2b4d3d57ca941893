#include "sim/study/affected_players.hpp"

#include <array>

#include <boost/test/unit_test.hpp>

#include "tests/support/pity_chain.hpp"

namespace perksim {
namespace {

constexpr std::string_view two_builds = R"({"levels": 6, "offer_size": 1,
  "upgrades": [{"id": "wick"}, {"id": "lamp", "requires": ["#oil"]}, {"id": "tar", "tags": ["oil"]}, {"id": "junk"}],
  "skills": [{"id": "grip"}, {"id": "swing", "requires": ["grip"]}, {"id": "idle"}],
  "builds": {"light": ["lamp"], "arm": ["swing"]}})";

/// Each added player with its stake, then each edit that the design's player cannot feel.
std::string affected_by(const Override& edit, std::vector<Override> given = {},
                        std::string_view json = two_builds) {
  constexpr std::array stakes{"rerolls", "value", "tags", "taste", "path", "indirect"};
  const Setup before = scenario_of(json, given).setup;
  given.push_back(edit);
  const AffectedPlayers affected = affected_players(before, scenario_of(json, given).setup);
  std::string text;
  for (const AffectedPlayer& player : affected.others) {
    text += player.policy + " " + stakes.at(static_cast<std::size_t>(player.stake)) + "; ";
  }
  for (const UnfeltEdit& unfelt : affected.unfelt) {
    text += unfelt.path + (unfelt.felt_by.empty() ? " felt by none; " : " unfelt; ");
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(affected)

BOOST_AUTO_TEST_CASE(a_build_is_affected_most_by_what_lies_on_its_path) {
  BOOST_TEST(affected_by({"upgrades.tar.weight", "2"}) == "build:light path; build:arm indirect; ");
  BOOST_TEST(affected_by({"skills.grip.cost", "2"}) == "build:light indirect; build:arm path; ");
  BOOST_TEST(affected_by({"points_per_level", "2"}) == "build:light indirect; build:arm path; ");
  BOOST_TEST(affected_by({"upgrades.junk.weight", "2"}) ==
             "build:light indirect; build:arm indirect; ");
  BOOST_TEST(affected_by({"builds.arm", "idle"}) == "build:arm path; ");
  BOOST_TEST(affected_by({"name", "other"}) == "");
}

BOOST_AUTO_TEST_CASE(rerolls_matter_to_those_who_are_seen_to_reroll) {
  const Override edit{"starting_rerolls", "0"};
  BOOST_TEST(affected_by(edit) == "build:light rerolls; starting_rerolls unfelt; ");
  BOOST_TEST(affected_by(edit, {{"policy", "build:light"}}) == "");
  BOOST_TEST(affected_by(edit, {{"tricks.reroll-banish", "false"}}) == "");
  const std::string_view alike =
      R"({"offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}]})";
  BOOST_TEST(affected_by(edit, {}, alike) == "starting_rerolls felt by none; ");
  BOOST_TEST(affected_by(edit, {{"upgrades.a.value", "5"}}, alike) ==
             "greedy rerolls; starting_rerolls unfelt; ");
}

BOOST_AUTO_TEST_CASE(values_matter_to_the_greedy_player_and_tags_to_synergy) {
  BOOST_TEST(affected_by({"skills.idle.tags", "oil"}, {{"builds", "{}"}}) == "synergy tags; ");
  BOOST_TEST(affected_by({"upgrades.junk.value", "5"}, {{"builds", "{}"}}) ==
             "greedy value; value unfelt; ");
  BOOST_TEST(affected_by({"upgrades.junk.value", "5"}, {{"builds", "{}"}, {"policy", "greedy"}}) ==
             "");
}

BOOST_AUTO_TEST_CASE(free_and_paid_out_rerolls_matter_to_those_who_reroll) {
  const Override shop{"sources", R"([{"id": "shop", "every": 2}])"};
  BOOST_TEST(affected_by({"free_rerolls", "1"}) == "build:light rerolls; free_rerolls unfelt; ");
  BOOST_TEST(affected_by({"sources.shop.free_rerolls", "1"}, {shop}) ==
             "build:light rerolls; free_rerolls unfelt; ");
  BOOST_TEST(affected_by({"upgrades.junk.changes.rerolls", "+1"}) ==
             "build:light rerolls; changes.rerolls unfelt; ");
  BOOST_TEST(affected_by({"skills.idle.changes.banishes", "+1"}) ==
             "build:light rerolls; changes.banishes unfelt; ");
}

BOOST_AUTO_TEST_CASE(a_value_by_rank_or_by_rarity_is_a_value) {
  BOOST_TEST(affected_by({"upgrades.junk.value", "[2, 1]"}, {{"upgrades.junk.value", "[2, 3]"}}) ==
             "greedy value; value unfelt; ");
  BOOST_TEST(affected_by({"upgrades.junk.value.common", "2"},
                         {{"upgrades.junk.value.common", "3"}}) == "greedy value; value unfelt; ");
}

BOOST_AUTO_TEST_CASE(what_helps_a_build_lies_on_its_path) {
  const std::string light = "build:light path; build:arm indirect; ";
  const std::string arm = "build:light indirect; build:arm path; ";
  BOOST_TEST(affected_by({"upgrades.junk.changes.upgrades.#oil.weight", "*2"}) == light);
  BOOST_TEST(affected_by({"upgrades.junk.changes.slots.s", "+1"}, {{"upgrades.lamp.slot", "s"}}) ==
             light);
  BOOST_TEST(affected_by({"upgrades.junk.replaces", "tar"}) == light);
  BOOST_TEST(affected_by({"upgrades.junk.weight", "2"},
                         {{"sources", R"([{"id": "s", "requires": "junk"}])"},
                          {"upgrades.lamp.sources", "s"}}) == light);
  BOOST_TEST(affected_by({"upgrades.junk.changes.points", "+1"}) == arm);
  BOOST_TEST(affected_by({"skills.idle.cost", "-1"}) == arm);
  BOOST_TEST(affected_by({"upgrades.junk.changes.offer_size", "+1"}) ==
             "build:light indirect; build:arm indirect; ");
}

BOOST_AUTO_TEST_CASE(
    a_player_with_a_taste_is_affected_by_its_numbers_and_by_the_tags_that_it_uses) {
  const std::vector<Override> given{
      {"builds", "null"}, {"players", R"({"a": {"#oil": 5}, "a.b": {"wick": 1, "skip": 1}})"}};
  BOOST_TEST(affected_by({"players.a.#oil", "2"}, given) == "player:a taste; players.a unfelt; ");
  BOOST_TEST(affected_by({"players.a.b.wick", "2"}, given) ==
             "player:a.b taste; players.a.b unfelt; ");
  BOOST_TEST(affected_by({"upgrades.junk.tags", "oil"}, given) ==
             "player:a taste; synergy tags; player:a.b indirect; ");
  BOOST_TEST(affected_by({"levels", "5"}, given) == "player:a indirect; player:a.b indirect; ");
  BOOST_TEST(affected_by({"starting_rerolls", "0"}, given) ==
             "player:a rerolls; starting_rerolls unfelt; ");
  BOOST_TEST(affected_by({"skip_rerolls", "0"}, given) == "skip_rerolls felt by none; ");
  BOOST_TEST(affected_by({"skip_rerolls", "0"}, {given[0], {"players.a", "#oil:5,skip:1"}}) ==
             "player:a rerolls; skip_rerolls unfelt; ");
  BOOST_TEST(affected_by({"players.c.junk", "2"}, given) == "");
  BOOST_TEST(affected_by({"players.c.junk", "2"}) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
