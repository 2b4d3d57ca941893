#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/read/pin.hpp"
#include "tests/read/reading.hpp"
#include "tests/support/engine_files.hpp"
#include "tests/support/memory_storage.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

Draft folder_draft(const FileTexts& files, const std::string& path = ".",
                   const ReadOptions& options = {}) {
  return read_files(MemoryStorage(files), {&path, 1}, options);
}

std::string folder_links(const FileTexts& files, const std::string& path = ".",
                         const ReadOptions& options = {}) {
  return links_of(folder_draft(files, path, options));
}

std::string folder_findings(const FileTexts& files) {
  return listing_of(resolve(folder_draft(files)).findings);
}

FileTexts operator+(FileTexts files, FileTexts more) {
  more.merge(files);
  return more;
}

/// What each command in the findings reads.
std::string readings_offered(const FileTexts& files) {
  const std::string command = "perksim lint ";
  std::vector<std::string> readings;
  for (const std::string& line : lines_of(folder_findings(files))) {
    if (!contains(line, command)) continue;
    const auto words = split(line.substr(line.find(command) + command.size()), ' ');
    readings.push_back(folder_links(files, words[0], {.at = words.size() > 2 ? words[2] : ""}));
  }
  return join(readings, " / ");
}

const FileTexts skill_files{{"data/skills/dig.json", R"({"name": "dig", "cost": 1})"},
                            {"data/skills/deep/mine.json",
                             R"({"name": "mine", "cost": 2, "parents": ["dig"], "speed": 3})"},
                            {"data/skills/deep/smelt.json",
                             R"({"name": "smelt", "cost": 2, "parents": ["mine"], "heat": 9})"}};
const std::string skills_read = "mine<dig smelt<mine dig";

const FileTexts other_files{
    {"package.json", R"({"name": "game", "dependencies": {"a": "1"}})"},
    {"art/hero.png", "\x89PNG"},
    {"data/enemies.json",
     R"([{"id": "rat", "cost": 1}, {"id": "bat", "cost": 2}, {"id": "elk", "cost": 2}])"},
    {"data/settings.json", R"({"name": "default", "volume": 3})"},
    {"tests/skills.json", R"([{"id": "x", "cost": 1}, {"id": "y", "cost": 1}])"}};

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_folders)

BOOST_AUTO_TEST_CASE(files_with_the_same_main_fields_are_read_whatever_their_subfolder) {
  for (const char* path : {".", "./", "data", "data/skills/", "./data/skills"}) {
    BOOST_TEST(folder_links(skill_files + other_files, path) == skills_read, path);
  }
}

BOOST_AUTO_TEST_CASE(lists_in_several_files_are_read_together) {
  BOOST_TEST(folder_links({{"trees/a.yaml", "- {id: a, cost: 1}\n- {id: b, cost: 1, parent: a}"},
                           {"trees/b.yaml", "- {id: c, cost: 1, parent: b}"}}) == "a b<a c<b");
}

BOOST_AUTO_TEST_CASE(a_file_of_edges_beside_the_entries_is_read_too) {
  BOOST_TEST(folder_links({{"nodes.csv", "id,cost\na,1\nb,1\nc,1"},
                           {"edges.csv", "from,to\na,b\nb,c"}}) == "a b<a c<b");
}

BOOST_AUTO_TEST_CASE(a_second_likely_group_gets_a_warning_with_a_command_for_each) {
  FileTexts files = skill_files;
  for (const std::string id : {"a", "b", "c"}) {
    files["data/skills/" + id + ".json"] =
        R"({"id": ")" + id + R"(", "rarity": "rare", "max_stacks": 2})";
  }
  BOOST_TEST(contains(folder_findings(files), "only one was read"));
  const std::string offered = readings_offered(files);
  BOOST_TEST((offered == "a b c / " + skills_read || offered == skills_read + " / a b c"), offered);
}

BOOST_AUTO_TEST_CASE(a_copy_of_a_list_is_another_choice_and_no_duplicate) {
  const std::string list = "id,rarity\na,common\nb,rare\nc,rare";
  BOOST_TEST(folder_links({{"en/perks.csv", list}, {"fr/perks.csv", list}}) ==
             "[ambiguous-reading] a b c");
}

