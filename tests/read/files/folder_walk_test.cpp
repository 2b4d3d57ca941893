#include "sim/read/files/folder_walk.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/read/files/project_files.hpp"
#include "tests/read/reading.hpp"
#include "tests/support/memory_storage.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

std::string files_found_among(const std::string& paths) {
  std::map<std::string, std::string> files;
  for (const std::string& path : split(paths, ' ')) files[path] = "";
  return join(walk_folder(MemoryStorage(files), "").files, " ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_folder_walk)

BOOST_AUTO_TEST_CASE(hidden_files_and_the_output_of_tools_are_left_out) {
  BOOST_TEST(files_found_among(".git/a .godot/b a.json a.json~ ~$a.xlsx web/node_modules/c") ==
             "a.json");
  BOOST_TEST(files_found_among("Assets/Library/a Library/b Temp/c") == "Assets/Library/a");
  BOOST_TEST(files_found_among("package.json dist/a src/build/b") == "package.json src/build/b");
  BOOST_TEST(files_found_among("a x/CMakeCache.txt x/b") == "a");
}

BOOST_AUTO_TEST_CASE(folders_nested_past_the_limit_are_refused) {
  std::string path;
  for (std::size_t depth = 0; depth <= limits::nesting; ++depth) path += "d/";
  BOOST_TEST(contains(refusal_of([&] { files_found_among(path + "a"); }), "limit of 100 deep"));
  BOOST_TEST(files_found_among(path.substr(2) + "a") == path.substr(2) + "a");
}

BOOST_AUTO_TEST_CASE(no_symbolic_link_is_followed) {
  const Scratch scratch;
  scratch.write("game/data/a.json", "");
  scratch.write("other/b.json", "");
  const auto game = scratch.path() / "game";
  std::filesystem::create_symlink("data", game / "again");
  std::filesystem::create_symlink("../other", game / "away");
  std::filesystem::create_symlink("..", game / "data/up");
  std::filesystem::create_symlink("self", game / "self");
  const FolderContents contents = walk_folder(DiskStorage(), game.string());
  using Paths = std::vector<std::string>;
  BOOST_TEST(contents.files == Paths{game / "data/a.json"});
  BOOST_TEST(contents.loops == (Paths{game / "data/up", game / "self"}));
  BOOST_TEST(contents.outside_links == Paths{game / "away"});
  const std::string folder = game.string();
  BOOST_TEST(contains(refusal_of([&] { read_files({&folder, 1}); }), "data/up\" loops | remove"));
}

BOOST_AUTO_TEST_CASE(nothing_outside_a_project_is_opened) {
  const Scratch scratch;
  scratch.write("game/project.godot", "");
  scratch.write("game/code/a.gd", "mine");
  scratch.write("game2/b.gd", "not mine");
  std::filesystem::create_symlink("../game2/b.gd", scratch.path() / "game/b.gd");
  const DiskStorage disk;
  ProjectFiles project(disk);
  const std::string root =
      project.root_of(scratch.path() / "game/code/x.tres", "project.godot").value_or("");
  BOOST_TEST(root == disk.real_path(scratch.path() / "game"));
  BOOST_TEST(project.read(root, root + "/code/a.gd").value_or("") == "mine");
  for (const char* path : {"/../game2/b.gd", "2/b.gd", "/b.gd", "/code"}) {
    BOOST_TEST(!project.read(root, root + path), path);
  }
  BOOST_TEST(project.opened().size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
