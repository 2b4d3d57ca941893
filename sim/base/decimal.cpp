#include "sim/base/decimal.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <string>

namespace perksim {

std::optional<double> decimal_number(std::string_view text) {
  const auto belongs = [](char c) {
    return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
  };
  if (text.empty() || text[0] == '+' || !std::ranges::all_of(text, belongs)) return std::nullopt;
  const std::string digits(text);
  char* end = nullptr;
  errno = 0;
  // Its decimal mark is a point, as perksim never leaves the C locale.
  const double number = std::strtod(digits.c_str(), &end);
  const bool is_out_of_range = std::isinf(number) || (number == 0 && errno == ERANGE);
  if (end != digits.c_str() + digits.size() || is_out_of_range) return std::nullopt;
  return number;
}

}  // namespace perksim
