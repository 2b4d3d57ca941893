#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "cli/views/sweep/point_sets.hpp"
#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// A run takes a rank at each level until it has four, so its value is the lesser of 4 and
/// `levels`, and from the fifth level on there is nothing to offer.
constexpr std::string_view four_ranks = R"({"name": "four", "offer_size": 1, "levels": 4,
    "upgrades": [{"id": "a", "max_rank": 4}], "builds": {"tall": ["a:3"]},
    "variants": {"rich, or so": {"upgrades.a.value": 2}}})";

struct JudgedSweeps : Scratch {
  JudgedSweeps() { write("four.json", four_ranks); }

  Ran sweep_of(const std::string& options) const {
    return shell("perksim sweep four.json --runs 200 " + options);
  }
  /// The verdict of each row of the JSON, with spaces between them.
  std::string verdicts_of(const std::string& options) const {
    const Ran ran = sweep_of(options + " --format json");
    BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
    std::vector<std::string> verdicts;
    for (const auto& row : ParsedJson(ran.out)["scenarios"].items()) {
      verdicts.push_back(row["expect"]["verdict"].text());
    }
    return join(verdicts, " ");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sweep_expectations, JudgedSweeps)

BOOST_AUTO_TEST_CASE(a_point_gets_the_verdict_of_check_with_the_same_runs) {
  const std::string shared =
      " :demo --runs 150 --seed 3 --set levels=10 --scenario designed,without:synergy --format json"
      " --expect 'rare_offer_rate <= 40%' --expect 'upgrade.*.share <= 40%'";
  const ParsedJson sweep(shell("perksim sweep --vary pity.step=0,1.5,20" + shared).out);
  std::set<std::string> seen;
  for (const auto& row : sweep["scenarios"].items()) {
    const ParsedJson check(shell("perksim check --max-runs 150 --set pity.step=" +
                                 row["set"]["pity.step"].dump() + shared)
                               .out);
    BOOST_TEST(row["expect"]["verdict"].text() == check["verdict"].text());
    seen.insert(check["verdict"].text());
    BOOST_TEST(row["expect"]["results"].size() == 5U);
    for (const auto& result : row["expect"]["results"].items()) {
      std::size_t alike = 0;
      for (const auto& own : check["results"].items()) {
        bool is_alike = own["scenario"].text() == row["id"].text();
        for (const char* key : {"that", "metric", "verdict", "low", "high"}) {
          is_alike = is_alike && own[key].dump() == result[key].dump();
        }
        alike += is_alike ? 1 : 0;
      }
      BOOST_TEST(alike == 1U, result.dump());
    }
  }
  BOOST_TEST(seen.size() == 3U);
}

BOOST_AUTO_TEST_CASE(the_table_marks_the_points_and_names_the_acceptable_ones) {
  const Ran ran = sweep_of(
      R"(--vary levels=1..5 --set 'expect=["empty_rate == 0"]' --expect 'value_per_run > 1.5' )"
      "--metric value_per_run");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(ran.out ==
             "four: 5 points, 200 runs each, seed 1\n"
             "  levels  verdict  value_per_run  1 to 4\n"
             "       1  fail                 1  ●\n"
             "       2  pass                 2  ········●\n"
             "       3  pass                 3  ···············●\n"
             "       4  pass                 4  ·······················●\n"
             "       5  fail                 4  ·······················●\n"
             "\n"
             "  3 of 5 points meet both expectations: levels=2 to 4.\n"
             "\n"
             "  - empty_rate == 0 fails at levels=5.\n"
             "  - value_per_run > 1.5 fails at levels=1.\n");
}

BOOST_AUTO_TEST_CASE(where_none_is_acceptable_every_page_names_the_nearest) {
  for (const char* format : {"table", "markdown", "html"}) {
    const Ran ran = sweep_of(
        fmt::format("--vary levels=1,3,2 --expect 'value_per_run >= 9' --format {}", format));
    BOOST_TEST(ran.exit_code == 0);
    const std::size_t start = ran.out.find("No point meets the expectation.");
    BOOST_TEST_REQUIRE(start != std::string::npos, ran.out);
    const std::string sentence = unwrapped(ran.out.substr(start, 130));
    BOOST_TEST(contains(sentence, "levels=3"), sentence);
    BOOST_TEST(contains(sentence, "where value_per_run is 3"), sentence);
  }
}

BOOST_AUTO_TEST_CASE(two_rules_get_a_grid_of_verdicts) {
  const std::string line = "--policy random --expect 'value_per_run > 3.5' --vary levels=1,3 ";
  BOOST_TEST(contains(sweep_of(line + "--vary upgrades.a.value=1,2,4").out,
                      "  levels     1     2     4\n"
                      "       1  fail  fail  pass\n"
                      "       3  fail  pass  pass\n"));
  BOOST_TEST(contains(unwrapped(sweep_of(line + "--vary upgrades.a.value=0..9").out),
                      "1 ✗ ✗ ✗ ✗ ✓ ✓ ✓ ✓ ✓ ✓ 3 ✗ ✗ ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓"));
}

BOOST_AUTO_TEST_CASE(csv_has_the_verdict_last_also_for_a_metric_that_is_filtered_out) {
  BOOST_TEST(sweep_of("--vary levels=2,5 --metric 'level.5.empty*' --expect 'value_per_run > 3' "
                      "--format csv")
                 .out ==
             "levels,scenario,policy,variant,level.5.empty_rate,verdict,unmet\n"
             "2,designed,random,,,fail,value_per_run > 3\n"
             "5,designed,random,,1,pass,\n");
}

BOOST_AUTO_TEST_CASE(what_is_too_close_absent_or_not_played_never_passes) {
  BOOST_TEST(verdicts_of("--vary levels=2..4 --expect 'value_per_run >= 3'") == "fail unsure pass");
  BOOST_TEST(verdicts_of("--vary levels=2,3 --expect 'level.3.empty_rate == 0'") ==
             "unchecked pass");
  for (const char* whose :
       {R"("policy": "greedy")", R"("scenario": "plain")", R"("variant": "each")"}) {
    const std::string line =
        fmt::format(R"(--vary levels=4,5 --expect '{{"that": "empty_rate == 0", {}}}')", whose);
    BOOST_TEST(verdicts_of(line) == "unchecked unchecked");
    BOOST_TEST(contains(unwrapped(sweep_of(line + " --format csv").err), "was not played"));
  }
  const std::string for_greedy = R"(--expect '{"that": "empty_rate == 0", "policy": "greedy"}')";
  BOOST_TEST(verdicts_of("--vary levels=4,5 --policy greedy " + for_greedy) == "pass fail");
  BOOST_TEST(verdicts_of("--vary policy=random,greedy " + for_greedy) == "unchecked pass");
  const std::string page = sweep_of("--vary levels=4,5 " + for_greedy).out;
  BOOST_TEST(contains(page, "Also played: greedy"));
  BOOST_TEST(contains(page, "1 of 2 points meets the expectation: levels=4."));
}

BOOST_AUTO_TEST_CASE(a_point_passes_only_if_all_its_scenarios_do) {
  BOOST_TEST(
      verdicts_of("--vary levels=1,1.0,2,4 --variant none,each --expect 'value_per_run < 3'") ==
      "pass pass pass pass fail fail fail fail");
}

BOOST_AUTO_TEST_CASE(a_player_who_is_only_added_to_the_page_is_not_judged) {
  // The greedy player always takes the better card, and so gets 10 where the random one gets 6.
  write("two.json", R"({"levels": 2, "offer_size": 2, "upgrades": [{"id": "a"}, {"id": "b"}]})");
  const std::string line =
      "perksim sweep two.json --vary upgrades.a.value=5 --vary upgrades.b.value=0,1 --runs 300 "
      "--expect 'value_per_run < 8'";
  BOOST_TEST(contains(shell(line).out, "Also played: greedy"));
  BOOST_TEST(contains(shell(line).out, "Every point meets the expectation."));
  BOOST_TEST(contains(shell(line + " --policy random,greedy").out, "No point meets"));
}

BOOST_AUTO_TEST_CASE(a_typed_mistake_stops_the_sweep_at_once_and_one_in_the_design_does_not) {
  for (const char* that : {"empty_rat == 0", "empty_rate < 20", "empty_rate", "empty_rate == 1"}) {
    const Ran typed = shell(
        fmt::format("perksim sweep four.json --vary levels=1,2 --runs 1e11 --expect '{}'", that));
    BOOST_TEST(typed.exit_code == 2);
    BOOST_TEST(typed.err == run({"check", "four.json", "--runs", "1", "--expect", that}).err);
    BOOST_TEST(verdicts_of(fmt::format(R"(--vary levels=1 --set 'expect=["{}"]')", that)) ==
               "unchecked");
  }
}

BOOST_AUTO_TEST_CASE(shards_carry_the_expectations_and_merge_takes_more) {
  const std::string line =
      R"(--vary levels=2..5 --variant each --set 'expect=[{"that": "empty_rate == 0", "variant": "each"}]' )";
  const std::string typed = "--expect 'value_per_run > 5' ";
  for (const char* shard : {"1", "2"}) {
    sweep_of(fmt::format("{0}{1}--shard {2}/2 --output with{2}.json", line, typed, shard));
    sweep_of(fmt::format("{0}--shard {1}/2 --output without{1}.json", line, shard));
  }
  BOOST_TEST(verdicts_of(line + typed) == "fail pass pass fail");
  for (const std::string format : {"--format table", "--format json", "--format csv"}) {
    const std::string options = typed + format;
    const std::string whole = sweep_of(line + options).out;
    BOOST_TEST(shell("perksim merge with?.json " + format).out == whole);
    BOOST_TEST(shell("perksim merge without?.json " + options).out == whole);
  }
  BOOST_TEST(contains(shell("perksim merge with1.json without2.json").err, "different jobs"));
  BOOST_TEST(shell("perksim merge with?.json --expect 'nothing > 1'").exit_code == 2);
}

BOOST_AUTO_TEST_CASE(points_are_named_by_ranges_only_where_the_values_are_in_order) {
  const auto words = [](const std::vector<std::string>& varied, std::string_view marks) {
    std::vector<bool> is_in;
    for (const char mark : marks) is_in.push_back(mark == 'x');
    return cli::points_in_words(parse_axes(varied), is_in);
  };
  BOOST_TEST(words({"a=1..8"}, "xx.xxx.x") == "a=1, 2, 4 to 6 or 8");
  BOOST_TEST(words({"a=1,9,3,5"}, "xxx.") == "a=1, 9 or 3");
  BOOST_TEST(words({"a=1..3", "b=u,v"}, "x.xxx.") == "a=1 or 3 with b=u; a=2");
  BOOST_TEST(words({"a=1..3", "b=u,v"}, ".x.x.x") == "b=v");
  BOOST_TEST(words({"a=1..14"}, "x.x.x.x.x.x.x.") == "a=1, 3, 5, 7, 9 or 2 other values");
  BOOST_TEST(words({"a=1,2"}, "xx") == "every point");
}

BOOST_AUTO_TEST_CASE(a_sweep_for_a_build_leads_with_that_build) {
  const auto leads = [&](const std::string& options) {
    const std::string out =
        shell("perksim sweep :demo --policy build:duelist --runs 40 " + options).out;
    const std::size_t first =
        out.find("build.", out.find("<main") == std::string::npos ? 0 : out.find("<main"));
    return first != std::string::npos && out.substr(first).starts_with("build.duelist.");
  };
  for (const char* options :
       {"--vary levels=8,30", "--vary pity.cap=99,100", "--vary levels=8,30 --format html",
        "--vary levels=8,30 --vary offer_size=2,3 --metric 'level.8.build.*'",
        "--vary levels=8,30 --metric 'build.*.missing.*'",
        "--vary starting_rerolls=0,1 --expect 'build.duelist.done_rate > 1%'"}) {
    BOOST_TEST(leads(options), options);
  }
}

BOOST_AUTO_TEST_CASE(a_page_plays_a_scenario_for_the_expectation_that_names_it_and_no_other) {
  // Without its tricks the game goes on offering the card once it is used up.
  const std::string options =
      R"(--vary levels=4,6 --set 'expect=[{"that": "dead_offer_rate == 0", "scenario": "plain"}]' )";
  const std::string page = unwrapped(sweep_of(options + "--expect 'value_per_run >= 1'").out);
  BOOST_TEST(contains(page, "1 of 2 points meets both expectations: levels=4."), page);
  BOOST_TEST(contains(page, "dead_offer_rate == 0 fails (plain) at levels=6."), page);
  const std::string other = unwrapped(sweep_of(options + "--expect 'dead_card_rate == 0'").out);
  BOOST_TEST(!contains(other, "dead_card_rate == 0 fails"), other);
  BOOST_TEST(verdicts_of(options + "--expect 'value_per_run >= 1'") == "unchecked unchecked");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
