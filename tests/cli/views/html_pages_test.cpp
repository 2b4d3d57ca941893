#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim::cli {

BOOST_FIXTURE_TEST_SUITE(html_pages, Scratch)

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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
