#include <boost/test/unit_test.hpp>

#include "cli/formats/document.hpp"
#include "cli/formats/html/html_parts.hpp"
#include "cli/formats/html/scale.hpp"
#include "cli/platform/process.hpp"
#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

// The text of the pages. What a browser makes of them is for scripts/check-pictures.

namespace perksim::cli {
namespace {

std::string ticks_of(const Scale& scale) {
  std::vector<std::string> texts;
  texts.reserve(scale.ticks.size());
  for (const double tick : scale.ticks) texts.push_back(tick_text(tick));
  return join(texts, " ");
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(html_pages, Scratch)

BOOST_AUTO_TEST_CASE(text_is_escaped_wherever_it_stands_and_never_fills_a_gap) {
  const std::string bad = "<x y=\"&\">{{style}}";
  const Figure figure{bad, 1, bad, bad};
  const Chart chart{Chart::Kind::dots,
                    bad,
                    bad,
                    bad,
                    {bad},
                    {},
                    false,
                    true,
                    {{bad, {}, bad, {Chart::Point{1, 0, 2, bad}}}}};
  const Comparison::Side side{
      {bad}, {{bad, {{bad, {bad}, bad, bad, {{bad}}}}}}, {{bad, figure}}, bad};
  const DataTable table{DataTable::Kind::sortable,         bad, bad, bad, {{bad}},
                        {{{bad, bad, Badge{bad}, figure}}}};
  const Section section{bad,
                        bad,
                        bad,
                        {Gallery{{chart}}, Comparison{bad, bad, bad, {side}}, table,
                         Notices{{{{bad}, bad, bad, {bad}, bad}}}}};
  const std::string html =
      to_html({bad, bad, bad, {bad}, {{bad, figure, bad, figure}}, {section}, bad});
  BOOST_TEST(contains(html, "<h1>&lt;x y=&quot;&amp;&quot;&gt;{{style}}</h1>"));
  BOOST_TEST(!contains(html, "<x"));
  BOOST_TEST(!contains(html, "y=\"&"));
}

BOOST_AUTO_TEST_CASE(axes_have_round_ticks_even_for_one_value) {
  BOOST_TEST(ticks_of(round_scale(0, 0.83)) == "0 0.2 0.4 0.6 0.8 1");
  BOOST_TEST(ticks_of(round_scale(0, 0.3)) == "0 0.1 0.2 0.3");
  BOOST_TEST(ticks_of(round_scale(-12'000, 31'000)) == "-20k -10k 0 10k 20k 30k 40k");
  BOOST_TEST(ticks_of(round_scale(0, 0)) == "0 0.2 0.4 0.6 0.8 1");
  BOOST_TEST(ticks_of(round_scale(50, 50)) == "44 46 48 50 52 54 56");
  BOOST_TEST(ticks_of(tight_scale(1, 30, true)) == "5 10 15 20 25 30");
  BOOST_TEST(ticks_of(tight_scale(1, 3, true)) == "1 2 3");
}

BOOST_AUTO_TEST_CASE(run_compares_each_trick_unless_scenarios_are_named) {
  BOOST_TEST(run({"demo", "--runs", "50", "--output", "report.html"}).exit_code == 0);
  const std::string html = read("report.html");
  BOOST_TEST(contains(html, "50 runs of 30 levels in each of 7 scenarios"));
  BOOST_TEST(contains(html, "As designed, <b>no offer</b> held a card that would do nothing."));
  for (const std::string trick :
       {"pick-three", "rarity-weights", "synergy", "reroll-banish", "no-dead-picks"}) {
    BOOST_TEST(contains(html, "<h3>" + trick + "<span>"), trick);
  }
  BOOST_TEST(!contains(html, "://"));
  const std::string named =
      shell("perksim demo --runs 50 --format html --scenario designed,without:synergy").out;
  BOOST_TEST(contains(named, "<h3>synergy<span>"));
  BOOST_TEST(!contains(named, "<h3>pick-three<span>"));
}

BOOST_AUTO_TEST_CASE(a_tree_alone_has_no_cards_but_its_findings_and_needs_no_graphviz) {
  write("tree.json",
        R"({"levels": 2, "skills": [{"id": "a"}, {"id": "b", "cost": 9, "requires": ["a"]}]})");
  const Ran ran =
      shell(R"sh(p=$(command -v perksim); PATH=$PWD "$p" run tree.json --runs 9 --format html)sh");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(contains(ran.out, "A run ended with about <b>1 of 2 skills</b>"));
  BOOST_TEST(contains(ran.out, "warning: out-of-budget"));
  BOOST_TEST(contains(ran.out, "The graph is left out: drawing a graph takes Graphviz"));
  BOOST_TEST(!contains(ran.out, "class=\"card"));
}

BOOST_AUTO_TEST_CASE(the_interval_of_what_hardly_happened_does_not_fill_its_chart) {
  const auto top_tick_is_5_percent = [](double value) {
    const Chart chart{.x_names = {"1"},
                      .xs = {1},
                      .is_percent = true,
                      .series = {{.points = {Chart::Point{value, 0, 0.005}}}}};
    return contains(html_of(chart).source(), ">5%</text>");
  };
  BOOST_TEST(top_tick_is_5_percent(0.001));
  BOOST_TEST(!top_tick_is_5_percent(0.004));
}

BOOST_AUTO_TEST_CASE(a_finding_names_its_file_without_folders_and_its_option_whole) {
  write("game/pool.json", R"({"upgrades": [{"id": "a/b", "weight": 0}, {"id": "c"}]})");
  const std::string html =
      shell("perksim run game/pool.json --runs 9 --format html --set upgrades.c.requires=a/b").out;
  BOOST_TEST(contains(html, "<bdi>pool.json:1</bdi>"));
  BOOST_TEST(contains(html, "<bdi>--set upgrades.c.requires=a/b</bdi>"));
}

BOOST_AUTO_TEST_CASE(sweep_and_diff_open_with_what_moved) {
  write("old.json", R"({"levels": 2, "upgrades": [{"id": "a"}]})");
  write("new.json", R"({"levels": 4, "upgrades": [{"id": "a"}]})");
  const std::string sweep =
      shell(
          "perksim sweep old.json --runs 99 --vary levels=2,4 --vary offer_size=1,2 --format html")
          .out;
  BOOST_TEST(
      contains(sweep,
               "The value of a run rises from <b>2</b> at <code>levels=2, offer_size=1</code> "
               "to <b>4</b> at <code>levels=4, offer_size=1</code>."));
  BOOST_TEST(contains(sweep, "<h2>Heat maps</h2>"));
  const Ran diff = shell("perksim diff old.json new.json --runs 999 --format html");
  BOOST_TEST(diff.exit_code == 1);
  BOOST_TEST(contains(diff.out, "The value of a run rose from <b>2</b> to <b>4</b>."));
}

BOOST_AUTO_TEST_CASE(a_filter_takes_more_than_a_pipe_holds_and_is_ended_if_it_dawdles) {
  using Words = std::vector<std::string>;
  const std::string input(1 << 20, 'x');
  BOOST_TEST((run_process(Words{"cat"}, input, std::chrono::seconds(60)).out == input));
  BOOST_TEST((run_process(Words{"sleep", "600"}, input, std::chrono::seconds(0)).outcome ==
              ProcessResult::Outcome::timed_out));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
