#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/stats/measure.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Follows a page as a reader would. In a `console` block it runs each line after a `$`, and looks
/// for the other lines, in order, in what that printed. A comment above a block may say
/// `file: NAME` to save the block, or `exit: N` for the exit code of its last command.
class PageReader {
 public:
  PageReader() {
    std::filesystem::create_directory_symlink(project_file("data"), scratch_.path() / "data");
  }

  int follow(const std::string& page) {
    const std::vector<std::string> lines = lines_of(contents_of(project_file(page)));
    for (std::size_t at = 1; at < lines.size(); ++at) {
      if (!lines[at].starts_with("```")) continue;
      const std::size_t fence = at;
      std::vector<std::string> block;
      while (lines.at(++at) != "```") block.push_back(lines[at]);

      if (const std::string name = said(lines[fence - 1], "file"); !name.empty()) {
        scratch_.write(name, join(block, "\n") + "\n");
      } else if (lines[fence] == "```console") {
        const std::string code = said(lines[fence - 1], "exit");
        run_block(block, code.empty() ? 0 : std::stoi(code));
      }
    }
    return commands_;
  }

 private:
  static std::string said(const std::string& line, const std::string& key) {
    const std::string opening = "<!-- " + key + ": ";
    return line.starts_with(opening)
               ? line.substr(opening.size(), line.find(" -->") - opening.size())
               : "";
  }

  void run_block(const std::vector<std::string>& block, int last_exit_code) {
    Ran ran;
    std::size_t read_up_to = 0;
    for (const std::string& line : block) {
      if (line.starts_with("$ ")) {
        BOOST_TEST(ran.exit_code == 0, "before " << line << "\n" << ran.out);
        ran = scratch_.shell("exec 2>&1\n" + line.substr(2));
        ran.out.insert(0, 1, '\n');
        read_up_to = 0;
        ++commands_;
      } else if (line != "...") {
        read_up_to = ran.out.find("\n" + line + "\n", read_up_to);
        BOOST_TEST_REQUIRE(read_up_to != std::string::npos, line << "\nis not in" << ran.out);
      }
    }
    BOOST_TEST(ran.exit_code == last_exit_code, ran.out);
  }

  Scratch scratch_;
  int commands_ = 0;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(manual)

BOOST_AUTO_TEST_CASE(the_commands_of_the_readme_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("README.md") >= 5);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_tutorial_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/tutorial.md") >= 10);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_page_on_tuning_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/tuning.md") >= 4);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_page_on_diff_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/diff.md") >= 2);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_page_on_engines_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/engines.md") >= 8);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_page_on_logs_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/logs.md") >= 5);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_page_on_audit_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/audit.md") >= 4);
}

BOOST_AUTO_TEST_CASE(every_metric_is_defined_as_the_code_defines_it) {
  const std::string page = contents_of(project_file("docs/metrics.md"));
  for (const MetricDefinition* metric : metric_definitions()) {
    const std::string row =
        "| `" + std::string(metric->pattern) + "` | " + std::string(metric->meaning) + " |";
    BOOST_TEST(contains(page, row), row);
  }
}

BOOST_AUTO_TEST_CASE(the_readme_links_every_page) {
  const std::string readme = contents_of(project_file("README.md"));
  for (const auto& file : std::filesystem::directory_iterator(project_file("docs"))) {
    if (file.path().extension() != ".md") continue;
    BOOST_TEST(contains(readme, "(docs/" + file.path().filename().string() + ")"), file.path());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
