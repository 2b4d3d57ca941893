#include <algorithm>
#include <filesystem>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

std::vector<std::string> example_files() {
  std::vector<std::string> files;
  for (const auto& file : std::filesystem::directory_iterator(project_file("data/examples"))) {
    files.push_back(file.path().string());
  }
  std::ranges::sort(files);
  BOOST_TEST_REQUIRE(files.size() >= 6U);
  return files;
}

ParsedJson example_json(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Ran ran = Scratch().run(arguments);
  BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
  return ParsedJson(ran.out);
}

BOOST_AUTO_TEST_SUITE(example_designs)

BOOST_AUTO_TEST_CASE(lint_without_an_error_or_a_warning) {
  for (const std::string& file : example_files()) {
    const Ran ran = Scratch().run({"lint", file, "--strict"});
    BOOST_TEST(ran.exit_code == 0, ran.out);
  }
}

BOOST_AUTO_TEST_CASE(meet_their_own_expectations) {
  int checked = 0;
  for (const std::string& file : example_files()) {
    if (design_from_file(file).expect.empty()) continue;
    const Ran ran = Scratch().run({"check", file, "--strict", "--runs", "500"});
    BOOST_TEST(ran.exit_code == 0, ran.out);
    ++checked;
  }
  BOOST_TEST(checked >= 4);
}

BOOST_AUTO_TEST_CASE(are_finished_at_least_as_often_with_a_plan) {
  for (const std::string& file : example_files()) {
    const Design design = design_from_file(file);
    BOOST_TEST(!design.builds.empty());
    for (const Build& build : design.builds) {
      BOOST_TEST_INFO_SCOPE(file << " " << build.id);
      const std::string metric = "build." + build.id + ".done_rate";
      const ParsedJson scenarios = example_json({"run", file, "--scenario", "designed", "--policy",
                                                 "random,build:" + build.id, "--runs", "300",
                                                 "--metric", metric})["scenarios"];
      const double planned = scenarios[1]["metrics"][metric]["value"].number();
      BOOST_TEST(planned >= scenarios[0]["metrics"][metric]["value"].number());
      BOOST_TEST(planned > 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(show_commands_that_work) {
  for (const std::string& file : example_files()) {
    int commands = 0;
    for (const std::string& line : lines_of(contents_of(file))) {
      if (!line.starts_with("//   perksim ")) continue;
      const std::string fewer_runs =
          contains(line, " run ") || contains(line, " sweep ") ? " --runs 20" : "";
      const Ran ran = Scratch().shell("cd " + shell_word(project_file(".")) + " &&" +
                                      line.substr(2) + fewer_runs);
      BOOST_TEST(ran.exit_code == 0, line << "\n" << ran.err);
      ++commands;
    }
    BOOST_TEST(commands > 0, file);
  }
}

BOOST_AUTO_TEST_CASE(the_deck_builder_has_the_odds_of_slay_the_spire) {
  const ParsedJson odds = example_json({"odds", project_file("data/examples/deck-builder.json")});
  BOOST_TEST(odds["rare_offer_chance"].number() == 0);
  BOOST_TEST(fmt::format("{:.6f}", odds["long_run"]["rarity.rare.share"].number()) == "0.050076");
}

BOOST_AUTO_TEST_CASE(the_gacha_has_the_odds_of_genshin_impact) {
  const ParsedJson figures =
      example_json({"odds", project_file("data/examples/gacha.json")})["long_run"];
  BOOST_TEST(fmt::format("{:.4f}", figures["cards_per_rare"].number()) == "62.2973");
  BOOST_TEST(fmt::format("{:.6f}", figures["rarity.five-star.share"].number()) == "0.016052");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
