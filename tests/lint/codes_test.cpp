#include <set>

#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"
#include "tests/support/program.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(lint_codes)

BOOST_AUTO_TEST_CASE(each_code_has_its_own_name_an_example_and_a_row_in_the_manual) {
  const std::string manual = contents_of(project_file("docs/lint.md"));
  std::set<std::string> names;
  for (const Code* code : all_codes()) {
    const std::string name = code->name;
    BOOST_TEST(names.insert(name).second, name);
    BOOST_TEST(contains(code->explanation, "\n\n    "), name);
    BOOST_TEST(contains(manual, "| `" + name + "` | " + std::string(severity_name(code->severity))),
               name);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
