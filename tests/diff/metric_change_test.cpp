#include "sim/diff/metric_change.hpp"

#include <numeric>

#include <boost/test/unit_test.hpp>

#include "sim/stats/percentile_metrics.hpp"

namespace perksim {
namespace {

using Judged = MetricChange::Kind;

constexpr Standard usual_standard{.min_change = 0.02, .z_changed = 4, .z_same = 3};

Judged verdict_on(const MetricId& id, double from, double to, double se,
                  bool may_share_luck = false) {
  constexpr std::uint64_t many = 100'000'000;
  return judge_change({id, from, se}, {id, to, se}, {many, many, may_share_luck}, usual_standard)
      .kind;
}

/// The figure of a histogram, by sorting its runs.
Metric observed(const MetricDefinition& definition, const Histogram& histogram) {
  std::vector<double> runs;
  for (std::size_t value = 0; value < histogram.size(); ++value) {
    runs.insert(runs.end(), histogram[value], static_cast<double>(value));
  }
  return {.id = definition,
          .value = runs[(runs.size() * definition.percentile + 99) / 100 - 1],
          .distribution = std::make_shared<const Distribution>(drought_distribution(histogram))};
}

MetricChange tail_change(const MetricDefinition& definition, const Histogram& before,
                         const Histogram& after) {
  const auto runs = [](const Histogram& of) {
    return std::accumulate(of.begin(), of.end(), std::uint64_t{0});
  };
  return judge_change(observed(definition, before), observed(definition, after),
                      {runs(before), runs(after)}, usual_standard);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(metric_changes)

// At z = 4, two errors of 0.01 allow 0.0566 in quadrature and 0.08 in sum.
BOOST_AUTO_TEST_CASE(margins_combine_in_quadrature_unless_luck_may_be_shared) {
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.2, 0.256, 0.01) == Judged::unsure));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.2, 0.257, 0.01) == Judged::changed));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.2, 0.279, 0.01, true) == Judged::unsure));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.281, 0.2, 0.01, true) == Judged::changed));
}

// At z = 3, two errors of 0.001 leave 0.0042 of the tolerance of 0.01 unknown.
BOOST_AUTO_TEST_CASE(same_needs_the_whole_margin_inside_the_least_change) {
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.5, 0.5, 0.01) == Judged::unsure));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.5, 0.4943, 0.001) == Judged::same));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.5, 0.4942, 0.001) == Judged::unsure));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.5, 0.4899, 0.001) == Judged::changed));
}

BOOST_AUTO_TEST_CASE(the_floor_lets_a_tiny_rate_be_the_same_but_hides_no_proved_change) {
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.001, 0.001, 0.0001) == Judged::same));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.001, 0.001, 0.0002) == Judged::unsure));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.001, 0.0012, 0.00001) == Judged::changed));
  BOOST_TEST((verdict_on(metrics::empty_rate, 0.001, 0.0012, 0.00004) == Judged::unsure));
  BOOST_TEST((verdict_on({metrics::upgrade_share, "a"}, 0.001, 0.0012, 0.00004) == Judged::same));
  BOOST_TEST((verdict_on(metrics::value_per_run, 0.001, 0.001, 0.0001) == Judged::unsure));
}

BOOST_AUTO_TEST_CASE(a_maximum_is_judged_by_the_runs_beyond_the_other) {
  const Histogram capped{0, 20'000, 20'000};
  const MetricChange tail =
      tail_change(metrics::rare_streak_max, capped, {0, 20'000, 19'200, 700, 100});
  BOOST_TEST((tail.kind == Judged::changed));
  BOOST_TEST(tail.share_beyond == 0.02);
  BOOST_TEST((tail_change(metrics::rare_streak_max, {0, 20'000, 19'200, 800}, capped).kind ==
              Judged::changed));
  BOOST_TEST((tail_change(metrics::rare_streak_max, capped, {0, 20'000, 19'999, 0, 0, 0, 1}).kind ==
              Judged::same));
  BOOST_TEST(
      (tail_change(metrics::rare_streak_max, {0, 50, 50}, {0, 50, 48, 2}).kind == Judged::unsure));
}

BOOST_AUTO_TEST_CASE(a_percentile_changes_only_when_its_histograms_part) {
  const auto median = [](const Histogram& before, const Histogram& after) {
    return tail_change(metrics::rare_streak_p50, before, after).kind;
  };
  BOOST_TEST((median({0, 6000, 4000}, {0, 4000, 6000}) == Judged::changed));
  BOOST_TEST((median({0, 6000, 4000}, {0, 9000, 1000}) == Judged::same));
  BOOST_TEST((median({0, 5010, 4990}, {0, 4990, 5010}) == Judged::unsure));
  BOOST_TEST((median({0, 60, 40}, {0, 40, 60}) == Judged::unsure));
  // On the edge between 1 and 2 on both sides, with the same shares.
  BOOST_TEST((median({0, 50'010, 49'990}, {0, 50'020, 49'980}) == Judged::same));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
