#include "sim/reach/finder/path_finder.hpp"

#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/reach/path_checks.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/skill_grid.hpp"

namespace perksim {
namespace {

Path path_to_first_build(const Design& design) {
  Searcher searcher(design);
  return searcher.finder.find(searcher.query(Pace::endless));
}

std::string steps_text(const Design& design, const std::vector<PathStep>& steps) {
  std::string text;
  for (const PathStep& step : steps)
    text += fmt::format("{}:{} ", design.entries[step.entry].id, step.rank);
  return text;
}

/// "a:1 b:2 = 0 picks, 3 points", or "none".
std::string path_in(std::string_view json, const std::vector<Override>& overrides = {},
                    Level level = 1) {
  const Design design = design_from(json, overrides);
  Searcher searcher(design);
  searcher.finder.start_from({.level = level});
  const Path path = searcher.finder.find(searcher.query(Pace::prompt));
  BOOST_TEST(path.is_proved);
  if (!path.exists()) return "none";
  return steps_text(design, path.steps) +
         fmt::format("= {} picks, {} points", path.cost.picks, path.cost.points);
}

/// By id, the share of 3,000 drawn paths that hold the entry. 4 standard errors are under 0.04.
std::map<std::string, double> shares_of_draws(std::string_view json) {
  constexpr int draws = 3000;
  const Design design = design_from(json);
  Searcher searcher(design);
  const PathQuery query = searcher.query(Pace::prompt);
  const CheapestPaths paths = searcher.finder.find_with_ties(query, default_search_steps);
  std::map<std::string, double> shares;
  Random random;
  for (int draw = 0; draw < draws; ++draw) {
    for (const PathStep& step : searcher.finder.draw(query, paths, random))
      shares[design.entries[step.entry].id] += 1.0 / draws;
  }
  return shares;
}

void check_even(std::string_view build, std::string_view skills, double share) {
  auto shares = shares_of_draws(
      fmt::format(R"({{"builds": {{"goal": [{}]}}, "skills": [{}]}})", build, skills));
  for (const char* id : {"a", "b", "c"})
    BOOST_TEST(std::abs(shares[id] - share) < 0.04,
               id << " is in " << shares[id] << " for " << build);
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
             "root:1 right:1 left:1 = 0 picks, 6 points");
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
  BOOST_TEST(path_in(R"({"builds": {"b": ["top"]}, "points_per_level": 1e9, "skills": [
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
  BOOST_TEST(path_in(json, {{"levels", "4"}}) == "card:2 = 2 picks, 0 points");
  BOOST_TEST(path_in(json, {{"levels", "1"}}) == "none");
}

BOOST_AUTO_TEST_CASE(leaves_out_what_no_level_will_offer) {
  constexpr std::string_view json = R"({"levels": 9, "sources": [{"id": "early", "to": 3}],
    "builds": {"b": ["never|too-late|gift|slow:3"]}, "upgrades": [{"id": "never", "weight": 0},
    {"id": "too-late", "min_level": 10}, {"id": "gift", "sources": "early"}, {"id": "slow"}]})";
  BOOST_TEST(path_in(json, {}, 3) == "gift:1 = 1 picks, 0 points");
  BOOST_TEST(path_in(json, {}, 4) == "slow:3 = 3 picks, 0 points");
}

BOOST_AUTO_TEST_CASE(puts_off_the_ranks_that_can_wait) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["base:3", "early"]}, "skills": [
    {"id": "base", "max_rank": 3}, {"id": "early", "requires": "base", "until_level": 2}]})") ==
             "base:1 early:1 base:3 = 0 picks, 4 points");
}

BOOST_AUTO_TEST_CASE(pays_for_a_second_option_that_opens_in_time) {
  BOOST_TEST(path_in(R"({"builds": {"b": ["slow", "early"]}, "skills": [
    {"id": "slow", "min_level": 9}, {"id": "quick"},
    {"id": "early", "requires": "slow|quick", "until_level": 3}]})") ==
             "quick:1 early:1 slow:1 = 0 picks, 3 points");
}

