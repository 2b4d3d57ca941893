#include "sim/base/parallel.hpp"

#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "tests/support/refusal.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(parallel_work)

BOOST_AUTO_TEST_CASE(of_several_failures_in_parallel_the_first_in_order_comes_out) {
  for (const unsigned threads : {1, 2, 7}) {
    std::vector<int> calls(500);
    const auto work = [&](std::size_t index) {
      ++calls[index];
      if (index >= 300) throw Error(std::to_string(index));
    };
    BOOST_TEST(refusal_of([&] { for_each_index(calls.size(), threads, work); }) == "300 | ");
    BOOST_TEST(std::count(calls.begin(), calls.begin() + 301, 1) == 301);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