BOOST_AUTO_TEST_CASE(with_no_likely_group_the_choices_are_listed) {
  const FileTexts files{{"x/one.csv", "id,hp\na,1\nb,1"}, {"y/two.csv", "name,speed\nc,1\nd,1"}};
  BOOST_TEST(folder_links(files) == "[bad-value]");
  BOOST_TEST(readings_offered(files) == "a b / c d");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_read_is_refused_by_name) {
  const std::string said = folder_findings({{"Perks.uasset", "x"}, {"Perk.cs", "class Perk {}"}});
  BOOST_TEST(contains(said, "no upgrades or skills were found in this folder"));
  BOOST_TEST(contains(said, "Export as CSV"));
  BOOST_TEST(contains(said, "ScriptableObjects"));
  BOOST_TEST(folder_links(skill_files + FileTexts{{"data/skills/b.res", "RSRC"}}) ==
             "[ambiguous-reading] " + skills_read);
}

BOOST_AUTO_TEST_CASE(a_broken_file_is_an_error_if_it_may_hold_entries) {
  for (const char* path : {"data/skills/leaf.json", "elsewhere/leaf.json", "perks.json"}) {
    const FileTexts broken{{path, R"({"name": "leaf", "cost": 1 "parents": ["dig"]})"}};
    BOOST_TEST(folder_links(skill_files + broken) == "[syntax]", path);
  }
  const Draft draft = folder_draft(skill_files + FileTexts{{"sound/mix.json", "{"}});
  BOOST_TEST(links_of(draft) == skills_read);
  BOOST_TEST(contains(join(draft.guesses, "\n"), "could not read \"sound/mix.json\""));
}

BOOST_AUTO_TEST_CASE(at_names_a_path_within_the_files_or_a_field_that_they_have) {
  const FileTexts files =
      skill_files + other_files + FileTexts{{"db.js", "const A = [{id: 'a'}], B = [{id: 'b'}];"}};
  BOOST_TEST(folder_links(files, ".", {.at = "B"}) == "b");
  BOOST_TEST(folder_links(files, ".", {.at = "with:parents"}) == skills_read);
  BOOST_TEST(contains(refusal_of([&] { folder_links(files, ".", {.at = "with:parent"}); }),
                      "did you mean \"parents\"?"));
  BOOST_TEST(contains(refusal_of([&] { folder_links(files, ".", {.at = "C"}); }),
                      "--at C: no file in \".\" has entries at \"C\""));
}

BOOST_AUTO_TEST_CASE(a_pinned_folder_takes_in_new_files_and_keeps_its_group) {
  FileTexts files = skill_files + other_files;
  const std::string path = ".";
  files["design.json"] = pin_reading(MemoryStorage(files), {&path, 1}, {}, "design.json").text;
  files["data/skills/late/sell.json"] = R"({"name": "sell", "cost": 2, "parents": ["dig"]})";
  files["perks.csv"] =
      "id,rarity,max_level\na,rare,1\nb,rare,1\nc,rare,2\nd,rare,2\ne,rare,2\nf,rare,2";
  BOOST_TEST(folder_links(files, "design.json") == skills_read + " sell<dig");
}

BOOST_AUTO_TEST_CASE(the_files_names_are_the_ids_where_no_field_tells_the_entries_apart) {
  BOOST_TEST(
      folder_links({{"perks/fire/one.json", R"({"name": "Up", "text": "x", "rarity": "rare"})"},
                    {"perks/ice/one.json", R"({"name": "Up", "text": "y", "rarity": "rare"})"},
                    {"perks/ice/two.json", R"({"name": "On", "text": "z", "rarity": "rare"})"}}) ==
      "fire/one ice/one two");
}

