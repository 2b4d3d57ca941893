#include <cctype>
#include <filesystem>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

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
        scratch_.write(folder_ + name, join(block, "\n") + "\n");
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
      if (line.starts_with("$ cd ")) {
        folder_ = line.substr(5) + "/";
      } else if (line.starts_with("$ ")) {
        BOOST_TEST(ran.exit_code == 0, "before " << line << "\n" << ran.out);
        ran = scratch_.shell(
            fmt::format("exec 2>&1\ncd './{}' || exit\n{}", folder_, line.substr(2)));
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
  std::string folder_;  ///< where the page's `cd` has led, with a slash at its end
  int commands_ = 0;
};

std::vector<std::string> pages_of_docs() {
  std::set<std::string> pages;
  for (const auto& file : std::filesystem::directory_iterator(project_file("docs"))) {
    if (file.path().extension() == ".md") pages.insert("docs/" + file.path().filename().string());
  }
  return {pages.begin(), pages.end()};
}

/// The lines of a Markdown page that are outside its fenced blocks.
std::vector<std::string> prose_of(const std::string& page) {
  std::vector<std::string> prose;
  bool is_fenced = false;
  for (const std::string& line : lines_of(page)) {
    if (line.starts_with("```")) is_fenced = !is_fenced;
    if (!is_fenced) prose.push_back(line);
  }
  return prose;
}

std::vector<std::string> links_of(const std::string& page) {
  const std::string text = join(prose_of(page), "\n");
  std::vector<std::string> links;
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
    links.push_back(text.substr(at + 2, text.find(')', at) - at - 2));
  }
  return links;
}

/// What may follow the `#` of a link to the page: each heading in lower case, with dashes for its
/// spaces and without its punctuation.
std::set<std::string> anchors_of(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string& line : prose_of(page)) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const char letter : line.substr(line.find(' ') + 1)) {
      const auto byte = static_cast<unsigned char>(letter);
      if (letter == ' ' || letter == '-') anchor += '-';
      if (letter == '_' || std::isalnum(byte) != 0) anchor += static_cast<char>(std::tolower(byte));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(manual)

BOOST_AUTO_TEST_CASE(the_commands_of_the_readme_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("README.md") >= 5);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_tutorial_print_what_it_shows) {
  BOOST_TEST(PageReader().follow("docs/tutorial.md") >= 10);
}

BOOST_AUTO_TEST_CASE(the_commands_of_the_other_pages_print_what_they_show) {
  int commands = 0;
  for (const std::string& page : pages_of_docs()) {
    if (page == "docs/tutorial.md") continue;
    BOOST_TEST_CONTEXT(page) { commands += PageReader().follow(page); }
  }
  BOOST_TEST(commands >= 25);
}

BOOST_AUTO_TEST_CASE(every_link_leads_to_a_file_and_a_heading) {
  std::vector<std::string> pages = pages_of_docs();
  pages.emplace_back("README.md");
  for (const std::string& page : pages) {
    const std::filesystem::path from = project_file(page);
    for (const std::string& link : links_of(contents_of(from))) {
      if (link.starts_with("https://")) continue;
      const std::size_t mark = link.find('#');
      const std::filesystem::path to = mark == 0 ? from : from.parent_path() / link.substr(0, mark);
      const bool is_found =
          exists(to) && (mark == std::string::npos ||
                         anchors_of(contents_of(to)).contains(link.substr(mark + 1)));
      BOOST_TEST(is_found, page << " links to " << link);
    }
  }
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
  for (const std::string& page : pages_of_docs()) {
    BOOST_TEST(contains(readme, "(" + page + ")"), page);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
