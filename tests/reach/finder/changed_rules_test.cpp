#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/reach/path_checks.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/skill_grid.hpp"

// The path search under replacements, changes, payouts and whole rewards.

namespace perksim {
namespace {

Design in_format_2(std::string_view json, const std::vector<Override>& overrides = {}) {
  return design_from(fmt::format(R"({{"format": 2, {})", json.substr(1)), overrides);
}

/// "a:1 b:2", "none" or "unknown", for the first build. A path must hold in play, unless it may
/// take two ranks of one upgrade from the same hand.
std::string way_in(std::string_view json, const std::vector<Override>& overrides = {}) {
  const Design design = in_format_2(json, overrides);
  Searcher searcher(design);
  const PathQuery query = searcher.query(Pace::prompt);
  const Path path = searcher.finder.find(query, 20'000'000);
  if (!path.is_proved) return "unknown";
  if (!path.exists()) return "none";
  if (design.picks == 1) BOOST_TEST(cost_of_following(design, query, path.steps) == path.cost);
  std::vector<std::string> steps;
  for (const PathStep& step : path.steps)
    steps.push_back(fmt::format("{}:{}", design.entries[step.entry].id, step.rank));
  return join(steps, " ");
}

bool has_a_way(std::string_view json, const std::vector<Override>& overrides = {}) {
  const std::string way = way_in(json, overrides);
  BOOST_TEST(way != "unknown");
  return way != "none";
}

/// Twenty weapons of five ranks for six slots, each with an evolution that only a chest holds.
std::string armoury(std::string_view build, int levels) {
  std::vector<std::string> upgrades;
  upgrades.reserve(20);
  for (int i = 0; i < 20; ++i) {
    upgrades.push_back(fmt::format(
        R"({{"id": "w{0}", "max_rank": 5, "slot": "arm", "tags": "plain", "sources": "level-up"}},
           {{"id": "e{0}", "max_rank": 1, "slot": "arm", "tags": "evolved", "sources": "chest",
             "requires": "w{0}:max", "replaces": "w{0}"}})",
        i));
  }
  return fmt::format(R"({{"levels": {}, "slots": {{"arm": 6}}, "builds": {{"b": [{}]}},
    "sources": [{{"id": "chest", "extra": true, "every": 5}}], "upgrades": [{}]}})",
                     levels, build, join(upgrades, ","));
}

BOOST_AUTO_TEST_SUITE(paths_under_changed_rules)

BOOST_AUTO_TEST_CASE(an_evolution_takes_its_weapons_place_and_frees_no_other) {
  constexpr std::string_view json =
      R"({"slots": {"arm": 2}, "builds": {"b": ["pike", "bow", "net"]},
    "upgrades": [{"id": "spear", "slot": "arm"}, {"id": "bow", "slot": "arm"}, {"id": "net", "slot": "bag"},
                 {"id": "pike", "slot": "arm", "replaces": "spear"}]})";
  BOOST_TEST(has_a_way(json));
  BOOST_TEST(!has_a_way(json, {{"upgrades.net.slot", "arm"}}));
}

BOOST_AUTO_TEST_CASE(a_place_is_freed_once_for_two_that_replace_the_same) {
  constexpr std::string_view json = R"({"slots": {"arm": 1}, "builds": {"b": ["pike", "lance"]},
    "upgrades": [{"id": "spear", "slot": "arm"}, {"id": "pike", "slot": "arm", "replaces": "spear"},
                 {"id": "lance", "slot": "arm", "replaces": "spear"}]})";
  BOOST_TEST(!has_a_way(json));
  BOOST_TEST(has_a_way(json, {{"slots.arm", "2"}}));
}

BOOST_AUTO_TEST_CASE(all_ranks_come_before_what_replaces_them) {
  constexpr std::string_view json = R"({"builds": {"b": ["pike", "spear:3"]},
    "upgrades": [{"id": "spear"}, {"id": "pike", "replaces": "spear", "until_level": 4}]})";
  BOOST_TEST(way_in(json) == "spear:3 pike:1");
  BOOST_TEST(way_in(json, {{"upgrades.pike.until_level", "3"}}) == "none");
}

BOOST_AUTO_TEST_CASE(a_union_makes_room_for_a_third) {
  BOOST_TEST(way_in(R"({"slots": {"arm": 2}, "builds": {"b": ["a", "b", "c"]}, "upgrades": [
    {"id": "a", "slot": "arm"}, {"id": "b", "slot": "arm"}, {"id": "c", "slot": "arm"},
    {"id": "union", "slot": "arm", "replaces": ["a", "b"]}]})")
                 .ends_with("union:1 c:1"));
}

BOOST_AUTO_TEST_CASE(room_is_credited_only_from_what_can_come_first) {
  constexpr std::string_view json =
      R"({"slots": {"arm": 1}, "builds": {"b": ["a", "b"]}, "upgrades": [
    {"id": "a", "slot": "arm"}, {"id": "b", "slot": "arm"}, {"id": "belt", "changes": {"slots.arm": "+1"}}]})";
  BOOST_TEST(way_in(json).starts_with("belt:1"));
  BOOST_TEST(!has_a_way(json, {{"upgrades.belt.excludes", "a"}}));
  BOOST_TEST(!has_a_way(json, {{"upgrades.belt.requires", R"(["a", "b"])"}}));
}

