#include "sim/diff/diff.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/read/formats/json.hpp"
#include "tests/support/refusal.hpp"

namespace perksim {
namespace {

using Kind = MetricChange::Kind;

/// Its design cannot be played, and differs from that of any other seed.
DiffInput report_of(std::vector<SavedScenario> scenarios, std::uint64_t seed = 1) {
  const JsonValue design = JsonValue::object(
      {{"rules", JsonValue::object({{"unknown", seed}})}, {"entries", JsonValue::object()}});
  return {{"r.json", "1", design, seed, 100'000'000, std::move(scenarios)}};
}

Diff compare_reports(const DiffInput& before, const DiffInput& after,
                     std::vector<std::string> watched = {}) {
  return compare(before, after, {.watched = std::move(watched)});
}

SavedMetrics saved(const std::vector<Metric>& metrics) {
  const auto catalog = std::make_shared<MetricCatalog>();
  for (const Metric& metric : metrics) catalog->find_or_add(metric.name(), 0);
  return {catalog, std::vector(metrics.size(), true), [metrics] { return metrics; }};
}

SavedScenario scenario_with(const Metric& metric) {
  return {.id = "designed", .policy = "random", .metrics = saved({metric})};
}

SavedScenario point_at(int step, const std::string& policy = "random") {
  return {.id = "designed",
          .policy = policy,
          .set = {{"step", step}},
          .metrics = saved({{metrics::empty_rate}})};
}

std::string edits_text(const std::string& before, const std::string& after) {
  std::string text;
  for (const auto& edit : edits_between(read_json("a", before), read_json("b", after), "")) {
    text += edit.path + ": " + brief(edit.before) + " > " + brief(edit.after) + "; ";
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(diffs)

BOOST_AUTO_TEST_CASE(a_report_that_cannot_be_played_stays_unsure) {
  const Diff diff =
      compare_reports(report_of({scenario_with({metrics::empty_rate, 0.2, 0.01})}),
                      report_of({scenario_with({metrics::empty_rate, 0.21, 0.01})}, 2));
  BOOST_TEST((diff.verdict() == Kind::unsure));
  BOOST_TEST(diff.runs() == 0U);
  BOOST_TEST(!diff.scenarios.at(0).is_playable);
}

BOOST_AUTO_TEST_CASE(a_watched_metric_that_one_side_lacks_fails_unless_its_release_did) {
  SavedScenario with = scenario_with({metrics::empty_rate});
  SavedScenario without = with;
  with.metrics = saved({{metrics::empty_rate}, {metrics::rare_gap_mean}});
  const auto verdict = [&](const SavedScenario& before, const SavedScenario& after,
                           const char* glob) {
    return compare_reports(report_of({before}), report_of({after}), {glob}).verdict();
  };
  BOOST_TEST((verdict(with, without, "rare_*") == Kind::changed));
  BOOST_TEST((verdict(without, with, "rare_*") == Kind::changed));
  BOOST_TEST((verdict(with, without, "empty_rate") == Kind::same));
  without.revision = 1;
  BOOST_TEST((verdict(without, with, "*") == Kind::same));
  BOOST_TEST((verdict(with, without, "*") == Kind::same));

  with.metrics = saved({{metrics::empty_rate}, {MetricId::parse("from_a_later_release")}});
  with.revision = results_revision + 1;
  without.revision = results_revision;
  BOOST_TEST((verdict(without, with, "*") == Kind::same));
}

BOOST_AUTO_TEST_CASE(points_of_a_sweep_pair_only_with_their_like) {
  const Diff diff = compare_reports(report_of({point_at(1), point_at(2), point_at(3)}),
                                    report_of({point_at(2), point_at(4), point_at(1)}));
  BOOST_TEST(diff.scenarios.size() == 2U);
  BOOST_TEST(diff.added_scenarios.at(0).name == "designed, step=4");
  BOOST_TEST(diff.removed_scenarios.at(0).name == "designed, step=3");
}

BOOST_AUTO_TEST_CASE(points_pair_in_any_order_of_axes_unless_one_overwrites_another) {
  const auto pairs = [](const std::string& first, const std::string& second) {
    std::vector<SavedScenario> before(2, point_at(0));
    std::vector<SavedScenario> after = before;
    for (int i = 0; i < 2; ++i) {
      before.at(i).set = {{first, i}, {second, 5}};
      after.at(i).set = {{second, 5}, {first, i}};
    }
    return compare_reports(report_of(before), report_of(after)).scenarios.size();
  };
  BOOST_TEST(pairs("pity.step", "levels") == 2U);
  BOOST_CHECK_THROW(pairs("pity.step", "pity"), Error);
}

BOOST_AUTO_TEST_CASE(equal_rules_prove_nothing_for_the_build_players_of_two_releases) {
  const auto verdict = [](const char* policy, int old_revision, const Metric& after) {
    Metric before = after;
    before.value = 0.2;
    SavedScenario old_side = scenario_with(before);
    SavedScenario new_side = scenario_with(after);
    old_side.policy = new_side.policy = policy;
    old_side.revision = old_revision;
    return compare_reports(report_of({old_side}), report_of({new_side})).verdict();
  };
  const Metric open{metrics::empty_rate, 0.21, 0.01};
  BOOST_TEST((verdict("build:pyro", 1, open) == Kind::unsure));
  BOOST_TEST((verdict("build:pyro", 1, {metrics::empty_rate, 0.2, 0.0001}) == Kind::same));
  BOOST_TEST((verdict("build:pyro", results_revision, open) == Kind::same));
  BOOST_TEST((verdict("greedy", 1, open) == Kind::same));
}

BOOST_AUTO_TEST_CASE(another_player_is_an_edit_and_not_another_scenario) {
  const Diff diff = compare_reports(report_of({point_at(1)}), report_of({point_at(1, "greedy")}));
  BOOST_REQUIRE(diff.scenarios.at(0).edits.size() == 1U);
  BOOST_TEST(diff.scenarios[0].edits[0].path == "policy");
  const Diff swept = compare_reports(report_of({point_at(1), point_at(2)}),
                                     report_of({point_at(1, "greedy"), point_at(2, "greedy")}));
  BOOST_TEST(swept.scenarios.size() == 2U);
}

BOOST_AUTO_TEST_CASE(reports_with_nothing_in_common_are_refused) {
  BOOST_TEST(refusal_of([] {
               compare_reports(report_of({scenario_with({metrics::empty_rate})}),
                               report_of({scenario_with({metrics::dead_card_rate})}));
             }) ==
             "\"r.json\" and \"r.json\" have no metric in common | "
             "make both with the same --scenario, --variant, --vary and --metric");
}

BOOST_AUTO_TEST_CASE(edits_are_named_by_path_and_lists_are_matched_by_id) {
  BOOST_TEST(edits_text(R"({"a": {"b": 1, "c": 2.0}, "d": [1]})",
                        R"({"a": {"c": 2, "b": 3}, "e": "x"})") ==
             "a.b: 1 > 3; d: [1] > null; e: null > x; ");
  BOOST_TEST(edits_text(R"({"r": [{"id": "p", "w": 1}, {"id": "q"}]})",
                        R"({"r": [{"id": "q"}, {"id": "p", "w": 2}]})") ==
             R"(r.p.w: 1 > 2; r (order): ["p", "q"] > ["q", "p"]; )");
}

BOOST_AUTO_TEST_CASE(two_sweeps_are_judged_a_few_points_at_a_time) {
  constexpr int points = 300;
  int points_read = 0;
  const auto sweep = [&](double rate_of_odd_points, std::uint64_t seed) {
    std::vector<SavedScenario> scenarios;
    scenarios.reserve(points);
    for (int step = 0; step < points; ++step) {
      scenarios.push_back(point_at(step));
      scenarios.back().metrics.read = [&, rate = step % 2 == 1 ? rate_of_odd_points : 0.2] {
        ++points_read;
        return std::vector<Metric>{{metrics::empty_rate, rate, 1e-5}};
      };
    }
    return report_of(std::move(scenarios), seed);
  };
  int handed_over = 0;
  int most_waiting = 0;
  const Diff diff =
      compare(sweep(0.2, 1), sweep(0.3, 2), {}, {}, [&](const ScenarioDiff& scenario) {
        most_waiting = std::max(most_waiting, points_read / 2 - handed_over);
        BOOST_TEST(scenario.label == "designed, step=" + std::to_string(handed_over));
        return handed_over++ == 1;
      });
  BOOST_TEST(points_read == 2 * points);
  BOOST_TEST(most_waiting < points / 10);
  BOOST_TEST(diff.count(Kind::changed) == points / 2U);
  BOOST_TEST(diff.count(Kind::same) == points / 2U);
  for (int step = 0; step < points; ++step)
    BOOST_TEST(diff.scenarios.at(step).metric_changes.size() == (step == 1 ? 1U : 0U));

  BOOST_TEST(
      refusal_of([&] { compare(sweep(0.2, 1), sweep(0.3, 2), {.max_runs = 1000}); }) ==
      "--max-runs would play 300 scenarios of these sweeps, past the limit of 100 | leave it "
      "out to compare their figures, or make both with fewer points");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
