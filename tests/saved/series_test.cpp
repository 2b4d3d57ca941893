#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "sim/read/formats/json.hpp"
#include "sim/saved/format_1_sums.hpp"
#include "sim/saved/merge.hpp"
#include "sim/saved/report_json.hpp"
#include "sim/saved/sums_json.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

/// A job of ten runs in two shards, whose sums can be changed before they are written, as an older
/// or a newer release would have counted them.
class TwoShards {
 public:
  using Change = std::function<void(Sums&)>;

  Shard shard(std::size_t index, const Change& change) const {
    std::string text;
    ShardWriter writer(job_, {index, 2}, scenarios_, [&](std::string_view more) { text += more; });
    auto sums = simulate(setups_of(scenarios_), share_of(job_, {index, 2}).runs, {});
    change(sums[0]);
    writer.add(scenarios_, sums);
    writer.finish();
    return read_shard(SavedBytes::of_text(std::to_string(index) + ".json", text));
  }

  Merger merger(const Change& first, const Change& second) const {
    Merger both;
    both.add(shard(1, first));
    both.add(shard(2, second));
    return both;
  }

  static Measurements measured(const Merger& merger) {
    Measurements found;
    merger.for_each_batch(
        1, [&](auto scenarios, auto sums) { found = measure(scenarios[0].design(), sums[0]); });
    return found;
  }

  const Design& design() const { return *job_.design; }
  Measurements unsharded() const { return measure_runs(scenarios_[0].setup, job_.runs); }

 private:
  Job job_{"9.0", std::make_shared<Design>(design_from_file("data/demo.json")), 1, 10};
  std::vector<std::string> plain_{"plain"};
  std::vector<Scenario> scenarios_ = expand_scenarios({job_.design}, plain_, {});
};

}  // namespace

BOOST_AUTO_TEST_SUITE(named_series)

BOOST_AUTO_TEST_CASE(the_tally_counts_every_series_and_they_survive_json_and_format_1) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed, 11);
    const Setup setup = random_setup(random, 8, 4);
    Sums sums = simulate({&setup, 1}, {seed, 0, 20}, {}).front();
    sums.runs = 0;
    BOOST_TEST(sums.has_shape_of(zero_sums(*setup.design)));

    const JsonValue json = read_json("sums", to_json(sums_json(sums)));
    BOOST_TEST((read_sums({json, "sums"}) == sums));

    const Format1Sums old{format_1_cells(sums, *setup.design), std::vector<Int128>(28)};
    BOOST_TEST((format_1_cells(*to_named_series(old, *setup.design), *setup.design) == old.cells));
    BOOST_TEST(!to_named_series({{}, old.peaks}, *setup.design).has_value());
  }
}

BOOST_FIXTURE_TEST_CASE(shards_that_lack_a_series_lose_only_the_metrics_that_need_it, TwoShards) {
  const Measurements whole = unsharded();
  for (const std::string& name : series_names(zero_sums(design()))) {
    const auto drop = [&](Sums& sums) {
      for_each_series_kind(
          [&](const std::string& kind, auto& all) {
            if (name.starts_with(kind)) all.erase(name.substr(kind.size() + 1));
          },
          sums);
    };
    const Merger both = merger(drop, drop);
    BOOST_TEST(both.uncounted_series() == std::vector{name});
    const Measurements rest = measured(both);
    BOOST_TEST(rest.metrics.size() > whole.metrics.size() / 2, name);
    for (const Metric& metric : rest.metrics) {
      BOOST_REQUIRE((metric_json(metric) == metric_json(*whole.find(metric.id))));
    }
    if (name != "counts.seen_runs") continue;
    BOOST_TEST(rest.metrics.size() == whole.metrics.size() - design().upgrade_count);
    BOOST_TEST(rest.find({metrics::upgrade_seen_rate, "ember"}) == nullptr);
  }
}

BOOST_FIXTURE_TEST_CASE(an_unknown_uneven_or_misshapen_series_is_refused, TwoShards) {
  const Change nothing = [](Sums& /*sums*/) {};
  const Change add = [](Sums& sums) { sums.counts["from_a_later_release"] = {1}; };
  const Change drop = [](Sums& sums) { sums.counts.erase("seen_runs"); };
  const Change shorten = [](Sums& sums) { sums.counts["seen_runs"].pop_back(); };
  const auto refusal = [&](const Change& first, const Change& second) {
    return refusal_of([&] { measured(merger(first, second)); });
  };
  const std::string words =
      " holds a design or sums that this perksim cannot use | merge with perksim 9.0, which wrote "
      "it";
  BOOST_TEST(refusal(nothing, nothing) == "(not refused)");
  BOOST_TEST(refusal(add, add) == "\"1.json\"" + words);
  BOOST_TEST(refusal(shorten, shorten) == "\"1.json\"" + words);
  BOOST_TEST(refusal(nothing, drop) == "\"2.json\"" + words);
  BOOST_TEST(refusal(nothing, shorten) == "\"2.json\"" + words);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
