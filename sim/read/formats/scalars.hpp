#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Recognises numbers, flags and "nothing" in text, as people and spreadsheets write them.

namespace perksim {

/// The decimal mark that a file is known to use. It decides what 1,250 and 1.250 mean.
enum class DecimalMark : std::uint8_t {
  likely_point,  ///< there is no evidence: 1.250 is a fraction, and 1,250 is ambiguous
  unknown,       ///< both are ambiguous
  point,
  comma,
};

struct ParsedNumber {
  double value = 0;
  bool is_percent = false;    ///< it ends with %, which does not scale `value`
  bool is_ambiguous = false;  ///< its mark was taken to group thousands, but could be decimal
  std::optional<DecimalMark> implied_mark;  ///< set if only one decimal mark fits this spelling
};

/// Reads 7, -0.5, 1e6, 2,5, 60%, 1 000 and 1,234.5. The value is never infinite or NaN.
std::optional<ParsedNumber> parse_number(std::string_view text,
                                         DecimalMark mark = DecimalMark::likely_point);

/// Reads a text that is nothing but digits, perhaps after a minus, if the number fits the type.
template <class Whole = std::int64_t>
std::optional<Whole> parse_whole(std::string_view text, int base = 10) {
  Whole number = 0;
  const char* end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, number, base);
  return read.ec == std::errc{} && read.ptr == end ? std::optional(number) : std::nullopt;
}

/// Reads true, yes, x, on, 1 and their opposites, in any letter case.
std::optional<bool> parse_flag(std::string_view text);

/// Whether the text is empty, `none`, `null`, `n/a` or a dash.
bool means_nothing(std::string_view text);

/// Whether the text is `unlimited`, `infinite` or the like.
bool means_no_limit(std::string_view text);

/// Whether the text is what a spreadsheet shows for a formula that failed, such as `#REF!`.
bool is_error_value(std::string_view text);

/// Whether a key is there for people or other tools: it starts with `_`, `$` or `//`.
bool is_comment_key(std::string_view key);

/// Whether a text starts with one mark and ends with another, such as brackets.
inline bool is_enclosed(std::string_view text, char open, char close) {
  return text.size() >= 2 && text.front() == open && text.back() == close;
}

/// Whether it is in double quotes or in single ones.
inline bool is_quoted(std::string_view text) {
  return is_enclosed(text, '"', '"') || is_enclosed(text, '\'', '\'');
}

/// Trims white space, including the invisible characters that spreadsheets leave behind.
std::string_view without_padding(std::string_view text);

/// "3" for "3.0", which is how some programs export a numeric id. Other text stays as it is.
std::string without_zero_fraction(const std::string& text);

/// The same whole number with more or fewer zeros in front, if `is_known` accepts one.
std::optional<std::string> with_known_zeros(
    const std::string& digits, const std::function<bool(const std::string&)>& is_known);

}  // namespace perksim
