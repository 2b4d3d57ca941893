#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/draft.hpp"

// Parses --vary: the rules that `sweep` and `tune` change, and the values that they try.

namespace perksim {

/// A rule and the values that a sweep gives it, as they would be written after --set.
struct Axis {
  std::string path;
  std::vector<std::string> values;
};

/// A rule and the range of values in which `tune` searches.
struct SearchRange {
  std::string path;
  double low = 0;
  double high = 0;
};

/// Equal for two paths to one rule. Keys match whatever their case and separators; an id between
/// two of them is exact.
std::string rule_key(const std::string& path);

/// Reads each `PATH=1,2,3` or `PATH=0..5:0.5`; lists and ranges mix, and a value may be JSON.
/// Throws an Error for anything else, and for a grid past the limit.
std::vector<Axis> parse_axes(std::span<const std::string> texts);
/// Reads `PATH=LOW..HIGH`.
SearchRange parse_search_range(std::string_view text);

std::size_t point_count(std::span<const Axis> axes);
/// The values of one point of the grid, in which the last axis moves fastest.
std::vector<Override> point_of(std::span<const Axis> axes, std::size_t index);

/// Parses a finite number, which must be the whole text.
std::optional<double> plain_number(std::string_view text);
/// Writes a number without an exponent or trailing zeros.
std::string decimal_text(double number, int decimals);

}  // namespace perksim
