#include "sim/read/formats/scalars.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <string>

#include "sim/base/decimal.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> folded_words) {
  constexpr std::size_t longest_word = 16;
  if (text.size() > longest_word) return false;
  return std::ranges::find(folded_words, fold(text)) != folded_words.end();
}

/// Replaces a Unicode minus by `-`, and each character that only ever groups thousands by a space.
std::string with_plain_signs(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, char>, 7> signs{{{"\u2212", '-'},
                                                                           {"\u00A0", ' '},
                                                                           {"\u202F", ' '},
                                                                           {"\u2009", ' '},
                                                                           {"\u2019", ' '},
                                                                           {"'", ' '},
                                                                           {"_", ' '}}};
  std::string plain;
  while (!text.empty()) {
    const auto* sign = std::ranges::find_if(
        signs, [&](const auto& candidate) { return text.starts_with(candidate.first); });
    plain += sign == signs.end() ? text[0] : sign->second;
    text.remove_prefix(sign == signs.end() ? 1 : sign->first.size());
  }
  return plain;
}

/// Whether `digits` is like 12,345,678.
bool is_grouped_by(std::string_view digits, char separator) {
  if (digits.starts_with('-')) digits.remove_prefix(1);
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits[0] == '0') return false;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const bool is_digit = digits[i] >= '0' && digits[i] <= '9';
    if ((digits.size() - i) % 4 == 0 ? digits[i] != separator : !is_digit) return false;
  }
  return true;
}

/// The position of the decimal mark, or the text's size if it has none.
std::size_t find_decimal_mark(std::string_view text, DecimalMark mark, ParsedNumber& number) {
  const std::size_t last = text.find_last_of(".,");
  if (last == std::string_view::npos) return text.size();
  const bool is_comma = text[last] == ',';
  const DecimalMark as_decimal = is_comma ? DecimalMark::comma : DecimalMark::point;
  const DecimalMark as_grouping = is_comma ? DecimalMark::point : DecimalMark::comma;
  if (!is_grouped_by(text, text[last])) {
    number.implied_mark = as_decimal;
    return last;
  }
  if (text.find(text[last]) != last) {
    number.implied_mark = as_grouping;
    return text.size();
  }
  if (mark == as_decimal || (mark == DecimalMark::likely_point && !is_comma)) return last;
  number.is_ambiguous = mark != as_grouping;
  return text.size();
}

}  // namespace

std::optional<ParsedNumber> parse_number(std::string_view text, DecimalMark mark) {
  ParsedNumber number;
  text = without_padding(text);
  number.is_percent = text.ends_with('%');
  if (number.is_percent) text = without_padding(text.substr(0, text.size() - 1));
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || (text[0] >= 'A' && text[0] <= 'z')) return std::nullopt;

  const std::string plain(trim(with_plain_signs(text)));
  const std::size_t decimal = find_decimal_mark(plain, mark, number);
  std::string digits = plain.substr(0, decimal);
  for (const char separator : {' ', ',', '.'}) {
    if (is_grouped_by(digits, separator)) std::erase(digits, separator);
  }
  if (decimal < plain.size()) digits += "." + plain.substr(decimal + 1);
  const auto value = decimal_number(digits);
  if (!value) return std::nullopt;
  number.value = *value;
  return number;
}

std::optional<bool> parse_flag(std::string_view text) {
  // Spreadsheets export TRUE and FALSE in their user's language.
  if (is_one_of(text, {"true", "yes", "y", "t", "x", "on", "✓", "✔", "wahr", "ja", "vrai", "oui",
                       "verdadero", "vero"})) {
    return true;
  }
  if (is_one_of(text, {"false", "no", "n", "f", "off", "falsch", "nein", "faux", "non", "falso"})) {
    return false;
  }
  const auto number = parse_number(text);
  if (number && (number->value == 0 || number->value == 1)) return number->value == 1;
  return std::nullopt;
}

bool means_nothing(std::string_view text) {
  return is_one_of(text, {"", "none", "null", "n/a", "–", "—", "[]"});  // folding drops "-"
}

bool means_no_limit(std::string_view text) {
  return is_one_of(text, {"unlimited", "nolimit", "infinite", "infinity", "inf", "∞"});
}

bool is_error_value(std::string_view text) {
  // LibreOffice numbers the errors that have no name.
  if (text.size() == 7 && text.starts_with("Err:5"))
    return decimal_number(text.substr(4)).has_value();
  if (!text.starts_with('#')) return false;
  // Spreadsheets export them in their user's language, and a tag starts with # too. These are the
  // ones without the capitals and closing mark of #REF! and #NAME?.
  static constexpr std::array<std::string_view, 6> unmarked{"#N/A", "#NV",  "#N/D",
                                                            "#N/B", "#Н/Д", "#GETTING_DATA"};
  if (std::ranges::count(unmarked, text) > 0) return true;
  const auto is_part = [](char c) {
    return (c >= 'A' && c <= 'Z') || c == '/' || c == '0' || (c & 0x80) != 0;
  };
  return text.size() >= 5 && (text.ends_with('!') || text.ends_with('?')) &&
         std::ranges::all_of(text.substr(1, text.size() - 2), is_part);
}

bool is_comment_key(std::string_view key) {
  return key.starts_with('_') || key.starts_with('$') || key.starts_with("//");
}

std::string_view without_padding(std::string_view text) {
  static constexpr std::array<std::string_view, 8> blanks{" ",      "\t",     "\r",     "\n",
                                                          "\u00A0", "\u200B", "\u3000", "\uFEFF"};
  const auto is_plain = [](char c) { return c > ' ' && c < '\x7F'; };
  std::size_t before = 0;
  while (!text.empty() && text.size() != before &&
         !(is_plain(text.front()) && is_plain(text.back()))) {
    before = text.size();
    for (const std::string_view blank : blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::optional<std::string> with_known_zeros(
    const std::string& digits, const std::function<bool(const std::string&)>& is_known) {
  constexpr std::size_t widest = 10;
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos || digits.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  for (std::string padded = digits.substr(first); padded.size() <= widest; padded.insert(0, "0")) {
    if (is_known(padded)) return padded;
  }
  return std::nullopt;
}

std::string without_zero_fraction(const std::string& text) {
  const std::size_t point = text.find_first_not_of("0123456789");
  const bool is_whole = point > 0 && point != std::string::npos && text[point] == '.' &&
                        text.find_first_not_of('0', point + 1) == std::string::npos;
  return is_whole ? text.substr(0, point) : text;
}

}  // namespace perksim
