#include <cstdlib>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/run/trace.hpp"
#include "tests/support/every_state.hpp"
#include "tests/support/random_builds.hpp"
#include "tests/support/random_web.hpp"
#include "tests/support/setups.hpp"
#include "tests/support/skill_grid.hpp"

namespace perksim {
namespace {

constexpr Policy first_build{Policy::Kind::build, BuildIndex{0}};

Setup build_setup(std::string_view json) {
  Setup setup = setup_as_designed(design_from(json));
  setup.policy = first_build;
  return setup;
}

Metric first_build_done(const Setup& setup, std::uint64_t runs) {
  return *measure_runs(setup, runs).find("build." + setup.design->builds[0].id + ".done_rate");
}

/// Counts the designs in which one player beats the other beyond their 95% intervals.
struct Contest {
  void add(int seed, Setup setup) {
    constexpr std::uint64_t runs = 200;
    const Metric planned = first_build_done(setup, runs);
    setup.policy = {};
    const Metric by_chance = first_build_done(setup, runs);
    if (planned.low > by_chance.high) ++won;
    if (planned.high < by_chance.low) lost.insert(seed);
  }

  int won = 0;
  std::set<int> lost;  ///< seeds
};

/// PERKSIM_LONG_TESTS asks for twenty times as many.
int designs_to_try(int usual) { return std::getenv("PERKSIM_LONG_TESTS") ? 20 * usual : usual; }

/// A run's events applied to holdings of its own.
struct ReplayedRun {
  explicit ReplayedRun(const Design& design) : holdings(design) {}

  void apply(const Event& event) {
    const EntryIndex index = event.card.card.upgrade;
    if (event.kind == Event::Kind::level) holdings.reach_level(event.level);
    if (event.kind == Event::Kind::banish) holdings.banish(index);
    if (event.kind == Event::Kind::pick && holdings.is_live(index)) holdings.gain(index);
    if (event.kind != Event::Kind::buy) return;
    const Entry& skill = holdings.design().entries[index];
    const Points price = skill.cost_of(holdings.rank(index) + 1);
    holdings.gain(index);
    holdings.spend(skill.branch, price);
    spent += price;
  }
  bool is_done() const { return holdings.done_at(first_build.build) != 0; }
  PathCost cheapest_rest() const {
    const Design& design = holdings.design();
    return cheapest_by_brute_force(holdings, design.builds[0].requirement, design.levels - spent);
  }

  Holdings holdings;
  Points spent = 0;
};

/// By brute force.
bool fits_a_run(const Design& design) {
  bool fits = false;
  for_every_state(design, Pace::prompt, [&](const Holdings& holdings) {
    fits = fits || holdings.done_at(first_build.build) != 0;
  });
  return fits;
}

/// How many of so many runs have an event of this kind on this entry before the build is done.
int runs_with_early(const Setup& setup, Event::Kind kind, std::string_view id, int runs) {
  const EntryIndex entry = find_entry(*setup.design, id);
  int count = 0;
  for (int run = 1; run <= runs; ++run) {
    ReplayedRun replay(*setup.design);
    for (const Event& event : trace_run(setup, 1, run)) {
      if (replay.is_done()) break;
      replay.apply(event);
      if (event.kind != kind || event.card.card.upgrade != entry) continue;
      ++count;
      break;
    }
  }
  return count;
}

BOOST_AUTO_TEST_SUITE(build_player)

BOOST_AUTO_TEST_CASE(follows_the_cheapest_path_in_a_tree) {
  int finished = 0;
  for (int seed = 1; seed <= designs_to_try(300); ++seed) {
    const std::string json = random_build_json(seed, 0, 6);
    BOOST_TEST_INFO_SCOPE(json);
    const Setup setup = build_setup(json);
    ReplayedRun replay(*setup.design);
    const PathCost best = replay.cheapest_rest();
    for (const Event& event : trace_run(setup, 1, 1)) {
      if (!replay.is_done()) replay.apply(event);
    }
    BOOST_TEST(replay.is_done() == best.is_possible());
    if (!replay.is_done()) continue;
    BOOST_TEST(replay.spent == best.points);
    ++finished;
  }
  BOOST_TEST(finished > 100);
}

BOOST_AUTO_TEST_CASE(always_finishes_a_tree_that_fits_its_windows) {
  int finished = 0;
  for (int seed = 1; seed <= designs_to_try(200); ++seed) {
    const std::string json = random_build_json(seed, 0, 6, true);
    BOOST_TEST_INFO_SCOPE(json);
    const Setup setup = build_setup(json);
    const bool fits = fits_a_run(*setup.design);
    BOOST_TEST(first_build_done(setup, 10).value == (fits ? 1 : 0));
    finished += fits ? 1 : 0;
  }
  BOOST_TEST(finished > 60);
}

BOOST_AUTO_TEST_CASE(holds_points_back_for_a_skill_that_opens_late_and_closes_soon) {
  const Setup setup = build_setup(R"({"levels": 9, "builds": {"b": ["slow:5", "brief"]}, "skills": [
    {"id": "slow", "max_rank": 5}, {"id": "brief", "cost": 4, "min_level": 5, "until_level": 5}]})");
  BOOST_TEST(first_build_done(setup, 10).value == 1);
}

