#pragma once

#include <optional>
#include <string_view>

namespace perksim {

/// The nearest double to a text such as 7, -0.5, .5 or 1e-6. Empty for any other text, as with a
/// plus or a space in front, and for a number that is too large or too small for a double.
/// It stands in for std::from_chars, which reads no double before libc++ 20.
std::optional<double> decimal_number(std::string_view text);

}  // namespace perksim
