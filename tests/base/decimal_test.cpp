#include "sim/base/decimal.hpp"

#include <bit>
#include <cmath>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

namespace perksim {

BOOST_AUTO_TEST_SUITE(decimal)

BOOST_AUTO_TEST_CASE(a_number_is_read_as_the_compiler_reads_it) {
  BOOST_CHECK(decimal_number("7") == 7);
  BOOST_CHECK(decimal_number("-0.1") == -0.1);
  BOOST_CHECK(decimal_number(".5") == .5);
  BOOST_CHECK(decimal_number("5.") == 5.);
  BOOST_CHECK(decimal_number("1E+6") == 1E+6);
  BOOST_CHECK(decimal_number("0e-999") == 0);
  BOOST_CHECK(decimal_number("5e-324") == 5e-324);
  BOOST_CHECK(decimal_number("9007199254740993.01") == 9007199254740993.01);
  BOOST_CHECK(decimal_number(std::string_view("125").substr(0, 2)) == 12);
}

BOOST_AUTO_TEST_CASE(other_text_is_no_number) {
  for (const char* text : {"", "-", ".", "e", "+1", " 1", "1 ", "1e", "1-2", "1,5", "0x10", "inf",
                           "nan", "1e999", "-1e999", "1e-999"}) {
    BOOST_CHECK_MESSAGE(!decimal_number(text), text);
  }
}

BOOST_AUTO_TEST_CASE(every_printed_double_is_read_back) {
  std::uint64_t bits = 0;
  for (int i = 0; i < 2000; ++i) {
    bits += 0x9E3779B97F4A7C15;  // steps through all signs and exponents
    const auto number = std::bit_cast<double>(bits);
    if (std::isfinite(number)) BOOST_REQUIRE(decimal_number(fmt::format("{}", number)) == number);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