BOOST_AUTO_TEST_CASE(shows_the_same_path_whatever_the_order_of_the_file) {
  const auto path_with = [](bool is_reversed) {
    std::vector<std::string> skills;
    for (const std::string& skill : split(grid_of_skills(7), '}')) {
      if (!skill.empty()) skills.push_back(skill.substr(skill.find('{')) + "}");
    }
    if (is_reversed) std::ranges::reverse(skills);
    return path_in(R"({"builds": {"b": ["6-6", "6-2", "1-5"]}, "skills": [)" + join(skills, ",") +
                   "]}");
  };
  BOOST_TEST(path_with(false) == path_with(true));
}

BOOST_AUTO_TEST_CASE(draws_each_of_the_ways_that_tie_equally_often) {
  const std::string plain =
      R"({"id": "a", "tags": "t"}, {"id": "b", "tags": "t"}, {"id": "c", "tags": "t"}, )";
  check_even(R"("a|b|c")", plain, 1.0 / 3);
  check_even(R"("#t:2")", plain, 2.0 / 3);
  check_even(R"("top")", plain + R"({"id": "top", "min_spent": 2})", 2.0 / 3);
  check_even(R"("x|y|z")", plain + R"({"id": "x", "requires": ["a", "b"]},
    {"id": "y", "requires": ["b", "c"]}, {"id": "z", "requires": ["a", "c"]})",
             2.0 / 3);
  check_even(R"("a|b|c", "d|e")",
             plain + R"({"id": "d", "excludes": ["a", "b", "c"]}, {"id": "e", "cost": 2})",
             1.0 / 3);
  check_even(R"("a|b|c")",
             R"({"id": "a", "cost": 0}, {"id": "b", "cost": 0}, {"id": "c", "cost": 0})", 1.0 / 3);
}

BOOST_AUTO_TEST_CASE(draws_the_mirror_images_in_a_web_equally_often) {
  auto shares = shares_of_draws(R"({"builds": {"b": ["5-2", "2-5", "5-5"]}, "skills": [)" +
                                grid_of_skills(6) + "]}");
  BOOST_TEST(std::abs(shares["1-0"] - 0.5) < 0.04);
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < x; ++y)
      BOOST_TEST(std::abs(shares[fmt::format("{}-{}", x, y)] - shares[fmt::format("{}-{}", y, x)]) <
                 0.08);
  }
}

BOOST_AUTO_TEST_CASE(walks_a_very_long_chain) {
  const Path plain = path_to_first_build(chain_of_skills(100'000, false));
  BOOST_TEST(plain.is_proved);
  BOOST_TEST(plain.cost.points == 100'000);
  BOOST_TEST(plain.steps.front().entry == 0U);
}

BOOST_AUTO_TEST_CASE(finds_the_way_down_a_long_chain_of_loops) {
  BOOST_TEST(path_to_first_build(chain_of_skills(5'000, true)).cost.points == 5'000);
}

BOOST_AUTO_TEST_CASE(crosses_a_web_in_which_any_neighbour_opens_a_skill) {
  constexpr int side = 12;
  const Design design =
      design_from(R"({"builds": {"b": ["11-11"]}, "skills": [)" + grid_of_skills(side) + "]}");
  const Path path = path_to_first_build(design);
  BOOST_TEST(path.is_proved);
  BOOST_TEST(path.cost.points == 2 * side - 1);
}

BOOST_AUTO_TEST_CASE(knows_that_even_prices_overshoot_an_odd_min_spent) {
  const Design design =
      design_from(R"({"builds": {"b": ["top"]}, "skills": [)" + skills_with_a_hard_top() + "]}",
                  {{"skills.odd.cost", "100"}, {"skills.top.cost", "2"}});
  const Path path = path_to_first_build(design);
  BOOST_TEST((path.is_proved && path.cost.points == 44));
}

BOOST_AUTO_TEST_CASE(says_when_it_was_cut_short) {
  const Design design =
      design_from(R"({"builds": {"b": ["top"]}, "skills": [)" + skills_with_a_hard_top() + "]}");
  Searcher searcher(design);
  const Path path = searcher.finder.find(searcher.query(Pace::endless), 100'000);
  BOOST_TEST(!path.is_proved);
  BOOST_TEST(path.cost.points == 43);
  BOOST_TEST(path.lower_bound.points == 42);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
