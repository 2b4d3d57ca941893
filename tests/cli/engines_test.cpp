// One design, written for every format and engine, goes through the real program.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/engine_files.hpp"
#include "tests/support/game_files.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

JsonValue::List random_skills(std::uint64_t seed) {
  Random random(seed);
  const GameTree tree = random_game_tree(random);
  // A folder's entries come in the order of their files' names.
  const auto id_at = [](std::size_t position) { return fmt::format("s{:02}", position); };
  JsonValue::List skills;
  for (const GameSkill& skill : tree) {
    JsonValue parents = JsonValue::list();
    for (const std::size_t parent : skill.parents) parents.push(id_at(parent));
    skills.push_back(JsonValue::object({{"id", id_at(skills.size())},
                                        {"cost", skill.cost},
                                        {"max_rank", skill.max_rank},
                                        {"min_level", skill.min_level},
                                        {"requires", parents}}));
  }
  return skills;
}

JsonValue card_of(const char* id, const char* rarity, double weight, const JsonValue::List& needs) {
  return JsonValue::object(
      {{"id", id}, {"rarity", rarity}, {"weight", weight}, {"max_rank", 3}, {"requires", needs}});
}

void write_all(const Scratch& scratch, const FileTexts& files, const std::string& folder = "") {
  for (const auto& file : files) scratch.write(folder + file.first, file.second);
}

/// What `run` reports, from its scenarios on: before them stands the design's name.
std::string results_for(const Scratch& scratch, const std::string& path) {
  const Ran ran = scratch.run({"run", path, "--runs", "20", "--format", "json"});
  BOOST_TEST(ran.exit_code == 0, path << ": " << ran.err);
  return ran.out.substr(std::min(ran.out.find("\"scenarios\""), ran.out.size()));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(engines)

BOOST_AUTO_TEST_CASE(one_design_gives_the_same_report_in_every_format) {
  const JsonValue design = JsonValue::object(
      {{"name", "same"},
       {"levels", 12},
       {"rarities", JsonValue::object({{"common", 70}, {"rare", 30}})},
       {"upgrades",
        JsonValue::List{card_of("ember", "common", 1.5, {}), card_of("frost", "common", 1, {}),
                        card_of("blaze", "rare", 0.25, {"ember"}),
                        card_of("steam", "rare", 2, {"ember", "frost"})}},
       {"skills", random_skills(1)}});
  const Scratch scratch;
  const FileTexts files = design_in_every_format(design);
  write_all(scratch, files);
  const auto report_of = [&](const std::string& path) {
    return scratch.run({"run", path, "--runs", "20", "--format", "json"});
  };
  const std::string expected = report_of("d.json").out;
  BOOST_TEST(contains(expected, "dead_offer_rate"));
  for (const auto& file : files) {
    const Ran ran = report_of(file.first);
    BOOST_TEST((ran.out == expected), file.first << ": " << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_project_gives_the_same_results_bare_imported_and_pinned) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const JsonValue::List skills = random_skills(seed);
    const Scratch scratch;
    scratch.write("plain.json", to_json(JsonValue::object({{"skills", skills}})));
    write_all(scratch, godot_project("skills", skills), "godot/");
    write_all(scratch, unity_project("skills", skills), "unity/");
    const std::string expected = results_for(scratch, "plain.json");
    for (const std::string engine : {"godot", "unity"}) {
      scratch.write("import.json", R"({"skills": {"from": ")" + engine + "\"}}");
      BOOST_TEST(scratch.run({"init", "--from", engine, engine + ".json"}).exit_code == 0);
      for (const std::string& path : {engine, std::string("import.json"), engine + ".json"}) {
        BOOST_TEST((results_for(scratch, path) == expected), path << ", seed " << seed);
      }
      BOOST_TEST(scratch.run({"lint", engine + ".json"}).err == "");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_folder_works_in_every_command) {
  const Scratch scratch;
  write_all(scratch, godot_project("skills", random_skills(1)));
  for (const char* command :
       {"lint .", "show .", "graph .", "run . --runs 9", "replay . --run 1", "diff . data --runs 9",
        "sweep . --vary levels=2,3 --runs 9", "check . --runs 9 --expect 'value_per_run>=0'"}) {
    const Ran ran = scratch.shell(std::string("perksim ") + command);
    BOOST_TEST(ran.exit_code == 0, command << ": " << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_deleted_file_is_an_error_at_the_line_that_names_it) {
  const Scratch scratch;
  FileTexts files = godot_project("skills", random_skills(1));
  files.erase("data/skills/s00.tres");
  write_all(scratch, files);
  const Ran ran = scratch.run({"lint", "."});
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(ran.out, "data/skills/s01.tres:"));
  BOOST_TEST(contains(ran.out, "error[unknown-reference]"));
  BOOST_TEST(contains(ran.out, "ExtResource(\"s00\")"));
}

BOOST_AUTO_TEST_CASE(a_pinned_design_in_the_folder_is_what_the_folder_stands_for) {
  const Scratch scratch;
  write_all(scratch, godot_project("skills", random_skills(1)));
  BOOST_TEST(scratch.run({"init", "--from", "."}).exit_code == 0);
  BOOST_TEST(
      scratch.run({"run", ".", "--runs", "9", "--output", "data/skills/report.json"}).exit_code ==
      0);
  const Ran ran = scratch.run({"lint", "."});
  BOOST_TEST(ran.err == "note: .: read the design \"design.json\", and only what it imports\n");
  BOOST_TEST(ran.out == scratch.run({"lint", "design.json"}).out);
}

BOOST_AUTO_TEST_CASE(a_finding_about_a_whole_folder_has_no_line) {
  const Scratch scratch;
  for (const char* rarity : {"common", "rare"}) {
    for (const char* id : {"ember", "frost"}) {
      scratch.write(fmt::format("game/cards/{}-{}.json", id, rarity),
                    fmt::format(R"({{"rarity": "{}", "max_rank": 1}})", rarity));
    }
  }
  const Ran ran = scratch.run({"lint", "game", "--set", "levels=9"});
  BOOST_TEST(contains(ran.out, "game: warning[pool-runs-dry]"), ran.out << ran.err);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