BOOST_AUTO_TEST_CASE(takes_each_of_two_equal_ways_in_half_of_the_runs) {
  for (const char* ways : {R"({"id": "a"}, {"id": "b"})", R"({"id": "b"}, {"id": "a"})"}) {
    const Setup setup = build_setup(R"({"levels": 2, "builds": {"top": ["top"]}, "skills": [)" +
                                    std::string(ways) + R"(, {"id": "top", "requires": "a|b"}]})");
    const Measurements result = measure_runs(setup, 10'000);
    BOOST_TEST(result.find("build.top.done_rate")->value == 1);
    BOOST_TEST(std::abs(result.find("skill.a.taken_rate")->value - 0.5) <
               0.02);  // 4 standard errors
  }
}

BOOST_AUTO_TEST_CASE(gets_the_items_that_fit_when_the_whole_build_does_not) {
  const Setup setup =
      build_setup(R"({"levels": 8, "builds": {"b": ["7-7", "2-2", "0-3"]}, "skills": [)" +
                  grid_of_skills(8) + "]}");
  const Measurements result = measure_runs(setup, 50);
  BOOST_TEST(result.find("build.b.missing.7-7")->value == 1);
  BOOST_TEST(result.find("build.b.missing.2-2")->value == 0);
  BOOST_TEST(result.find("build.b.missing.0-3")->value == 0);
}

BOOST_AUTO_TEST_CASE(finds_another_way_when_a_card_blocks_its_plan) {
  const Setup setup =
      build_setup(R"({"levels": 7, "tricks": {"pick-three": false}, "builds": {"b": ["near|far"]},
    "upgrades": [{"id": "curse", "excludes": "near"}],
    "skills": [{"id": "near", "min_level": 3}, {"id": "far", "cost": 7}, {"id": "junk", "max_rank": 9}]})");
  BOOST_TEST(first_build_done(setup, 20).value == 1);
}

BOOST_AUTO_TEST_CASE(does_not_count_on_a_purchase_after_the_last_pick) {
  const Setup setup = build_setup(R"({"levels": 8, "builds": {"b": ["cap", "relic"]},
    "upgrades": [{"id": "relic", "min_level": 8}], "skills": [{"id": "a"}, {"id": "cap", "requires": "relic|a"}]})");
  BOOST_TEST(first_build_done(setup, 20).value == 1);
}

BOOST_AUTO_TEST_CASE(takes_the_card_that_a_skill_waits_for_first) {
  const Setup setup = build_setup(R"({"levels": 4, "builds": {"b": ["x:3", "cap"]},
    "upgrades": [{"id": "x"}, {"id": "key"}], "skills": [{"id": "cap", "requires": "key"}]})");
  BOOST_TEST(first_build_done(setup, 100).value == 1);
}

BOOST_AUTO_TEST_CASE(buys_a_skill_before_a_forced_card_can_take_its_slot) {
  const Setup setup = build_setup(
      R"({"levels": 6, "tricks": {"pick-three": false}, "builds": {"b": ["big", "stance"]},
    "upgrades": [{"id": "cloak", "slot": "s"}], "skills": [{"id": "big", "cost": 4}, {"id": "stance", "slot": "s"}]})");
  BOOST_TEST(first_build_done(setup, 50).value == 1);
}

BOOST_AUTO_TEST_CASE(spends_spare_points_to_open_a_card_without_waiting_for_another) {
  const Setup setup = build_setup(R"({"levels": 9, "builds": {"b": ["nova", "mastery"]},
    "upgrades": [{"id": "nova", "requires": "key|mastery"}, {"id": "lore", "min_level": 5}],
    "skills": [{"id": "key"}, {"id": "mastery", "requires": "lore"}]})");
  BOOST_TEST(runs_with_early(setup, Event::Kind::buy, "key", 10) == 10);
}

