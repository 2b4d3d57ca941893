// `diff` on saved reports: of sweeps, through pipes, and beside a design.
#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {

/// Two sweeps of twelve points. The first card weighs 1 in the one and 9 in the other.
struct TwoSweeps : Scratch {
  TwoSweeps() {
    write("game.json", R"({"offer_size": 1, "upgrades": [{"id": "c1", "name": "Hot Coal"},
                           {"id": "c2", "name": "Twin"}, {"id": "c3", "name": "Twin"}]})");
    const Ran ran = shell(
        "perksim sweep game.json --runs 400 --vary levels=1..12 --output a.json && "
        "perksim sweep game.json --runs 400 --vary levels=1..12 --set upgrades.c1.weight=9 "
        "--output b.json");
    BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
  }
};

BOOST_FIXTURE_TEST_SUITE(diff_of_reports, TwoSweeps)

BOOST_AUTO_TEST_CASE(every_format_counts_the_points_that_the_table_leaves_out) {
  const ParsedJson json(shell("perksim diff a.json b.json --format json").out);
  const auto rows = lines_of(shell("perksim diff a.json b.json --format csv").out);
  const auto rows_with = [&](std::string_view word) {
    return static_cast<std::size_t>(
        std::ranges::count_if(rows, [&](const std::string& row) { return contains(row, word); }));
  };
  const std::size_t changed = json["changed"].items().size();
  BOOST_TEST(changed >= 36U);  // at least the share of each card at each point
  BOOST_TEST(rows_with(",changed,") == changed);
  BOOST_TEST(rows_with(",unsure,") == json["unsure"].items().size());
  BOOST_TEST(static_cast<double>(rows.size() - 1) == json["judged"].number());

  const Ran table = shell("perksim diff a.json b.json");
  BOOST_TEST(table.exit_code == 1);
  BOOST_TEST(contains(table.out, fmt::format("changed {} metrics", changed)));
  BOOST_TEST(contains(table.out, "And 6 more changed scenarios"));
  BOOST_TEST(contains(shell("perksim diff a.json b.json --all").out, "designed, levels=12\n"));
  BOOST_TEST(shell("perksim diff a.json b.json --threads 3").out == table.out);
}

BOOST_AUTO_TEST_CASE(a_report_may_come_through_a_pipe_or_in_utf_16) {
  const std::string expected = shell("perksim diff a.json b.json --format json").out;
  BOOST_TEST(shell("cat b.json | perksim diff a.json - --format json").out == expected);
  std::string wide = "\xFF\xFE";
  for (const char letter : read("b.json")) wide += {letter, '\0'};
  write("wide.json", wide);
  BOOST_TEST(shell("perksim diff a.json wide.json --format json").out == expected);
  BOOST_TEST(shell("cat wide.json | perksim diff a.json - --format json").out == expected);
}

BOOST_AUTO_TEST_CASE(reports_show_the_names_that_their_designs_do) {
  shell(
      "perksim show game.json --output new.json --set upgrades.c1.weight=9 --set "
      "upgrades.c2.weight=2; "
      "perksim run game.json --runs 500 --output a.json; perksim run new.json --runs 500 --output "
      "b.json");
  for (const std::string sides : {"game.json new.json", "a.json b.json"}) {
    const std::string page = shell("perksim diff --max-runs 1000 " + sides).out;
    BOOST_TEST(contains(page, "c1.weight (Hot Coal)"), page);
    BOOST_TEST(contains(page, "c2.weight (Twin (c2))"), page);
  }
}

BOOST_AUTO_TEST_CASE(points_on_one_side_are_not_called_metrics_and_strict_says_why_it_fails) {
  shell("perksim sweep game.json --runs 400 --vary levels=2..13 --output b.json");
  const Ran watched = shell("perksim diff a.json b.json --fail-on 'upgrade.*'");
  BOOST_TEST(watched.exit_code == 1);
  BOOST_TEST(lines_of(watched.out).at(0) == "2 scenarios appeared or vanished");
  const Ran strict = shell("perksim diff a.json b.json --strict");
  BOOST_TEST(strict.exit_code == 1);
  BOOST_TEST(
      contains(strict.out, "With --strict this fails, since 2 scenarios are on only one side"));
  BOOST_TEST(!contains(shell("perksim diff a.json b.json").out, "this fails"));
}

BOOST_AUTO_TEST_CASE(a_build_player_of_another_release_is_judged_by_its_figures) {
  shell("perksim run :demo --runs 200 --policy build:pyro --scenario designed --output b.json");
  std::string report = read("b.json");
  const std::string key = R"("revision": )";
  report.at(report.find(key) + key.size()) = '1';
  write("a.json", report);
  const Ran ran = shell("perksim diff a.json b.json --strict");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(ran.out.starts_with("Unsure"), ran.out);
  BOOST_TEST(contains(ran.out, "The releases of perksim differ. a.json was played by release 0.1"));
  BOOST_TEST(!contains(ran.out, "the same rules"));
  BOOST_TEST(!contains(ran.out, "--max-runs"));
}

BOOST_AUTO_TEST_CASE(standard_input_cannot_be_named_twice) {
  for (const std::string command : {"diff", "merge"}) {
    const Ran ran = shell(fmt::format("perksim {} - - < a.json", command));
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, R"(standard input ("-") is named twice)"), ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_design_beside_a_report_is_named_as_such) {
  for (const std::string sides : {"a.json .", ":demo a.json"}) {
    const Ran ran = shell("perksim diff " + sides);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, "is a design, and the other side is a report"), ran.err);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
