#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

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
  for (const char* word : {"Graph", "PATH", "install"}) BOOST_TEST(!contains(ran.out, word), word);
  BOOST_TEST(contains(ran.err, "the page has no graph: drawing a graph takes Graphviz"));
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
  BOOST_TEST(contains(diff.out, "Old: old.json. New: new.json."));
  BOOST_TEST(contains(diff.out, "The value of a run rose from <b>2</b> to <b>4</b>."));
}

BOOST_AUTO_TEST_CASE(no_page_holds_a_folder_of_the_sender) {
  write("ann's secret/game.json", R"({"levels": 4, "upgrades": {"from": "hidden/cards.json"}})");
  write("ann's secret/hidden/cards.json",
        R"([{"id": "a", "excludes": ["b"]}, {"id": "b"}, {"id": "c", "requires": ["a", "b"]}])");
  shell("git init -q . && git add . && git -c user.name=a -c user.email=a@a commit -qm a");
  write("ann's secret/new.json", R"({"levels": 4, "upgrades": [{"id": "a"}]})");
  for (const std::string folder : {R"("$PWD/ann's secret")", R"("ann's secret")"}) {
    const std::string game = folder + "/game.json";
    for (const std::string& command :
         {"run " + game, "sweep --policy random --vary starting_rerolls=0,9 " + game,
          fmt::format("diff {} {}/new.json", game, folder),
          fmt::format("diff --base HEAD {}/new.json", folder)}) {
      const Ran ran = shell("perksim " + command + " --runs 20 --format html");
      const std::string body = ran.out.substr(std::min(ran.out.find("<body>"), ran.out.size()));
      BOOST_TEST(contains(body, "</html>"), command << ran.err);
      for (const std::string& word : {path().parent_path().filename().string(),
                                      std::string("secret"), std::string("hidden/")}) {
        BOOST_TEST(!contains(body, word), command << " shows " << word);
      }
    }
  }
  BOOST_TEST(contains(shell("perksim run */game.json --runs 20").out, "secret/game.json"));
}

BOOST_AUTO_TEST_CASE(the_first_lines_say_whether_there_are_dead_picks) {
  write("pool.json", R"({"levels": 3, "offer_size": 1, "upgrades": [{"id": "a", "max_rank": 1}],
    "variants": {"loose": {"tricks.no-dead-picks": false}}})");
  write("endless.json", R"({"upgrades": [{"id": "a"}]})");
  write("tree.json", R"({"skills": [{"id": "a"}]})");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"pool.json", "No dead picks."},
      {"endless.json", "No dead picks."},
      {"tree.json", "No dead picks."},
      {"pool.json --scenario plain", "There are dead picks."},
      {"pool.json --variant none,loose", "There are dead picks."},
      {"pool.json --variant loose --policy greedy", "Dead picks are on offer."}};
  for (const auto& [words, verdict] : cases) {
    const std::string command = "perksim run --runs 9 " + words;
    BOOST_TEST(contains(lines_of(shell(command).out).at(1), verdict), words);
    const std::string html = shell(command + " --format html").out;
    BOOST_TEST(html.find(verdict) - html.find(R"(class="answer")") < 50U, words);
  }
  // Of three levels, the last two can only show the card again.
  BOOST_TEST(contains(unwrapped(shell("perksim run pool.json --variant none,loose").out),
                      "As designed (loose), 67% of offers held a card that would do nothing, and "
                      "67% of picks were wasted on one."));
}

BOOST_AUTO_TEST_CASE(a_trick_that_is_off_gets_a_panel_but_no_scenario) {
  const std::string command = "perksim demo --runs 50 --set tricks.no-dead-picks=false --format ";
  const std::string html = shell(command + "html").out;
  const std::string panel = html.substr(html.find("<h3>no-dead-picks<span>"));
  BOOST_TEST(contains(panel, "The design has this trick off."));
  BOOST_TEST(contains(panel, "would do nothing.</p>"));
  BOOST_TEST(contains(html, "in each of 7 scenarios"));
  const std::string ids = command + "csv --scenario designed,without:each --metric empty_rate";
  BOOST_TEST(lines_of(shell(ids).out).size() == 7U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
