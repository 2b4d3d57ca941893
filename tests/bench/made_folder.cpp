#include "tests/bench/made_folder.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "sim/base/error.hpp"

namespace perksim::bench {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream(path) << text;
}

std::string resource_text(const std::string& script, const std::string& uses,
                          const std::string& fields) {
  return fmt::format(
      "[gd_resource type=\"Resource\" format=3]\n\n"
      "[ext_resource type=\"Script\" path=\"res://{}.gd\" id=\"1\"]\n{}\n"
      "[resource]\nscript = ExtResource(\"1\")\n{}",
      script, uses, fields);
}

std::string skill_text(int number) {
  const std::string fields = fmt::format("title = \"Skill {}\"\n", number);
  if (number == 0) return resource_text("skill", "", fields);
  return resource_text(
      "skill",
      fmt::format("[ext_resource type=\"Resource\" path=\"res://skills/{}.tres\" id=\"2\"]\n",
                  number / 2),
      fields + "parents = [ExtResource(\"2\")]\n");
}

void write_other_file(const fs::path& root, int number) {
  const std::string stem = (root / fmt::format("world/{}/{}", number / 50, number)).string();
  switch (number % 6) {
    case 0: return write_file(stem + ".png", "art");
    case 1: return write_file(stem + ".png.import", "[remap]\n");
    case 2: return write_file(stem + ".tscn", "[gd_scene format=3]\n");
    case 3:
      return write_file(
          stem + ".tres",
          resource_text("enemy", "", fmt::format("name = \"e{0}\"\nhealth = {0}\n", number)));
    case 4:
      return write_file(stem + ".gd",
                        "extends Node\nconst STEPS = [1, 2]\nfunc _ready():\n\tprint(STEPS)\n");
    default:
      return write_file(stem + ".json",
                        fmt::format(R"({{"name": "r{0}", "size": [3, 4], "mark{0}": 1}})", number));
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder()
    : path_((fs::temp_directory_path() / "perksim-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr) throw Error("cannot make the folder " + path_);
}

MadeFolder::MadeFolder(int files) {
  const fs::path root = path();
  write_file(root / "project.godot", "config_version=5\n");
  write_file(root / "skill.gd",
             "extends Resource\n@export var title: String\n@export var cost := 1\n@export var "
             "parents: Array\n");
  write_file(root / "enemy.gd",
             "extends Resource\n@export var name: String\n@export var health := 1\n");
  for (int number = 0; number < files; ++number) {
    if (number < files / 100) {
      write_file(root / fmt::format("skills/{}.tres", number), skill_text(number));
    } else {
      write_other_file(root, number);
    }
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace perksim::bench
