#include "sim/tune/least_squares.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/random.hpp"

namespace perksim {
namespace {

double squared_errors(const std::vector<LinearEquation>& equations, const std::vector<double>& x) {
  double sum = 0;
  for (const LinearEquation& equation : equations) {
    double error = -equation.value;
    for (std::size_t i = 0; i < x.size(); ++i) error += equation.factors[i] * x[i];
    sum += error * error;
  }
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(bounded_least_squares)

BOOST_AUTO_TEST_CASE(no_point_of_a_grid_within_the_limits_does_better) {
  std::uint64_t luck = 1;
  const auto number = [&] { return static_cast<double>((luck = mix(luck + 1)) % 2001) / 500 - 2; };
  for (int problem = 0; problem < 40; ++problem) {
    std::vector<LinearEquation> equations(5);
    for (LinearEquation& equation : equations)
      equation = {{number(), number(), number()}, 2 * number()};
    const double pinned = problem % 4 == 0 ? 0.5 : -1;
    const std::vector<double> x = least_squares(equations, {{-1, 1}, {0.25, 1.25}, {pinned, 0.5}});
    BOOST_TEST(
        (x[0] >= -1 && x[0] <= 1 && x[1] >= 0.25 && x[1] <= 1.25 && x[2] >= pinned && x[2] <= 0.5));
    double least = 1e9;
    for (int point = 0; point < 11 * 11 * 11; ++point) {
      const int second = point / 11 % 11;
      const int third = point / 121;
      least =
          std::min(least, squared_errors(equations, {-1 + point % 11 / 5.0, 0.25 + second / 10.0,
                                                     pinned + (0.5 - pinned) * third / 10}));
    }
    BOOST_TEST(squared_errors(equations, x) <= least + 1e-9);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
