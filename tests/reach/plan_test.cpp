#include "sim/reach/plan.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_builds.hpp"
#include "tests/support/skill_grid.hpp"

namespace perksim {
namespace {

Plan plan_of_first_build(const Design& design, PlanLimits left = {}) {
  return cheapest_plan(Holdings(design), design.builds[0].requirement, left);
}

/// "a:1 b:2 = 0 picks, 3 points", or "none".
std::string path_in(std::string_view json, PlanLimits left = {}) {
  const Design design = design_from(json);
  const Plan plan = plan_of_first_build(design, left);
  BOOST_TEST(plan.is_proved);
  if (!plan.exists()) return "none";
  std::string text;
  for (const PlanStep& step : plan.steps) {
    text += fmt::format("{}:{} ", design.entries[step.entry].id, step.rank);
  }
  return text + fmt::format("= {} picks, {} points", plan.cost.picks, plan.cost.points);
}

/// Takes the steps rank by rank under the real rules, and returns what they cost.
PlanCost cost_of_following(const Design& design, const Plan& plan) {
  Holdings holdings(design);
  holdings.reach_level(design.levels);
  PlanCost cost;
  for (const PlanStep& step : plan.steps) {
    const Entry& entry = design.entries[step.entry];
    while (holdings.rank(step.entry) < step.rank) {
      BOOST_TEST_REQUIRE(holdings.blocks(step.entry) == 0U);
      const Points price = entry.is_skill ? entry.cost_of(holdings.rank(step.entry) + 1) : 0;
      cost = cost + PlanCost{entry.is_skill ? 0 : 1, price};
      holdings.gain(step.entry);
      holdings.spend(entry.branch, price);
    }
  }
  BOOST_TEST(holdings.holds(design.builds[0].requirement));
  return cost;
}

/// Made without the reader, which would take most of the test's time.
Design chain_of_skills(std::uint32_t length, bool has_cycles) {
  Design design;
  design.rarities.resize(1);
  design.sources.resize(1);
  const auto leaf = [](std::uint32_t entry) {
    return Requirement{Requirement::Kind::name, entry, 1};
  };
  for (EntryIndex index{0}; index < length; ++index) {
    Entry skill{.is_skill = true, .max_rank = 1};
    if (index > 0) skill.requirement = {.count = 1, .parts = {leaf(index - 1)}};
    if (index > 0 && index + 1 < length && has_cycles) {
      skill.requirement.parts.push_back(leaf(index + 1));
    }
    design.entries.push_back(skill);
    design.names.push_back({"", {index}});
  }
  design.builds.push_back({"end", {.count = 1, .parts = {leaf(length - 1)}}});
  return design;
}

BOOST_AUTO_TEST_SUITE(cheapest_path)

BOOST_AUTO_TEST_CASE(pays_a_shared_requirement_once) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["left|x", "right|y"]}, "skills": [
    {"id": "root", "cost": 4}, {"id": "left", "requires": "root"}, {"id": "right", "requires": "root"},
    {"id": "x", "cost": 4}, {"id": "y", "cost": 4}]})") ==
             "root:1 left:1 right:1 = 0 picks, 6 points");
}

BOOST_AUTO_TEST_CASE(goes_round_an_exclusion_and_a_full_slot) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["must", "rival|crowded|costly"]}, "skills": [
    {"id": "must", "slot": "hand"}, {"id": "rival", "excludes": "must"},
    {"id": "crowded", "slot": "hand"}, {"id": "costly", "cost": 5}]})") ==
             "must:1 costly:1 = 0 picks, 6 points");
}

BOOST_AUTO_TEST_CASE(reaches_a_min_spent_exactly) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["top"]}, "skills": [
    {"id": "two", "cost": 2, "max_rank": 3, "branch": "a"}, {"id": "three", "cost": 3, "branch": "a"},
    {"id": "elsewhere", "max_rank": 9, "branch": "z"}, {"id": "top", "min_spent": 5, "branch": "a"}]})") ==
             "two:1 three:1 top:1 = 0 picks, 6 points");
}

BOOST_AUTO_TEST_CASE(reaches_a_huge_min_spent_in_one_step) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["top"]}, "skills": [
    {"id": "dust", "max_rank": -1}, {"id": "top", "min_spent": 1000000000}]})") ==
             "dust:1000000000 top:1 = 0 picks, 1000000001 points");
}

