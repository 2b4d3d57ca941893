#include "cli/platform/process.hpp"

#include <boost/test/unit_test.hpp>

namespace perksim::cli {

BOOST_AUTO_TEST_SUITE(child_process)

BOOST_AUTO_TEST_CASE(a_child_takes_more_input_than_a_pipe_holds_and_is_killed_on_timeout) {
  using Words = std::vector<std::string>;
  const std::string input(1 << 20, 'x');
  BOOST_TEST((run_process(Words{"cat"}, input, std::chrono::seconds(60)).out == input));
  BOOST_TEST((run_process(Words{"sleep", "600"}, input, std::chrono::seconds(0)).outcome ==
              ProcessResult::Outcome::timed_out));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
