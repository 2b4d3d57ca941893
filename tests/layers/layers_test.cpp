#include <algorithm>
#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// "file: header" for each header of the project that is not among the allowed files and folders.
std::string includes_outside(const std::string& folder, const std::vector<std::string>& allowed) {
  const std::string opening = "#include \"";
  std::string faults;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (!file.is_regular_file()) continue;
    for (const auto& line : lines_of(contents_of(file.path()))) {
      if (!line.starts_with(opening)) continue;
      const auto is_under = [&](const std::string& other) {
        return line.starts_with(opening + other + "/") || line == opening + other + "\"";
      };
      if (contains(line, "..") || std::ranges::none_of(allowed, is_under)) {
        faults += file.path().string() + ": " + line + "\n";
      }
    }
  }
  return faults;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(layers)

BOOST_AUTO_TEST_CASE(a_folder_of_sim_includes_only_those_before_it) {
  std::vector<std::string> so_far;
  for (const char* layer : {"base", "design", "read", "rules", "sampling", "odds", "reach", "lint",
                            "stats", "players", "run", "saved", "study"}) {
    so_far.push_back(std::string("sim/") + layer);
    BOOST_TEST(includes_outside(so_far.back(), so_far) == "");
  }
  for (const auto& entry : std::filesystem::directory_iterator("sim")) {
    const bool is_listed = std::ranges::count(so_far, entry.path().generic_string()) == 1;
    BOOST_TEST((is_listed || !entry.is_directory()), entry.path() << " has no place in the order");
  }
}

BOOST_AUTO_TEST_CASE(formats_know_nothing_of_the_game) {
  BOOST_TEST(includes_outside("cli/formats", {"cli/formats", "cli/platform", "sim/base",
                                              "cli/app/embedded.hpp"}) == "");
}

BOOST_AUTO_TEST_CASE(an_include_against_the_order_is_noticed) {
  BOOST_TEST(contains(includes_outside("sim/design", {"sim/design"}), "sim/base/"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
