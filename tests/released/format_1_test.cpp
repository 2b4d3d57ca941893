// The files in tests/fixtures/format-1 were written by release 0.1.0 and must never be made again:
// a later release has to open them as they are.
#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

std::string frozen(const std::string& name) {
  return project_file("tests/fixtures/format-1/" + name);
}

void expect_same_values(const ParsedJson& merged, const ParsedJson& report) {
  BOOST_REQUIRE(merged["scenarios"].size() == report["scenarios"].size());
  for (std::size_t i = 0; i < report["scenarios"].size(); ++i) {
    const auto then = report["scenarios"][i];
    const auto now = merged["scenarios"][i];
    for (const char* key : {"id", "policy", "variant", "tricks", "set", "counts", "rare_streaks"}) {
      BOOST_TEST(now[key].dump() == then[key].dump());
    }
    for (const auto& name : then["metrics"].keys()) {
      BOOST_TEST(now["metrics"][name]["value"].number() == then["metrics"][name]["value"].number());
    }
  }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(saved_format_1, Scratch)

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

BOOST_AUTO_TEST_CASE(frozen_shards_merge_to_the_values_of_the_frozen_report) {
  const Ran ran =
      run({"merge", frozen("shard-1.json"), frozen("shard-2.json"), "--format", "json"});
  BOOST_REQUIRE_MESSAGE(ran.exit_code == 0, ran.err);
  expect_same_values(ParsedJson(ran.out), ParsedJson(contents_of(frozen("report.json"))));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
