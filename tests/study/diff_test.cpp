#include "sim/study/diff.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
#include "tests/support/refusal.hpp"

namespace perksim {
namespace {

using Kind = MetricChange::Kind;

SavedReport report_of(std::vector<SavedScenario> scenarios, std::uint64_t seed = 1) {
  return {"r.json", "1", JsonValue::object(), seed, 100'000'000, std::move(scenarios)};
}

SavedScenario scenario_with(const Metric& metric) {
  return {.id = "designed", .policy = "random", .metrics = {metric}};
}

SavedScenario point_at(int step, const std::string& policy = "random") {
  return {.id = "designed",
          .policy = policy,
          .set = {{"step", step}},
          .metrics = {{metrics::empty_rate}}};
}

Kind kind_of_move(double from, double to, double se, std::uint64_t new_seed = 2) {
  return compare(report_of({scenario_with({metrics::empty_rate, from, se})}),
                 report_of({scenario_with({metrics::empty_rate, to, se})}, new_seed))
      .scenarios.at(0)
      .metric_changes.at(0)
      .kind;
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

// With one metric z is 2.576, so two errors of 0.01 allow 0.0364 in quadrature and 0.0515 in sum.
BOOST_AUTO_TEST_CASE(margins_combine_in_quadrature_unless_the_seed_is_shared) {
  BOOST_TEST((kind_of_move(0.2, 0.236, 0.01) == Kind::noise));
  BOOST_TEST((kind_of_move(0.2, 0.237, 0.01) == Kind::changed));
  BOOST_TEST((kind_of_move(0.2, 0.251, 0.01, 1) == Kind::noise));
  BOOST_TEST((kind_of_move(0.252, 0.2, 0.01, 1) == Kind::changed));
}

BOOST_AUTO_TEST_CASE(a_real_difference_under_2_percent_of_the_larger_value_is_slight) {
  BOOST_TEST((kind_of_move(0.5, 0.491, 1e-5) == Kind::slight));
  BOOST_TEST((kind_of_move(0.5, 0.489, 1e-5) == Kind::changed));
}

BOOST_AUTO_TEST_CASE(a_maximum_is_shown_but_not_judged) {
  const Diff diff = compare(report_of({scenario_with({metrics::rare_streak_max, 5})}),
                            report_of({scenario_with({metrics::rare_streak_max, 50})}));
  BOOST_TEST((diff.scenarios.at(0).metric_changes.at(0).kind == Kind::unjudged));
  BOOST_TEST(diff.changes() == 0U);
}

BOOST_AUTO_TEST_CASE(points_of_a_sweep_pair_only_with_their_like) {
  const Diff diff = compare(report_of({point_at(1), point_at(2), point_at(3)}),
                            report_of({point_at(2), point_at(4), point_at(1)}));
  BOOST_TEST(diff.scenarios.size() == 2U);
  BOOST_TEST(join(diff.added_scenarios, ";") == "designed, step=4");
  BOOST_TEST(join(diff.removed_scenarios, ";") == "designed, step=3");
}

BOOST_AUTO_TEST_CASE(another_player_is_an_edit_and_not_another_scenario) {
  const Diff diff = compare(report_of({point_at(1)}), report_of({point_at(1, "greedy")}));
  BOOST_REQUIRE(diff.scenarios.at(0).edits.size() == 1U);
  BOOST_TEST(diff.scenarios[0].edits[0].path == "policy");
  const Diff swept = compare(report_of({point_at(1), point_at(2)}),
                             report_of({point_at(1, "greedy"), point_at(2, "greedy")}));
  BOOST_TEST(swept.scenarios.size() == 2U);
}

BOOST_AUTO_TEST_CASE(reports_with_nothing_in_common_are_refused) {
  BOOST_TEST(refusal_of([] {
               compare(report_of({scenario_with({metrics::empty_rate})}),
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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
