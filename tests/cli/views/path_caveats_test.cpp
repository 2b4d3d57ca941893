#include <regex>

#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"
#include "tests/support/skill_grid.hpp"

// Every output that rests on a path says where that path is not all that it seems.

namespace perksim {
namespace {

/// With the lines of a paragraph or a caption joined again.
std::string words_of_page(const std::string& text) {
  return std::regex_replace(text, std::regex(R"((\s|<[^>]*>)+)"), " ");
}

/// The first plan is easy, but the only card rules it out, and the next plan is cut short.
std::string design_with_a_hard_second_plan() {
  return R"({"levels": 45, "tricks": {"pick-three": false}, "policy": "build:b",
    "builds": {"b": ["easy|top"]}, "upgrades": [{"id": "curse", "excludes": "easy"}],
    "skills": [{"id": "easy", "min_level": 3}, )" +
         skills_with_a_hard_top() + "]}";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(path_caveats)

BOOST_AUTO_TEST_CASE(each_command_says_that_the_players_search_was_cut_short) {
  const Scratch scratch;
  scratch.write("d.json", design_with_a_hard_second_plan());
  const std::string warning = "search for the cheapest path was cut short";
  const auto said_by = [&](const std::string& command) {
    return scratch.shell("perksim " + command);
  };
  said_by("run d.json --runs 20 --scenario designed --output report.json");
  said_by("run d.json --runs 20 --scenario designed --shard 1/1 --output shard.json");
  BOOST_TEST(contains(scratch.read("report.json"), R"("cut_short_runs": 20)"));
  for (const std::string command :
       {"run d.json --runs 20 --scenario designed", "merge shard.json", "replay d.json --run 1",
        "sweep d.json --runs 20 --vary levels=44,45", "diff report.json report.json",
        "check d.json --runs 20 --expect 'build.b.done_rate >= 10%'",
        "tune d.json --runs 20 --vary levels=44..45 --target 'build.b.done_rate=100%'"}) {
    BOOST_TEST_INFO_SCOPE(command);
    BOOST_TEST(contains(words_of_page(said_by(command).out), warning));
    const Ran as_json = said_by(command + " --format json");
    BOOST_TEST(contains(as_json.out, R"("cut_short)"));
    BOOST_TEST(contains(words_of_page(as_json.err), warning));
  }
  BOOST_TEST(contains(words_of_page(said_by("graph d.json --runs 20").out), warning));
  BOOST_TEST(
      !contains(said_by("run d.json --runs 20 --policy random --format json").out, "cut_short"));
}

BOOST_AUTO_TEST_CASE(lint_graph_and_odds_agree_on_a_choice_that_must_be_kept_owed) {
  const Scratch scratch;
  scratch.write("d.json", R"({"levels": 12, "sources": [{"id": "shrine", "levels": [2, 4]}],
    "upgrades": [{"id": "boots"}, {"id": "halo", "sources": "shrine", "min_level": 7}]})");
  for (const char* command : {"lint d.json", "graph d.json --focus halo", "odds d.json --why halo",
                              "odds d.json --why halo --level 9 --format json"}) {
    BOOST_TEST(
        contains(
            words_of_page(scratch.shell(std::string("perksim ") + command).out),
            "shows only if a choice is kept owed until level 7, which no simulated player does"),
        command);
  }
}

BOOST_AUTO_TEST_CASE(graph_and_odds_say_when_a_path_needs_a_longer_run) {
  const Scratch scratch;
  scratch.write("d.json",
                R"({"levels": 4, "upgrades": [{"id": "boots"}, {"id": "halo", "requires": "faith"}],
    "skills": [{"id": "faith", "cost": 6}]})");
  BOOST_TEST(contains(words_of_page(scratch.run({"graph", "d.json", "--focus", "faith"}).out),
                      "takes 6 of a run's 4 points. No path fits into a run of 4 levels."));
  BOOST_TEST(contains(words_of_page(scratch.run({"odds", "d.json", "--why", "halo"}).out),
                      "A shortest way to meet that: faith. But no way fits into what is left of a "
                      "run of 4 levels."));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
