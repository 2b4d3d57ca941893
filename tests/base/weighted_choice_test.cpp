#include "sim/base/weighted_choice.hpp"

#include <vector>

#include <boost/test/unit_test.hpp>

#include "sim/base/random.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(weighted_choices)

BOOST_AUTO_TEST_CASE(the_binary_search_chooses_what_the_scan_does) {
  Random random(3);
  for (int round = 0; round < 500; ++round) {
    std::vector<double> weights(1 + random.below(40));
    for (double& weight : weights) weight = random.below(3) / 4.0;
    weights[random.below(weights.size())] = 0.25;
    WeightedOptions options;
    for (const double weight : weights) options.add(weight);
    // Eighths fall on the borders between options, and 1 is where rounding can put the target.
    for (const double number : {0.0, 0.125, 0.25, 0.5, 0.875, 1.0, random.unit()}) {
      BOOST_REQUIRE_EQUAL(options.choose(number), weighted_choice(weights, number));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