BOOST_AUTO_TEST_CASE(no_damaged_file_drops_out_of_its_group_in_silence) {
  JsonValue::List entries;
  for (const char* id : {"a", "b", "c", "d"}) {
    entries.push_back(
        JsonValue::object({{"id", id}, {"cost", 2}, {"requires", JsonValue::list()}}));
  }
  for (const FileTexts& project :
       {godot_project("skills", entries), unity_project("skills", entries)}) {
    BOOST_TEST(folder_links(project) == "a b c d");
    const std::string path =
        project.contains("project.godot") ? "data/skills/d.tres" : "Assets/data/skills/d.asset";
    const std::string& text = project.at(path);
    for (const std::string& damaged :
         {std::string(), std::string("\0\1\2", 3), text.substr(0, text.size() / 2),
          text.substr(0, text.find("cost") - 3) + "<<<<<<< HEAD\n",
          std::string("version https://git-lfs.github.com/spec/v1\n")}) {
      BOOST_TEST(folder_links(project + FileTexts{{path, damaged}}).starts_with("["), damaged);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_log_in_the_folder_is_no_broken_file) {
  const std::string lines = "{\"hand\": [\"dig\"]}\n{\"hand\": [\"mine\"]}\n";
  const Draft draft = folder_draft(skill_files + FileTexts{{"logs/hands.jsonl", lines}});
  BOOST_TEST(links_of(draft) == skills_read);
  BOOST_TEST(draft.guesses == folder_draft(skill_files).guesses);
  BOOST_TEST(folder_links(skill_files + FileTexts{{"skills.jsonl", lines}}) == "[syntax]");
}

BOOST_AUTO_TEST_CASE(a_file_that_is_listed_with_the_entries_must_be_there) {
  JsonValue::List entries;
  for (const char* id : {"a", "b", "c"})
    entries.push_back(
        JsonValue::object({{"id", id}, {"cost", 2}, {"requires", JsonValue::list()}}));
  FileTexts files = godot_project("skills", entries);
  files["all.tres"] = R"([gd_resource type="Resource" format=3]
[ext_resource type="Resource" path="res://data/skills/a.tres" id="1"]
[ext_resource type="Resource" path="res://data/skills/c.tres" id="2"]
[ext_resource type="PackedScene" path="res://glow.tscn" id="3"]
[resource]
skills = [ExtResource("1"), ExtResource("2")]
perks = [ExtResource("3")]
)";
  BOOST_TEST(folder_links(files) == "a b c");
  files.erase("data/skills/c.tres");
  BOOST_TEST(folder_links(files) == "[ambiguous-reading] a b");
  BOOST_TEST(contains(folder_findings(files), R"("all.tres" lists the entries together with "c")"));
}

BOOST_AUTO_TEST_CASE(a_record_with_few_fields_or_a_list_like_links_is_still_an_entry) {
  const FileTexts more{
      {"data/skills/bare.json", R"({"name": "bare"})"},
      {"data/skills/odd.json", R"({"id": "odd", "name": "odd", "cost": 1, "unlock": {"x": "y"}})"}};
  BOOST_TEST(resolve(folder_draft(skill_files + more)).design.entries.size() == 5U);
}

BOOST_AUTO_TEST_CASE(subfolders_may_repeat_names_and_numbers) {
  FileTexts files;
  for (const std::string branch : {"fire", "ice"}) {
    for (const char* tier : {"1", "2", "3"}) {
      files["skills/" + branch + "/t" + tier + ".yaml"] = std::string("cost: 1\nid: ") + tier;
    }
  }
  BOOST_TEST(folder_links(files) == "fire/t1 fire/t2 fire/t3 ice/t1 ice/t2 ice/t3");
}

BOOST_AUTO_TEST_CASE(a_broken_design_or_unread_rules_do_not_pass_in_silence) {
  BOOST_TEST(folder_links(skill_files +
                          FileTexts{{"design.json", R"({"skills": {"from": "."})"}}) == "[syntax]");
  const FileTexts files = skill_files + FileTexts{{"rules.json", R"({"levels": 8})"}};
  BOOST_TEST(contains(folder_findings(files), "perksim lint . rules.json"));
  const std::vector<std::string> paths{".", "rules.json", "./"};
  const Draft draft = read_files(MemoryStorage(files), paths);
  BOOST_TEST(links_of(draft) == skills_read);
  BOOST_TEST(rule_of(resolve(draft).design, "levels") == "8");
}

BOOST_AUTO_TEST_CASE(a_second_list_in_a_script_is_read_or_warned_of) {
  const std::string first = "const UPGRADES = [{id: 'a', rarity: 'rare', weight: 1}];\n";
  const std::string list = " = [{id: 'b', rarity: 'rare', weight: 1}];";
  BOOST_TEST(folder_links({{"db.js", first + "const EPIC_UPGRADES" + list}}) == "a b");
  BOOST_TEST(folder_links({{"db.js", first + "const EVOLUTIONS" + list}}) ==
             "[ambiguous-reading] a");
  BOOST_TEST(folder_links({{"db.js", first + "const SLOTS = [1], START = {x: 0};"}}) == "a");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