BOOST_AUTO_TEST_CASE(favours_no_item_of_its_build) {
  const auto check_alike = [](std::string_view json, const char* one, const char* other) {
    const Measurements result = measure_runs(build_setup(json), 10'000);
    const double share = result.find(one)->value;
    BOOST_TEST((share > 0.2 && std::abs(share - result.find(other)->value) < 0.04),
               json);  // 4 standard errors
  };
  check_alike(R"({"levels": 1, "builds": {"b": ["x", "y"]}, "skills": [{"id": "x"}, {"id": "y"}]})",
              "build.b.missing.x", "build.b.missing.y");
  check_alike(
      R"({"levels": 2, "builds": {"b": ["x", "y"], "first": ["x"], "second": ["y"]}, "skills": [{"id": "x"}, {"id": "y"}]})",
      "level.1.build.first.done_rate", "level.1.build.second.done_rate");
  check_alike(R"({"levels": 2, "builds": {"b": ["p|q", "r|s"]}, "skills": [
    {"id": "p", "slot": "one"}, {"id": "q"}, {"id": "r", "slot": "one"}, {"id": "s"}]})",
              "skill.p.taken_rate", "skill.r.taken_rate");
}

BOOST_AUTO_TEST_CASE(never_makes_its_build_impossible) {
  int checked = 0;
  for (int seed = 1; seed <= designs_to_try(150); ++seed) {
    const std::string json = random_build_json(seed, 5, 2);
    BOOST_TEST_INFO_SCOPE(json);
    const Setup setup = build_setup(json);
    ReplayedRun replay(*setup.design);
    if (!fits_a_run(*setup.design)) continue;
    for (const Event& event : trace_run(setup, seed, 1)) replay.apply(event);
    BOOST_TEST(replay.cheapest_rest().is_possible());
    ++checked;
  }
  BOOST_TEST(checked > 50);
}

BOOST_AUTO_TEST_CASE(finishes_a_random_build_at_least_as_often_as_chance) {
  Contest contest;
  for (int seed = 1; seed <= designs_to_try(80); ++seed) {
    Setup setup = build_setup(random_build_json(seed, 4 + seed % 6, seed % 4));
    if (seed % 5 == 0) setup.tricks = Tricks::all_off();
    contest.add(seed, setup);
  }
  for (const int seed : contest.lost) BOOST_ERROR("behind with seed " << seed);
  BOOST_TEST(contest.won > designs_to_try(20));
}

BOOST_AUTO_TEST_CASE(finishes_at_least_as_often_as_chance_under_any_rules) {
  Contest contest;
  for (int seed = 1; seed <= designs_to_try(60); ++seed) {
    Random random(seed);
    Setup setup = build_setup(random_design_text(random, 6 + seed % 12, seed % 5));
    setup.tricks = random_tricks(random);
    contest.add(seed, setup);
  }
  // Very rarely, getting one part early moves pity off the level that offers the next, which the
  // player does not foresee. So the long form allows two designs in 1,200, and the usual form none.
  BOOST_TEST(std::ssize(contest.lost) <= designs_to_try(60) / 500);
  BOOST_TEST(contest.won > designs_to_try(10));
}

BOOST_AUTO_TEST_CASE(plays_a_run_alike_whatever_it_played_before) {
  for (int seed = 1; seed <= 20; ++seed) {
    const Setup setup = build_setup(random_build_json(seed, 6, 3));
    Sums one_by_one;
    for (std::uint64_t run = 0; run < 12; ++run) {
      one_by_one.add(simulate(std::span(&setup, 1), {7, run, 1}, {})[0]);
    }
    BOOST_TEST((one_by_one == simulate(std::span(&setup, 1), {7, 0, 12}, {})[0]));
  }
}

BOOST_AUTO_TEST_CASE(keeps_to_a_cheapest_path_in_a_web_whichever_cards_come) {
  Random random(3);
  RandomWeb web = random_web(random, 12, 4, 1);
  // Any two of the cards will do, and each hand has one. The last needs a skill on every path.
  web.rules = fmt::format(
      R"("upgrades": [{{"id": "a", "tags": "t", "max_rank": 1}}, {{"id": "b", "tags": "t", "max_rank": 1}},
    {{"id": "c", "tags": "t", "max_rank": 1}}, {{"id": "d", "tags": "t", "requires": "n{}"}}],)",
      web.goals[0]);
  web.other_goals = R"(, "#t:2")";
  const Setup setup = build_setup(web.json(steiner_cost(web).value_or(0)));
  Sums one_by_one;
  for (std::uint64_t run = 0; run < 12; ++run)
    one_by_one.add(simulate(std::span(&setup, 1), {7, run, 1}, {})[0]);
  BOOST_TEST((one_by_one == simulate(std::span(&setup, 1), {7, 0, 12}, {})[0]));
  const Measurements result = measure(*setup.design, one_by_one);
  BOOST_TEST(result.find("build.goal.done_rate")->value == 1);
  BOOST_TEST(result.cut_short_runs == 0U);
}

BOOST_AUTO_TEST_CASE(takes_whichever_option_comes) {
  // One hand of three from four cards always holds one of the two.
  const Setup setup = build_setup(R"({"levels": 1, "tricks": {"reroll-banish": false},
    "builds": {"b": ["a|b"]},
    "upgrades": [{"id": "a", "weight": 9}, {"id": "b"}, {"id": "c"}, {"id": "d"}]})");
  BOOST_TEST(first_build_done(setup, 300).value == 1);
}

