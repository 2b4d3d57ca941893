#include "sim/run/axis.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/refusal.hpp"

namespace perksim {
namespace {

std::vector<Axis> axes_of(const std::vector<std::string>& texts) { return parse_axes(texts); }
std::string values_of(const std::string& text) { return join(axes_of({text})[0].values, " "); }
std::string axis_refusal(const std::vector<std::string>& texts) {
  return refusal_of([&] { parse_axes(texts); });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(axes)

BOOST_AUTO_TEST_CASE(steps_give_clean_decimals_and_reach_the_end) {
  BOOST_TEST(values_of("x=0..1:0.1") == "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1");
  BOOST_TEST(values_of("x=-0.3..0.3:0.1") == "-0.3 -0.2 -0.1 0 0.1 0.2 0.3");
  BOOST_TEST(values_of("x=0.05..0.3:0.1") == "0.05 0.15 0.25");
  BOOST_TEST(values_of("x=1e-3..3e-3:1e-3") == "0.001 0.002 0.003");
  BOOST_TEST(values_of("x=10..30:10") == "10 20 30");
}

BOOST_AUTO_TEST_CASE(every_range_of_hundredths_equals_whole_number_arithmetic) {
  for (int step = 1; step <= 99; ++step) {
    const auto text = [](int hundredths) { return std::to_string(hundredths) + "e-2"; };
    const auto values = axes_of({"x=0.07.." + text(7 + 40 * step) + ":" + text(step)})[0].values;
    BOOST_REQUIRE(values.size() == 41U);
    for (int i = 0; i <= 40; ++i) {
      BOOST_TEST(std::stod(values[i]) == std::stod(text(7 + i * step)));
    }
  }
}

BOOST_AUTO_TEST_CASE(lists_mix_words_ranges_and_json) {
  BOOST_TEST(values_of("x = 1, 2,5..7") == "1 2 5 6 7");
  BOOST_TEST(values_of(R"(x=false,{"a":1,"b":[2,3]},"p,\"..q")") ==
             R"(false {"a":1,"b":[2,3]} "p,\"..q")");
}

BOOST_AUTO_TEST_CASE(the_last_axis_moves_fastest) {
  const auto grid = axes_of({"a=1,2", "b=x,y,z"});
  BOOST_TEST(point_count(grid) == 6U);
  BOOST_TEST(point_of(grid, 1)[1].value == "y");
  BOOST_TEST(point_of(grid, 3)[0].value + point_of(grid, 3)[1].value == "2x");
}

BOOST_AUTO_TEST_CASE(a_faulty_range_is_named_with_its_fix) {
  BOOST_TEST(axis_refusal({"x=5..1"}) ==
             "--vary \"x=5..1\": the range runs backwards | put the lower end first: 1..5");
  BOOST_TEST(axis_refusal({"x=0..0.5"}) ==
             "--vary \"x=0..0.5\": the range is shorter than the default step of 1 | "
             "add a step: 0..0.5:0.1");
  BOOST_TEST(axis_refusal({"x=1,0..2"}) ==
             "--vary \"x=1,0..2\": \"1\" is given twice | give each value once");
  for (const char* text : {"x", "=1", "x=", "x=1,,2", "x=1..", "x=a..b", "x=0..1:0", "x=0..1:-1",
                           "x=0...5", "x=0..inf", "x=nan..1", "x=0..1:2:3"}) {
    BOOST_TEST(axis_refusal({text}).starts_with("--vary "), text);
  }
  BOOST_TEST(axis_refusal({"x=1", "x=2"}).find("is varied twice") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_grid_past_the_limit_is_refused_before_it_is_built) {
  const std::string refused =
      "a sweep has at most 100,000 points | take larger steps, or vary fewer rules at once";
  BOOST_TEST(point_count(axes_of({"a=1..1000", "b=1..100"})) == 100'000U);
  BOOST_TEST(axis_refusal({"a=1..1000", "b=0..100"}) == refused);
  BOOST_TEST(axis_refusal({"a=0..100000"}) == refused);
  BOOST_TEST(axis_refusal({"a=-1e308..1e308:1e-300"}) == refused);
}

BOOST_AUTO_TEST_CASE(a_search_range_is_two_different_ends) {
  const SearchRange search_range = parse_search_range("pity.start=-5..2.5");
  BOOST_TEST(
      (search_range.path == "pity.start" && search_range.low == -5 && search_range.high == 2.5));
  for (const char* text : {"x=1,2", "x=1..1", "x=0..5:1", "x=-1e308..1e308"}) {
    BOOST_CHECK_THROW(parse_search_range(text), Error);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
