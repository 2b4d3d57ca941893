// The files in tests/fixtures/format-N were written by the first release of that format, and must
// never be made again: a later release has to open them as they are.
#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

std::string frozen(const std::string& name, int format = 1) {
  return project_file("tests/fixtures/format-" + std::to_string(format) + "/" + name);
}

void expect_same_figures(const ParsedJson& merged, const ParsedJson& report) {
  BOOST_REQUIRE(merged["scenarios"].size() == report["scenarios"].size());
  for (std::size_t i = 0; i < report["scenarios"].size(); ++i) {
    const auto then = report["scenarios"][i];
    const auto now = merged["scenarios"][i];
    for (const char* key : {"id", "policy", "variant", "tricks", "set", "counts", "rare_streaks"}) {
      BOOST_TEST(now[key].dump() == then[key].dump());
    }
    for (const auto& name : then["metrics"].keys()) {
      BOOST_TEST(now["metrics"][name].dump() == then["metrics"][name].dump());
    }
  }
}

/// Writes new.json by the command that made variants-report.json, with one more option.
void report_as_frozen(const Scratch& folder, const std::string& option, const std::string& value) {
  folder.run({"run", project_file("tests/fixtures/release-0.1/game.json"), "--variant", "none,deep",
              "--scenario", "designed", "--runs", "2000", "--output", "new.json", option, value});
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(saved_files, Scratch)

BOOST_AUTO_TEST_CASE(every_metric_of_a_frozen_report_is_read) {
  const Ran ran = run({"diff", frozen("report.json"), frozen("report.json"), "--format", "csv"});
  std::size_t metrics = 0;
  for (const auto& scenario : ParsedJson(contents_of(frozen("report.json")))["scenarios"].items()) {
    metrics += scenario["metrics"].size();
  }
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(metrics > 100U);
  BOOST_TEST(lines_of(ran.out).size() == 1 + metrics);
}

BOOST_AUTO_TEST_CASE(a_frozen_report_and_a_new_one_of_its_design_are_the_same) {
  for (const char* seed : {"1", "2"}) {
    report_as_frozen(*this, "--seed", seed);
    const Ran ran =
        run({"diff", frozen("variants-report.json"), "new.json", "--fail-on", "*", "--strict"});
    BOOST_TEST(ran.exit_code == 0, ran.out << ran.err);
    BOOST_TEST(ran.out.starts_with("No change in balance\n"));
    BOOST_TEST(!contains(ran.out, "may be the cause"));
  }
}

BOOST_AUTO_TEST_CASE(the_designs_in_a_frozen_report_are_played_and_its_release_is_named) {
  report_as_frozen(*this, "--set", "pity.step=9");
  const Ran ran = run({"diff", frozen("variants-report.json"), "new.json", "--format", "json",
                       "--max-runs", "20000"});
  const ParsedJson diff(ran.out);
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(diff["runs"].number() == 20000);
  BOOST_TEST(diff["release_may_be_cause"].truth());
  BOOST_TEST(contains(ran.err, "The release of perksim may be the cause."));
}

BOOST_AUTO_TEST_CASE(frozen_shards_merge_to_the_figures_of_the_frozen_report) {
  const Ran ran =
      run({"merge", frozen("shard-1.json"), frozen("shard-2.json"), "--format", "json"});
  BOOST_REQUIRE_MESSAGE(ran.exit_code == 0, ran.err);
  expect_same_figures(ParsedJson(ran.out), ParsedJson(contents_of(frozen("report.json"))));
}

BOOST_AUTO_TEST_CASE(one_sweep_merges_to_the_same_figures_from_shards_of_either_format) {
  for (const std::string& stem : {frozen("sweep/shard-"), frozen("shard-", 2)}) {
    const Ran ran = run({"merge", stem + "2.json", stem + "1.json", "--format", "json"});
    BOOST_REQUIRE_MESSAGE(ran.exit_code == 0, ran.err);
    expect_same_figures(ParsedJson(ran.out), ParsedJson(contents_of(frozen("sweep/report.json"))));
  }
}

BOOST_AUTO_TEST_CASE(shards_of_two_formats_in_one_merge_are_refused) {
  write("old.json", contents_of(frozen("sweep/shard-1.json")));
  write("new.json", contents_of(frozen("shard-2.json", 2)));
  const Ran ran = run({"merge", "old.json", "new.json"});
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(ran.out == "");
  BOOST_TEST(ran.err ==
             "error: \"old.json\" is a shard of format 1 (perksim 0.1.0) and \"new.json\" is one "
             "of format 2 (perksim 0.1.0), and the formats cannot be mixed\n"
             "  make those of format 1 again with this perksim\n");
  BOOST_TEST(contains(run({"merge", "new.json", "old.json"}).err, "make those of format 1 again"));
}

BOOST_AUTO_TEST_CASE(each_of_two_formats_is_named_with_its_own_release) {
  shell("perksim run :demo --runs 10 --shard 2/2 --output new.json");
  const std::string version =
      ParsedJson(shell("perksim run :demo --runs 10 --format json").out)["version"].text();
  const Ran ran = run({"merge", frozen("shard-1.json"), "new.json"});
  BOOST_TEST(contains(ran.err, "format 1 (perksim 0.1.0)"), ran.err);
  BOOST_TEST(contains(ran.err, "format 2 (perksim " + version + ")"), ran.err);
}

BOOST_AUTO_TEST_CASE(a_report_of_merged_shards_is_of_the_release_that_played_them) {
  run({"merge", frozen("shard-1.json"), frozen("shard-2.json"), "--output", "old.json"});
  shell("perksim run :demo --runs 100 --output new.json");
  const Ran ran = shell("perksim diff old.json new.json --max-runs 100 --format json");
  BOOST_TEST(contains(ran.err, "old.json was played by release 0.1"), ran.err);
}

BOOST_AUTO_TEST_CASE(a_metric_that_is_newer_than_the_shards_is_named_as_such) {
  for (const auto& option :
       {std::pair{"--expect", "rare_gap.max <= 3"}, std::pair{"--metric", "rare_gap.max"}}) {
    const Ran ran = run({"merge", frozen("sweep/shard-1.json"), frozen("sweep/shard-2.json"),
                         option.first, option.second});
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, "it is newer than the release that played these shards"), ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_missing_shard_of_an_older_format_needs_the_perksim_that_made_the_others) {
  const std::string advice = "only this one with the perksim that made the others";
  BOOST_TEST(contains(run({"merge", frozen("sweep/shard-1.json")}).err, advice));
  BOOST_TEST(!contains(run({"merge", frozen("shard-1.json", 2)}).err, advice));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
