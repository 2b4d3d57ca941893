#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/design/schedule.hpp"
#include "sim/read/values/codes.hpp"
#include "tests/reach/path_checks.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_builds.hpp"
#include "tests/support/random_web.hpp"
#include "tests/support/small_design.hpp"

// Holds the path search to a visit of every state that play can reach.

namespace perksim {
namespace {

/// Asks in every manner, and follows each answer under the rules of play.
void check_goal(Searcher& searcher, PathQuery query, PathCost cheapest) {
  const Design& design = searcher.model.design();
  BOOST_TEST_INFO_SCOPE("to " << searcher.model.id(query.goal) << " at pace " << int(query.pace));
  for (const SearchStages stages : {SearchStages::both, SearchStages::best_first}) {
    query.stages = stages;
    query.aim = Aim::any;
    const Path any = searcher.finder.find(query);
    BOOST_TEST_REQUIRE(any.is_proved);
    BOOST_TEST_REQUIRE(any.exists() == cheapest.is_possible());
    query.aim = Aim::cheapest;
    const CheapestPaths found = searcher.finder.find_with_ties(query, default_search_steps);
    BOOST_TEST_REQUIRE(found.path.is_proved);
    BOOST_TEST_REQUIRE(found.path.cost == cheapest);
    if (!cheapest.is_possible()) continue;
    BOOST_TEST_REQUIRE(cost_of_following(design, query, found.path.steps) == cheapest);
    Random random(query.goal);
    BOOST_TEST_REQUIRE(
        cost_of_following(design, query, searcher.finder.draw(query, found, random)) == cheapest);
  }
}

/// Whether the design has a rule that the search takes to be kinder than it is (docs/paths.md).
bool is_taken_kindly(const Design& design) {
  const auto is_loose = [&](const Source& source) {
    return is_conditional(source) || source.is_changed || source.picks ||
           (source.weight && !source.choices.empty());
  };
  return design.picks > 1 || !design.recipe.empty() ||
         std::ranges::any_of(design.sources, is_loose) ||
         std::ranges::any_of(design.entries, [](const Entry& entry) {
           return std::ranges::any_of(entry.changes, &RuleChange::lowers);
         });
}

/// Counts the goals of such designs, and those for which the search is exact all the same.
struct KindAnswers {
  int all = 0;
  int exact = 0;

