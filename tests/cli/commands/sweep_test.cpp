#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// One upgrade of 4 ranks, so every figure follows from the number of levels and the ranks' value.
constexpr std::string_view clockwork =
    R"({"name": "clock", "upgrades": [{"id": "a", "max_rank": 4}], "offer_size": 1})";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sweeping, Scratch)

BOOST_AUTO_TEST_CASE(a_set_that_vary_overrules_gets_a_note) {
  const std::string sweep = "perksim sweep :demo --runs 10 --format csv --vary pity.step=0,1";
  const Ran ran = shell(sweep + " --set pity.step=9");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(contains(ran.err, "--set pity.step=9 has no effect"), ran.err);
  BOOST_TEST(ran.out == shell(sweep).out);
  BOOST_TEST(!contains(shell(sweep + " --set levels=5").err, "has no effect"));
}

BOOST_AUTO_TEST_CASE(each_point_equals_a_run_with_its_values_set) {
  const ParsedJson sweep(shell("perksim sweep :demo --vary pity.step=0.1..0.3:0.1 --runs 50 "
                               "--vary tricks.synergy=true,false --set levels=6 --format json")
                             .out);
  BOOST_TEST(sweep["kind"].text() == "report");
  BOOST_REQUIRE(sweep["scenarios"].size() == 6U);
  const auto last = sweep["scenarios"][5];
  BOOST_TEST(last["set"].dump() == R"({"pity.step":0.3,"tricks.synergy":false})");
  const ParsedJson alone(
      shell("perksim demo --set pity.step=0.3 --set tricks.synergy=false --runs 50 "
            "--set levels=6 --scenario designed --format json")
          .out);
  BOOST_TEST(last["metrics"].dump() == alone["scenarios"][0]["metrics"].dump());
}

BOOST_AUTO_TEST_CASE(threads_and_batches_do_not_show_and_the_design_is_read_once) {
  // So many levels make each batch a few points.
  const std::string line =
      "perksim sweep - --vary levels=4001..4011 --runs 2 --format csv "
      "--metric empty_rate --threads ";
  const std::string on_one = shell(line + "1", clockwork).out;
  BOOST_TEST(lines_of(on_one).size() == 12U);
  BOOST_TEST(shell(line + "3", clockwork).out == on_one);
}

BOOST_AUTO_TEST_CASE(csv_has_a_row_for_each_point_and_a_column_for_any_points_metric) {
  write("game.json", clockwork);
  BOOST_TEST(shell("perksim sweep game.json --vary levels=2,5,3 --metric value_per_run "
                   "--metric level.5.empty_rate --runs 3 --format csv")
                 .out ==
             "levels,scenario,policy,variant,value_per_run,level.5.empty_rate\n"
             "2,designed,random,,2,\n"
             "5,designed,random,,4,1\n"
             "3,designed,random,,3,\n");
}

BOOST_AUTO_TEST_CASE(one_rule_gets_a_curve_beside_its_rows) {
  write("game.json", clockwork);
  BOOST_TEST(
      shell("perksim sweep game.json --vary levels=1..5 --metric value_per_run --runs 9").out ==
      "clock: 5 points, 9 runs each, seed 1\n"
      "  levels  value_per_run  1 to 4\n"
      "       1              1  ●\n"
      "       2              2  ········●\n"
      "       3              3  ···············●\n"
      "       4              4  ·······················●\n"
      "       5              4  ·······················●\n");
}

BOOST_AUTO_TEST_CASE(each_scenario_gets_a_section_whatever_the_values) {
  const auto count_lines = [&](const std::string& options) {
    return lines_of(shell("perksim sweep :demo --runs 2 --set expect=null --metric empty_rate " +
                          options)
                        .out)
        .size();
  };
  BOOST_TEST(count_lines("--vary pity.step=1,1.0") == 4U);
  BOOST_TEST(count_lines("--vary policy=random,greedy") == 4U);
  BOOST_TEST(count_lines("--vary pity.step=1,2 --policy random,greedy") == 11U);
}

BOOST_AUTO_TEST_CASE(two_rules_get_a_shaded_grid) {
  write("game.json", clockwork);
  const std::string line =
      "perksim sweep game.json --metric value_per_run --policy random --runs 9 --vary levels=1,4 ";
  BOOST_TEST(shell(line + "--vary upgrades.a.value=1,2,3")
                 .out.ends_with("  levels     1     2      3\n"
                                "       1  1 ··  2 ··   3 ··\n"
                                "       4  4 ░░  8 ▓▓  12 ██\n"));
  BOOST_TEST(shell(line + "--vary upgrades.a.value=0..9")
                 .out.ends_with("  levels  0                  9\n"
                                "       1  ················░░░░\n"
                                "       4  ····░░░░▒▒▒▒▓▓▓▓████\n"));
}

BOOST_AUTO_TEST_CASE(the_table_shows_what_moves_and_fits_the_page) {
  const std::string table =
      shell("perksim sweep :demo --vary pity.step=0,4 --runs 3000 --set expect=null").out;
  BOOST_TEST(lines_of(table).at(1).starts_with("  pity.step  rare_offer_rate  14.9% to "));
  BOOST_TEST(lines_of(table).at(1).ends_with("  rare_streak.mean  rare_streak.p95"));
  BOOST_TEST(lines_of(table).at(2).starts_with("          0            14.9%  ●"));
  for (const auto& line : lines_of(table)) BOOST_TEST(display_width(line) <= 100U);
  BOOST_TEST(contains(shell("perksim sweep :demo --vary pity.cap=99,100 --runs 50").out,
                      "No headline metric moves"));
}

BOOST_AUTO_TEST_CASE(a_typo_is_found_before_the_long_wait) {
  const auto refusal = [&](const std::string& options) {
    const Ran ran = shell("perksim sweep :demo --runs 1e11 " + options);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(ran.out.empty());
    return ran.err;
  };
  BOOST_TEST(contains(refusal("--vary pity.stp=1,2"), "did you mean \"step\"?"));
  BOOST_TEST(refusal("--vary offer_size=3,2,0").starts_with("error: --vary offer_size=0: "));
  BOOST_TEST(
      contains(refusal("--vary levels=1,2 --metric rare_ofer_rate"), "\"rare_offer_rate\"?"));
  BOOST_TEST(contains(refusal("--vary offer_size=2,3 --vary offerSize=4"), "is varied twice"));
  BOOST_TEST(contains(refusal("--vary policy=random,greedy --policy synergy"), "would overrule"));
  BOOST_TEST(refusal("") ==
             "error: sweep needs --vary\n  for example: --vary pity.step=0..3:0.5\n");
}

BOOST_AUTO_TEST_CASE(a_point_with_lint_errors_is_named_and_exits_1) {
  const Ran ran = shell("perksim sweep :demo --vary upgrades.ember.max_rank=5,1 --runs 1e11");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(ran.err.starts_with("note: the design has errors at upgrades.ember.max_rank=1\n"));
  BOOST_TEST(contains(ran.err, "impossible-rank"));
}

BOOST_AUTO_TEST_CASE(a_full_disk_or_a_signal_leaves_the_old_output_whole) {
  write("out.json", "old");
  const std::string line = "perksim sweep :demo --vary levels=20..30 --output out.json --runs ";
  BOOST_TEST(shell("trap '' XFSZ; ulimit -f 8; " + line + "2").exit_code == 2);
  BOOST_TEST(shell("timeout --preserve-status -s INT 0.5 " + line + "1e11").exit_code == 130);
  BOOST_TEST(read("out.json") == "old");
  BOOST_TEST(join(files(), " ") == "out.json");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