BOOST_AUTO_TEST_CASE(enters_a_loop_by_the_option_outside_it) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["a", "b"]}, "skills": [
    {"id": "a", "requires": "b"}, {"id": "b", "requires": "a|door"}, {"id": "door", "cost": 3}]})") ==
             "door:1 b:1 a:1 = 0 picks, 5 points");
}

BOOST_AUTO_TEST_CASE(prefers_a_skill_to_a_card_while_the_points_last) {
  constexpr std::string_view json = R"({"builds": {"b": ["skill|card:2"]},
    "upgrades": [{"id": "card"}], "skills": [{"id": "skill", "cost": 5}]})";
  BOOST_TEST(path_in(json) == "skill:1 = 0 picks, 5 points");
  BOOST_TEST(path_in(json, {.points = 4}) == "card:2 = 2 picks, 0 points");
  BOOST_TEST(path_in(json, {.picks = 1, .points = 4}) == "none");
}

BOOST_AUTO_TEST_CASE(leaves_out_what_no_level_will_offer) {
  constexpr std::string_view json = R"({"levels": 9, "sources": [{"id": "early", "to": 3}],
    "builds": {"b": ["never|too-late|gift|slow:3"]}, "upgrades": [{"id": "never", "weight": 0},
    {"id": "too-late", "min_level": 10}, {"id": "gift", "sources": "early"}, {"id": "slow"}]})";
  BOOST_TEST(path_in(json, {.first_choice = 3}) == "gift:1 = 1 picks, 0 points");
  BOOST_TEST(path_in(json, {.first_choice = 4}) == "slow:3 = 3 picks, 0 points");
}

BOOST_AUTO_TEST_CASE(matches_brute_force_on_random_designs) {
  int possible = 0;
  constexpr int designs = 600;
  for (int seed = 1; seed <= designs; ++seed) {
    const int upgrades = seed % 3;
    const std::string json = random_build_json(seed, upgrades, 6 - upgrades);
    BOOST_TEST_INFO_SCOPE(json);
    const Design design = design_from(json);
    const Plan plan = plan_of_first_build(design, {.points = design.levels});
    const PlanCost best =
        cheapest_by_brute_force(Holdings(design), design.builds[0].requirement, design.levels);
    BOOST_TEST(plan.is_proved);
    BOOST_TEST((plan.cost == best));
    if (!plan.exists()) continue;
    BOOST_TEST((cost_of_following(design, plan) == best));
    ++possible;
  }
  BOOST_TEST((possible > designs / 4 && possible < designs));
}

BOOST_AUTO_TEST_CASE(walks_a_very_long_chain) {
  const Plan plain = plan_of_first_build(chain_of_skills(100'000, false));
  BOOST_TEST(plain.is_proved);
  BOOST_TEST(plain.cost.points == 100'000);
  BOOST_TEST(plain.steps.front().entry == 0U);
}

BOOST_AUTO_TEST_CASE(finds_the_way_down_a_long_chain_of_loops) {
  BOOST_TEST(plan_of_first_build(chain_of_skills(5'000, true)).cost.points == 5'000);
}

BOOST_AUTO_TEST_CASE(crosses_a_web_in_which_any_neighbour_opens_a_skill) {
  constexpr int side = 12;
  const Design design =
      design_from(R"({"builds": {"b": ["11-11"]}, "skills": [)" + grid_of_skills(side) + "]}");
  const Plan plan = plan_of_first_build(design);
  BOOST_TEST(plan.is_proved);
  BOOST_TEST(cost_of_following(design, plan).points == 2 * side - 1);
}

BOOST_AUTO_TEST_CASE(says_when_it_was_cut_short) {
  // Even prices can never add up to the odd `min_spent`, so no plan meets the lower bound.
  std::vector<std::string> skills{R"({"id": "top", "min_spent": 41})"};
  for (int skill = 0; skill < 40; ++skill)
    skills.push_back(fmt::format(R"({{"id": "s{}", "cost": 2}})", skill));
  const Design design =
      design_from(R"({"builds": {"b": ["top"]}, "skills": [)" + join(skills, ",") + "]}");
  const PlanGraph graph(design, design.tricks, design.builds[0].requirement);
  PlanSnapshot snapshot;
  snapshot.read(graph, Holdings(design), 1, 100);
  const Plan plan = cheapest_plan(graph, snapshot, 10'000);
  BOOST_TEST(!plan.is_proved);
  BOOST_TEST(cost_of_following(design, plan).points == 43);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