  void add(const Design& design, Pace pace) {
    Searcher searcher(design);
    const std::vector<PathCost> cheapest = cheapest_of_every_state(design, pace);
    for (GoalIndex goal = 0; goal < cheapest.size(); ++goal) {
      BOOST_TEST_INFO_SCOPE("to " << searcher.model.id(goal) << " at pace " << int(pace));
      const Path path = searcher.finder.find(searcher.query(pace, goal));
      BOOST_TEST_REQUIRE(path.is_proved);
      BOOST_TEST_REQUIRE(path.cost <= cheapest[goal]);
      ++all;
      exact += path.cost == cheapest[goal] ? 1 : 0;
    }
  }
};

/// Returns how many goals have a path.
int check_every_goal(const Design& design, Pace pace) {
  Searcher searcher(design);
  const std::vector<PathCost> cheapest = cheapest_of_every_state(design, pace);
  for (GoalIndex goal = 0; goal < cheapest.size(); ++goal)
    check_goal(searcher, searcher.query(pace, goal), cheapest[goal]);
  return static_cast<int>(std::ranges::count_if(cheapest, &PathCost::is_possible));
}

void add_random_rules(Random& random, RandomWeb& web) {
  const auto some = [&](int least, int most) { return least + random.below(most - least + 1); };
  web.rules = fmt::format(R"("slots": {{"few": {}}},)", some(1, 3));
  const bool has_branches = some(0, 1) == 0;
  for (int skill = 1; skill < web.size(); ++skill) {
    std::string& fields = web.fields[skill];
    const auto maybe = [&](int one_in, const char* field, const std::string& value) {
      if (random.below(one_in) == 0) fields += fmt::format(R"(, "{}": {})", field, value);
    };
    if (some(0, 11) == 0) web.costs[skill] = 0;
    if (has_branches) maybe(1, "branch", skill % 4 < 2 ? R"("west")" : R"("east")");
    maybe(10, "excludes", fmt::format(R"("n{}")", (skill + some(1, 6)) % web.size()));
    maybe(5, "slot", R"("few")");
    maybe(6, "min_spent", std::to_string(some(1, has_branches ? 4 : 9)));
    maybe(8, "min_level", std::to_string(some(2, 9)));
    maybe(5, "until_level", std::to_string(some(4, 12)));
    maybe(12, "requires", fmt::format(R"("n{}")", some(0, skill - 1)));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(every_rule)

BOOST_AUTO_TEST_CASE(small_designs_have_the_paths_that_brute_force_finds) {
  int with_a_path = 0;
  KindAnswers kind;
  for (int seed = 0; seed < cases_to_try(500); ++seed) {
    Random random(seed, 7);
    const std::string json = small_design(random, seed % 2 == 0 ? 1 : 0.5).json();
    BOOST_TEST_INFO_SCOPE(json);
    const Resolution resolved = resolution_of(json);
    const auto is_fatal = [](const Finding& finding) {
      return finding.severity == Severity::error && finding.code != &codes::unknown_reference;
    };
    if (std::ranges::any_of(resolved.findings, is_fatal)) continue;
    for (const Pace pace : {Pace::prompt, Pace::patient}) {
      if (is_taken_kindly(resolved.design)) {
        kind.add(resolved.design, pace);
      } else {
        with_a_path += check_every_goal(resolved.design, pace);
      }
    }
  }
  BOOST_TEST(with_a_path > 1000);
  BOOST_TEST(kind.all > 500);
  BOOST_TEST(kind.exact > 0.9 * kind.all);
  BOOST_TEST_MESSAGE(kind.exact << " of " << kind.all << " kind answers are exact");
}

BOOST_AUTO_TEST_CASE(so_do_builds_that_need_room_points_or_a_raised_weight) {
  int with_a_path = 0;
  for (int seed = 1; seed <= cases_to_try(300); ++seed) {
    const int upgrades = seed % 7;
    const std::string json = random_build_json(seed, upgrades, 6 - upgrades, seed % 4 == 0, true);
    BOOST_TEST_INFO_SCOPE(json);
    const Design design = design_from(json);
    with_a_path += check_every_goal(design, seed % 3 == 0 ? Pace::patient : Pace::prompt);
    if (seed % 4 != 0) with_a_path += check_every_goal(design, Pace::endless);
  }
  BOOST_TEST(with_a_path > 1000);
}

BOOST_AUTO_TEST_CASE(so_do_builds_with_many_options) {
  int with_a_path = 0;
  for (int seed = 1; seed <= cases_to_try(200); ++seed) {
    const int upgrades = seed % 4;
    const std::string json = random_build_json(seed, upgrades, 6 - upgrades, seed % 2 == 0);
    BOOST_TEST_INFO_SCOPE(json);
    with_a_path +=
        check_every_goal(design_from(json), seed % 3 == 0 ? Pace::patient : Pace::prompt);
  }
  BOOST_TEST(with_a_path > 500);
}

BOOST_AUTO_TEST_CASE(so_do_small_webs_with_gates_windows_and_conflicts) {
  int with_a_path = 0;
  for (int seed = 0; seed < cases_to_try(24); ++seed) {
    Random random(seed, 8);
    RandomWeb web = random_web(random, 4, 1 + seed % 3, 1 + seed % 2);
    add_random_rules(random, web);
    const std::string json = web.json(11);
    BOOST_TEST_INFO_SCOPE(json);
    with_a_path += check_every_goal(design_from(json), Pace::prompt);
  }
  BOOST_TEST(with_a_path > 150);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