BOOST_AUTO_TEST_CASE(a_card_of_weight_0_needs_a_raiser_that_the_path_allows) {
  constexpr std::string_view json = R"({"builds": {"b": ["secret", "oath"]}, "upgrades": [
    {"id": "secret", "weight": 0}, {"id": "oath"}, {"id": "map", "changes": {"upgrades.secret.weight": "+1"}}]})";
  BOOST_TEST(way_in(json).starts_with("map:1"));
  BOOST_TEST(!has_a_way(json, {{"upgrades.oath.excludes", "map"}}));
  BOOST_TEST(!has_a_way(json, {{"upgrades.map.requires", "secret"}}));
}

BOOST_AUTO_TEST_CASE(a_source_is_opened_before_its_card) {
  BOOST_TEST(way_in(R"({"builds": {"b": ["gem"]}, "skills": [{"id": "pick", "max_rank": 3}],
    "sources": [{"id": "mine", "levels": [9], "extra": true, "requires": "pick:2"}],
    "upgrades": [{"id": "gem", "sources": "mine"}]})") == "pick:2 gem:1");
}

BOOST_AUTO_TEST_CASE(a_rank_is_paid_for_before_it_pays) {
  constexpr std::string_view json = R"({"levels": 3, "builds": {"b": ["crown"]}, "skills": [
    {"id": "crown", "cost": 6}, {"id": "bank", "cost": 3, "changes": {"points": "+6"}}]})";
  BOOST_TEST(way_in(json) == "bank:1 crown:1");
  BOOST_TEST(way_in(json, {{"skills.bank.cost", "4"}, {"skills.crown.cost", "4"}}) == "none");
  BOOST_TEST(way_in(json, {{"skills.crown.cost", "7"}}) == "none");
  BOOST_TEST(way_in(json, {{"levels", "6"}}) == "crown:1");
}

BOOST_AUTO_TEST_CASE(a_cost_below_0_pays_and_counts_nothing_toward_a_min_spent) {
  constexpr std::string_view json = R"({"levels": 1, "builds": {"b": ["crown"]}, "skills": [
    {"id": "crown", "cost": 5}, {"id": "flaw", "cost": -2, "max_rank": 3}]})";
  BOOST_TEST(way_in(json) == "flaw:2 crown:1");
  BOOST_TEST(way_in(json, {{"skills.crown.min_spent", "1"}}) == "none");
}

BOOST_AUTO_TEST_CASE(picks_are_counted_over_extra_sources_choices_and_hands) {
  constexpr std::string_view json = R"({"levels": 2, "builds": {"b": ["a:2", "b:2", "c:2"]},
    "sources": [{"id": "chest", "extra": true, "levels": [2], "chance": 0.1, "choices": {"1": 9, "4": 1}}],
    "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}]})";
  BOOST_TEST(has_a_way(json));
  BOOST_TEST(!has_a_way(json, {{"sources.chest.choices", "3"}}));
  BOOST_TEST(has_a_way(json, {{"sources.chest.choices", "0"}, {"picks", "3"}}));
  // One hand holds an upgrade once, however many picks it gives.
  BOOST_TEST(!has_a_way(json, {{"sources.chest.choices", "0"}, {"picks", "6"}, {"levels", "1"}}));
}

BOOST_AUTO_TEST_CASE(a_recipe_with_no_place_for_a_card_never_deals_it) {
  constexpr std::string_view json = R"({"hand": ["#gun"], "builds": {"b": ["hat"]},
    "upgrades": [{"id": "hat"}, {"id": "rifle", "tags": "gun"}]})";
  BOOST_TEST(!has_a_way(json));
  BOOST_TEST(has_a_way(json, {{"hand", R"(["#gun", "new"])"}}));
}

BOOST_AUTO_TEST_CASE(a_full_armoury_is_settled_either_way) {
  const char* const six = R"("e0", "e1", "e2", "e3", "e4", "e5")";
  BOOST_TEST(has_a_way(armoury(six, 30)));
  BOOST_TEST(has_a_way(armoury(R"("#evolved:6")", 30)));
  BOOST_TEST(!has_a_way(armoury(six, 29)));
  BOOST_TEST(!has_a_way(armoury(fmt::format(R"({}, "w6")", six), 60)));
  BOOST_TEST(!has_a_way(armoury(R"("#plain:7")", 60)));
  BOOST_TEST(!has_a_way(armoury(R"("#evolved:7")", 60)));
}

BOOST_AUTO_TEST_CASE(a_web_is_crossed_with_the_fewest_cards_that_pay_for_it) {
  const Design design = in_format_2(R"({"levels": 10, "builds": {"b": ["9-9", "9-0"]},
    "upgrades": [{"id": "tome", "max_rank": 9, "changes": {"points": "+2"}}], "skills": [)" +
                                    grid_of_skills(10) + "]}");
  Searcher searcher(design);
  const Path path = searcher.finder.find(searcher.query(Pace::prompt), 20'000'000);
  BOOST_TEST(path.is_proved);
  BOOST_TEST((path.cost == PathCost{5, 19}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
