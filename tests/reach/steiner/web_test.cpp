#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/reach/path_checks.hpp"
#include "tests/support/linted.hpp"
#include "tests/support/random_web.hpp"
#include "tests/support/setups.hpp"

// Holds the path search, and lint and the player with it, to an independent Steiner tree.

namespace perksim {
namespace {

/// Returns the steps of the path.
std::vector<PathStep> check_web(const RandomWeb& web, std::optional<int> cost) {
  const Design design = design_from(web.json(cost.value_or(limits::levels)));
  Searcher searcher(design);
  const PathQuery query = searcher.query(Pace::prompt);
  const Path path = searcher.finder.find(query);
  BOOST_TEST_REQUIRE(path.is_proved);
  BOOST_TEST_REQUIRE(path.cost == (cost ? PathCost{0, *cost} : PathCost::never()));
  if (cost) BOOST_TEST_REQUIRE(cost_of_following(design, query, path.steps) == path.cost);
  return path.steps;
}

bool is_out_of_budget(const std::string& json) {
  const Resolution result = linted(json);
  const GoalIndex build = result.design.entry_count();
  return std::ranges::any_of(result.findings, [&](const Finding& finding) {
    BOOST_TEST(finding.code->name != "search-cut-short");
    const bool names_it = finding.id == "goal" || std::ranges::count(finding.blocked, build) > 0;
    return std::string_view(finding.code->name) == "out-of-budget" && names_it;
  });
}

void check_lint_and_player(const RandomWeb& web, int cost) {
  if (cost > 1) BOOST_TEST(is_out_of_budget(web.json(cost - 1)));
  BOOST_TEST(!is_out_of_budget(web.json(cost)));
  Setup setup = setup_as_designed(design_from(web.json(cost)));
  setup.policy = {Policy::Kind::build, BuildIndex{0}};
  const Measurements played = measure_runs(setup, 20);
  BOOST_TEST(played.find("build.goal.done_rate")->value == 1);
  BOOST_TEST(played.cut_short_runs == 0U);
}

/// The best of the trees that leave out one skill of each group.
std::optional<int> cost_without_one_of_each(const RandomWeb& web,
                                            std::span<const std::vector<int>> groups,
                                            std::vector<int> banned = {}) {
  if (groups.empty()) return steiner_cost(web, banned);
  std::optional<int> best;
  banned.push_back(0);
  for (const int skill : groups.front()) {
    banned.back() = skill;
    const std::optional<int> cost = cost_without_one_of_each(web, groups.subspan(1), banned);
    if (cost && (!best || *cost < *best)) best = cost;
  }
  return best;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(webs)

BOOST_AUTO_TEST_CASE(the_cheapest_path_is_the_steiner_tree) {
  for (int seed = 0; seed < cases_to_try(16); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 9);
    const int side = seed % 8 == 7 ? 30 : 6 + static_cast<int>(random.below(16));
    const RandomWeb web = random_web(random, side, 1 + seed % 8, seed / 8 % 2 == 0 ? 1 : 3);
    const int cost = steiner_cost(web).value_or(0);
    check_web(web, cost);
    if (seed < 8 || side < 30) check_lint_and_player(web, cost);
  }
}

BOOST_AUTO_TEST_CASE(conflicts_on_the_cheapest_path_are_gone_round) {
  int detours = 0;
  for (int seed = 0; seed < cases_to_try(12); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 10);
    RandomWeb web = random_web(random, 8 + seed % 12, 3 + seed % 3, 1 + seed % 4);
    web.rules = R"("slots": {"two": 2},)";
    const std::optional<int> plain = steiner_cost(web);
    std::optional<int> cost = plain;
    // Each conflict is put on the path that is the cheapest so far.
    std::vector<std::vector<int>> groups;
    for (const std::size_t size : {2, 3, 2}) {
      std::vector<PathStep> steps = check_web(web, cost);
      std::erase_if(steps, [&](PathStep step) { return !web.fields[step.entry].empty(); });
      if (steps.size() < size) break;
      std::vector<int>& group = groups.emplace_back();
      while (group.size() < size) {
        const auto step = steps.begin() + random.below(steps.size());
        group.push_back(static_cast<int>(step->entry));
        steps.erase(step);
      }
      for (const int skill : group) web.fields[skill] = size == 3 ? R"(, "slot": "two")" : " ";
      if (size == 2) web.fields[group[0]] = fmt::format(R"(, "excludes": "n{}")", group[1]);
      cost = cost_without_one_of_each(web, groups);
    }
    check_web(web, cost);
    if (cost) check_lint_and_player(web, *cost);
    detours += cost != plain ? 1 : 0;
  }
  BOOST_TEST(detours >= 4);
}

BOOST_AUTO_TEST_CASE(a_goal_that_closes_early_is_reached_by_a_shortest_way) {
  int detours = 0;
  for (int seed = 0; seed < cases_to_try(10); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 11);
    RandomWeb web = random_web(random, 14, 5, 1 + seed % 3);
    RandomWeb alone = web;
    alone.goals.resize(1);
    const int distance = steiner_cost(alone).value_or(0);
    web.fields[web.goals[0]] = fmt::format(R"(, "until_level": {})", distance);
    const Design design = design_from(web.json(1000));
    Searcher searcher(design);
    const Path path = searcher.finder.find(searcher.query(Pace::prompt));
    BOOST_TEST_REQUIRE((path.is_proved && path.exists()));
    check_lint_and_player(web, static_cast<int>(path.cost.points));
    detours += path.cost.points > steiner_cost(web).value_or(0) ? 1 : 0;

    if (distance == 1) continue;
    web.fields[web.goals[0]] = fmt::format(R"(, "until_level": {})", distance - 1);
    check_web(web, std::nullopt);
  }
  BOOST_TEST(detours >= 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
