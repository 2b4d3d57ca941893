#include "sim/run/axis.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "sim/base/decimal.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

constexpr int most_decimals = 15;
constexpr const char* list_example =
    "give a list or a range: --vary offer_size=2,3,4 or --vary pity.step=0..5:0.5";
constexpr const char* search_range_example = "give the ends of the search: --vary pity.step=0..5";

Error vary_error(std::string_view text, const std::string& problem, std::string hint) {
  return Error(fmt::format("--vary {}: {}", in_quotes(text), problem), std::move(hint));
}

Error too_many_points() {
  return Error(fmt::format("a sweep has at most {} points", with_commas(limits::sweep_points)),
               "take larger steps, or vary fewer rules at once");
}

Override path_and_values(std::string_view text, const char* example) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos || trim(text.substr(0, equals)).empty()) {
    throw vary_error(text, "expected a rule, \"=\" and its values", example);
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

/// Splits at the commas that stand outside JSON's brackets and quotes.
std::vector<std::string> list_items(std::string_view text) {
  std::vector<std::string> items;
  std::size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      quoted = !quoted;
    } else if (quoted) {
      at += letter == '\\' ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if (letter == ',' && depth == 0) {
      items.emplace_back(trim(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  items.emplace_back(trim(text.substr(start)));
  return items;
}

struct WrittenRange {
  double low;
  double high;
  std::optional<double> step;
};

bool looks_like_range(std::string_view item) {
  return item.find("..") != std::string_view::npos && item.find('"') == std::string_view::npos;
}

WrittenRange read_range(std::string_view item, std::string_view whole, const char* example) {
  const auto dots = item.find("..");
  const auto colon = item.find(':', dots);
  const auto number = [&](std::string_view piece) {
    const auto value = plain_number(piece);
    if (!value) throw vary_error(whole, in_quotes(piece) + " is not a number", example);
    return *value;
  };
  if (item.find("...") != std::string_view::npos) {
    throw vary_error(whole, "a range has two dots", example);
  }
  WrittenRange range{number(item.substr(0, dots)), number(item.substr(dots + 2, colon - dots - 2))};
  if (colon != std::string_view::npos) range.step = number(item.substr(colon + 1));
  if (range.low > range.high) {
    throw vary_error(whole, "the range runs backwards",
                     fmt::format("put the lower end first: {}..{}", range.high, range.low));
  }
  return range;
}

int decimals_of(double number) {
  int decimals = 0;
  while (decimals < most_decimals && plain_number(decimal_text(number, decimals)) != number) {
    ++decimals;
  }
  return decimals;
}

void add_steps(const WrittenRange& range, std::string_view whole, Axis& axis) {
  const double step = range.step.value_or(1);
  if (step <= 0) throw vary_error(whole, "the step must be above 0", list_example);
  // Binary fractions leave 0.3 / 0.1 just short of 3.
  const double steps = std::floor((range.high - range.low) / step + 1e-9);
  if (steps == 0 && !range.step && range.low < range.high) {
    throw vary_error(whole, "the range is shorter than the default step of 1",
                     fmt::format("add a step: {}..{}:{:.3g}", range.low, range.high,
                                 (range.high - range.low) / 5));
  }
  if (steps + static_cast<double>(axis.values.size()) >= limits::sweep_points) {
    throw too_many_points();
  }
  const int decimals = std::max(decimals_of(range.low), decimals_of(step));
  for (int taken = 0; taken <= static_cast<int>(steps); ++taken) {
    axis.values.push_back(decimal_text(range.low + taken * step, decimals));
  }
}

Axis parse_axis(std::string_view text) {
  const Override written = path_and_values(text, list_example);
  Axis axis{written.path};
  for (const auto& item : list_items(written.value)) {
    if (item.empty()) throw vary_error(text, "a value is missing", list_example);
    if (looks_like_range(item)) {
      add_steps(read_range(item, text, list_example), text, axis);
    } else {
      axis.values.push_back(item);
    }
  }
  std::set<std::string_view> seen;
  for (const auto& value : axis.values) {
    if (seen.insert(value).second) continue;
    throw vary_error(text, in_quotes(value) + " is given twice", "give each value once");
  }
  return axis;
}

}  // namespace

std::string rule_key(const std::string& path) {
  auto parts = split(path, '.');
  parts.front() = fold(parts.front());
  parts.back() = fold(parts.back());
  return join(parts, ".");
}

std::vector<Axis> parse_axes(std::span<const std::string> texts) {
  std::vector<Axis> axes;
  for (const auto& text : texts) {
    Axis axis = parse_axis(text);
    const auto is_same_rule = [&](const Axis& other) {
      return rule_key(other.path) == rule_key(axis.path);
    };
    if (std::ranges::any_of(axes, is_same_rule)) {
      throw vary_error(text, in_quotes(axis.path) + " is varied twice",
                       "put all its values in one list, with commas between them");
    }
    axes.push_back(std::move(axis));
    if (point_count(axes) > limits::sweep_points) throw too_many_points();
  }
  return axes;
}

SearchRange parse_search_range(std::string_view text) {
  const Override written = path_and_values(text, search_range_example);
  if (!looks_like_range(written.value))
    throw vary_error(text, "tune needs a range", search_range_example);
  const WrittenRange range = read_range(written.value, text, search_range_example);
  if (range.step) throw vary_error(text, "tune chooses its own steps", search_range_example);
  if (range.low == range.high) throw vary_error(text, "the range is empty", search_range_example);
  if (std::max(-range.low, range.high) > limits::weight) {
    throw vary_error(text, "no rule takes numbers that large", search_range_example);
  }
  return {written.path, range.low, range.high};
}

std::size_t point_count(std::span<const Axis> axes) {
  std::size_t count = 1;
  for (const auto& axis : axes) count *= axis.values.size();
  return count;
}

std::vector<Override> point_of(std::span<const Axis> axes, std::size_t index) {
  std::vector<Override> values(axes.size());
  for (std::size_t i = axes.size(); i-- > 0;) {
    values[i] = {axes[i].path, axes[i].values[index % axes[i].values.size()]};
    index /= axes[i].values.size();
  }
  return values;
}

std::optional<double> plain_number(std::string_view text) { return decimal_number(trim(text)); }

std::string decimal_text(double number, int decimals) {
  std::string text = fmt::format("{:.{}f}", number, decimals);
  if (decimals > 0) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  return text == "-0" ? "0" : text;
}

}  // namespace perksim
