// Holds the folders to the rules of docs/code.md: their order, their size, and their tests.
#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim {
namespace {

namespace fs = std::filesystem;
using Folders = std::vector<std::string>;

/// Every folder that holds code. Each may include only itself and those before it.
const Folders layers{"sim/base",
                     "sim/design",
                     "sim/read/files",
                     "sim/read/formats",
                     "sim/read/formats/xlsx",
                     "sim/read/formats/yaml",
                     "sim/read/formats/toml",
                     "sim/read/formats/xml",
                     "sim/read/formats/script",
                     "sim/read/formats/godot",
                     "sim/read/formats/unity",
                     "sim/read/words",
                     "sim/read/values",
                     "sim/read/schema",
                     "sim/read/schema/entries",
                     "sim/read/schema/rules",
                     "sim/read/import",
                     "sim/read/import/parts",
                     "sim/read/import/evidence",
                     "sim/read/import/fields",
                     "sim/read/import/review",
                     "sim/read/import/entries",
                     "sim/read/folder",
                     "sim/read/log",
                     "sim/read",
                     "sim/rules",
                     "sim/sampling",
                     "sim/odds",
                     "sim/reach",
                     "sim/reach/search",
                     "sim/reach/steiner",
                     "sim/reach/finder",
                     "sim/lint",
                     "sim/lint/checks",
                     "sim/stats",
                     "sim/players",
                     "sim/run/tally",
                     "sim/run",
                     "sim/saved",
                     "sim/study",
                     "sim/diff",
                     "sim/tune",
                     "sim/audit",
                     "sim/audit/hand",
                     "sim/audit/follow",
                     "cli/platform",
                     "cli/formats",
                     "cli/formats/diagram",
                     "cli/formats/html",
                     "cli/app/git",
                     "cli/app",
                     "cli/app/audit",
                     "cli/app/diff",
                     "cli/app/odds",
                     "cli/app/play",
                     "cli/views/common",
                     "cli/views/rules",
                     "cli/views/labels",
                     "cli/views/tricks",
                     "cli/views/audit",
                     "cli/views/check",
                     "cli/views/diff",
                     "cli/views/graph",
                     "cli/views/lint",
                     "cli/views/no_base",
                     "cli/views/odds",
                     "cli/views/play",
                     "cli/views/replay",
                     "cli/views/run",
                     "cli/views/run/concerns",
                     "cli/views/show",
                     "cli/views/sweep",
                     "cli/views/tune",
                     "cli/commands",
                     "cli/install",
                     "cli"};

/// The C++ files of a folder, without those of its subfolders.
std::vector<fs::path> source_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path extension = entry.path().extension();
    if (extension == ".cpp" || extension == ".hpp") files.push_back(entry.path());
  }
  return files;
}

/// A folder and all those under it, as far as they hold C++ files.
Folders source_folders(const std::string& top) {
  Folders folders{top};
  for (const auto& entry : fs::recursive_directory_iterator(top)) {
    if (entry.is_directory()) folders.push_back(entry.path().generic_string());
  }
  std::erase_if(folders, [](const std::string& folder) { return source_files(folder).empty(); });
  return folders;
}

bool is_among(const std::string& folder, const Folders& folders) {
  return std::ranges::count(folders, folder) > 0;
}

/// A line "file: include" for each header of the project that is not in an allowed folder.
std::string includes_outside(const std::string& folder, const Folders& allowed) {
  const std::string opening = "#include \"";
  std::string found;
  for (const fs::path& file : source_files(folder)) {
    for (const auto& line : lines_of(contents_of(file))) {
      if (!line.starts_with(opening)) continue;
      const fs::path header = line.substr(opening.size(), line.rfind('"') - opening.size());
      if (!is_among(header.parent_path().generic_string(), allowed)) {
        found += file.string() + ": " + line + "\n";
      }
    }
  }
  return found;
}

/// The struct or class that a line begins to define outside any other; empty if there is none.
std::string type_defined_in(const std::string& line) {
  const bool defines = (line.starts_with("struct ") || line.starts_with("class ")) &&
                       line.find('{') != std::string::npos;
  if (!defines) return {};
  const std::size_t start = line.find(' ') + 1;
  return line.substr(start, line.find(' ', start) - start);
}

/// Each type of a top folder's headers, with the headers that define it.
std::map<std::string, Folders> headers_by_type(const std::string& top) {
  std::map<std::string, Folders> headers;
  for (const std::string& folder : source_folders(top)) {
    for (const fs::path& file : source_files(folder)) {
      if (file.extension() != ".hpp") continue;
      std::string scope;
      for (const auto& line : lines_of(contents_of(file))) {
        if (line.starts_with("namespace ")) scope = line;
        const std::string type = type_defined_in(line);
        if (!type.empty()) headers[scope + type].push_back(file.generic_string());
      }
    }
  }
  return headers;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(folder_layers)

BOOST_AUTO_TEST_CASE(a_folder_includes_only_itself_and_those_before_it) {
  Folders so_far;
  for (const std::string& folder : layers) {
    so_far.push_back(folder);
    BOOST_TEST(includes_outside(folder, so_far) == "");
  }
}

BOOST_AUTO_TEST_CASE(an_include_against_the_order_is_noticed) {
  BOOST_TEST(contains(includes_outside("sim/design", {"sim/design"}), "sim/base/"));
  BOOST_TEST(contains(includes_outside("sim/read", {"sim/base", "sim/design", "sim/read"}),
                      "sim/read/formats/"));
}

BOOST_AUTO_TEST_CASE(every_folder_has_a_place_in_the_order) {
  for (const char* top : {"sim", "cli"}) {
    for (const std::string& folder : source_folders(top)) {
      BOOST_TEST(is_among(folder, layers), folder << " is not in the list of layers");
    }
  }
}

BOOST_AUTO_TEST_CASE(formats_know_nothing_of_the_game) {
  for (const std::string& folder : source_folders("sim/read/formats")) {
    BOOST_TEST(includes_outside(folder, {"sim/base", "sim/read/files", "sim/read/formats",
                                         "sim/read/formats/script", folder}) == "");
  }
  for (const std::string& folder : source_folders("cli/formats")) {
    BOOST_TEST(includes_outside(folder, {"sim/base", "cli/platform", "cli/formats", folder}) == "");
  }
}

BOOST_AUTO_TEST_CASE(a_folder_stays_near_thirty_files) {
  for (const char* top : {"sim", "cli", "tests"}) {
    for (const std::string& folder : source_folders(top)) {
      BOOST_TEST(source_files(folder).size() <= 33U, folder << " has too many files; split it");
    }
  }
}

// The linker would silently give both the same destructor.
BOOST_AUTO_TEST_CASE(no_two_headers_define_a_type_of_one_name) {
  for (const char* top : {"sim", "cli"}) {
    const auto types = headers_by_type(top);
    BOOST_TEST(types.size() > 50U);
    for (const auto& type : types) {
      BOOST_TEST(type.second.size() == 1U,
                 type.first << " is in " << type.second.front() << " and " << type.second.back());
    }
  }
}

BOOST_AUTO_TEST_CASE(the_tests_mirror_the_folders) {
  for (const std::string& folder : source_folders("sim")) {
    BOOST_TEST(fs::is_directory("tests" + folder.substr(folder.find('/'))),
               folder << " has no tests");
  }
  for (const char* folder : {"platform", "formats", "app", "views", "commands"}) {
    BOOST_TEST(!source_files(fs::path("tests/cli") / folder).empty());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