BOOST_AUTO_TEST_CASE(keeps_the_last_place_of_a_slot_and_fills_the_others) {
  const Setup setup = build_setup(R"({"levels": 6, "offer_size": 1, "slots": {"hand": 2},
    "tricks": {"reroll-banish": false}, "start": ["stick"], "builds": {"b": ["sword"]},
    "upgrades": [{"id": "sword", "slot": "hand"}, {"id": "stick", "slot": "hand"},
                 {"id": "club", "slot": "hand"}, {"id": "hat", "slot": "head"}]})");
  BOOST_TEST(runs_with_early(setup, Event::Kind::pick, "club", 40) == 0);
  BOOST_TEST(runs_with_early(setup, Event::Kind::pick, "stick", 40) > 0);
  BOOST_TEST(runs_with_early(setup, Event::Kind::pick, "hat", 40) > 0);
}

BOOST_AUTO_TEST_CASE(banishes_only_what_it_can_spare) {
  const Setup setup =
      build_setup(R"({"levels": 8, "offer_size": 1, "builds": {"b": ["late", "soon"]},
    "tricks": {"no-dead-picks": false},
    "upgrades": [{"id": "late", "min_level": 6}, {"id": "soon"}, {"id": "junk"}, {"id": "dross"}]})");
  BOOST_TEST(runs_with_early(setup, Event::Kind::banish, "late", 40) == 0);
  BOOST_TEST(runs_with_early(setup, Event::Kind::banish, "junk", 40) > 0);
}

BOOST_AUTO_TEST_CASE(wastes_a_forced_pick_rather_than_ruin_the_build) {
  const Setup setup = build_setup(R"({"levels": 1, "offer_size": 30, "builds": {"b": ["prize"]},
    "tricks": {"pick-three": false, "no-dead-picks": false, "reroll-banish": false},
    "upgrades": [{"id": "curse", "excludes": "prize"}, {"id": "dud", "min_level": 9},
                 {"id": "prize", "weight": 1e-6}]})");
  BOOST_TEST(runs_with_early(setup, Event::Kind::pick, "curse", 20) == 0);
}

BOOST_AUTO_TEST_CASE(spends_its_only_point_on_the_likelier_card) {
  const Setup setup = build_setup(R"({"levels": 5, "builds": {"b": ["scarce|usual"]},
    "upgrades": [{"id": "scarce", "weight": 0.001, "requires": "a"}, {"id": "usual", "requires": "b"},
                 {"id": "x"}, {"id": "y"}, {"id": "z"}],
    "skills": [{"id": "a", "cost": 3}, {"id": "b", "cost": 4}]})");
  BOOST_TEST(runs_with_early(setup, Event::Kind::buy, "a", 10) == 0);
  BOOST_TEST(runs_with_early(setup, Event::Kind::buy, "b", 10) == 10);
}

BOOST_AUTO_TEST_CASE(takes_anything_once_it_is_done) {
  const Setup setup = build_setup(R"({"levels": 4, "builds": {"b": ["a"]},
    "upgrades": [{"id": "a", "max_rank": 1}, {"id": "b"}], "skills": [{"id": "s", "max_rank": 9}]})");
  const Measurements result = measure_runs(setup, 50);
  BOOST_TEST(result.count(Quantity::picks) == 200U);
  BOOST_TEST(result.find("unspent_points_per_run")->value == 0);
}

BOOST_AUTO_TEST_CASE(a_skill_that_opens_a_card_is_bought_first_wherever_it_is_written) {
  const auto done_rate = [](const std::string& upgrades, const std::string& skills) {
    const Setup setup = build_setup(
        R"({"levels": 12, "sources": [{"id": "boss", "levels": [6]}], "upgrades": [{"id": "x"}, )" +
        upgrades + R"(], "skills": [{"id": "might", "max_rank": 5}, )" + skills +
        R"(], "builds": {"b": ["might:5", "card:max"]}})");
    return first_build_done(setup, 50).value;
  };
  const std::string at_the_boss =
      R"({"id": "card", "max_rank": 1, "sources": "boss", "requires": "key"})";
  BOOST_TEST(done_rate(R"({"id": "card", "max_rank": 9, "requires": "key"})",
                       R"({"id": "key", "cost": 3})") == 1);
  BOOST_TEST(done_rate(at_the_boss, R"({"id": "key", "cost": 3})") == 1);
  BOOST_TEST(done_rate(at_the_boss,
                       R"({"id": "key", "requires": "root"}, {"id": "root", "cost": 4})") == 1);
  BOOST_TEST(
      done_rate(
          at_the_boss,
          R"({"id": "key", "branch": "b", "min_spent": 4}, {"id": "filler", "branch": "b", "max_rank": 4})") ==
      1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
