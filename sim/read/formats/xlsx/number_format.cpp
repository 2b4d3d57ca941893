#include "sim/read/formats/xlsx/number_format.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "sim/base/decimal.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

using FormatSection = NumberFormat::Section;
using SectionKind = FormatSection::Kind;

/// The characters of one section that say how to show the number, in lower case.
struct FormatSymbols {
  std::string symbols;
  bool has_words = false;   ///< it shows some text of its own
  bool is_elapsed = false;  ///< it has [h], [m] or [s]
  FormatSection section;
};

/// Square brackets hold a condition, a unit of elapsed time, a currency, a language or a colour.
void read_format_brackets(std::string_view inside, FormatSymbols& read) {
  const std::string_view signs = inside.substr(0, inside.find_first_not_of("<=>"));
  if (!signs.empty()) {
    const auto has = [&](char sign) { return signs.find(sign) != std::string_view::npos; };
    read.section.takes_below = has('<');
    read.section.takes_equal = has('=');
    read.section.takes_above = has('>');
    read.section.bound = decimal_number(trim(inside.substr(signs.size()))).value_or(0);
  } else if (!inside.empty() && inside.find_first_not_of("hmsHMS") == std::string_view::npos) {
    read.is_elapsed = true;
  }
}

/// Takes the first section, and the semicolon after it, off `code`.
FormatSymbols take_format_section(std::string_view& code) {
  FormatSymbols read;
  const auto take = [&](std::size_t count) { code.remove_prefix(std::min(count, code.size())); };
  while (!code.empty() && code[0] != ';') {
    const char c = code[0];
    take(1);
    if (c == '"' || c == '[') {
      const std::string_view inside = code.substr(0, code.find(c == '"' ? '"' : ']'));
      if (c == '[') read_format_brackets(inside, read);
      read.has_words |= c == '"';
      take(inside.size() + 1);
    } else if (c == '\\' || c == '_' || c == '*') {
      // The next character is shown as it is, sets the width of a gap, or fills the cell.
      read.has_words |= c == '\\';
      take(1);
    } else {
      read.symbols += c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
    }
  }
  take(1);
  return read;
}

SectionKind kind_of_section(const FormatSymbols& read) {
  const std::string_view symbols = read.symbols;
  const auto has_any = [&](const char* marks) {
    return symbols.find_first_of(marks) != std::string_view::npos;
  };
  const auto has = [&](const char* word) { return symbols.find(word) != std::string_view::npos; };
  if (read.is_elapsed) return SectionKind::duration;
  if (has("%")) return SectionKind::percent;
  // The only digits in a time are the fractions of its seconds. Some programs translate "General".
  const bool has_digits = has_any("0#?") && !has("s.0") && !has("s,0");
  if (has_digits || has("general") || has("standard")) return SectionKind::number;
  if (has_any("yd")) return SectionKind::date;
  if (has_any("hs")) return SectionKind::time;
  return has("m") ? SectionKind::date : SectionKind::words;
}

FormatSection section_of(const FormatSymbols& read) {
  FormatSection section = read.section;
  section.kind = kind_of_section(read);
  if (!read.has_words && read.symbols.find_first_not_of("0#") == std::string::npos) {
    section.digits = static_cast<std::size_t>(std::ranges::count(read.symbols, '0'));
  }
  return section;
}

/// A sheet shows at most 15 digits, which hides the rounding of its arithmetic. A whole number
/// keeps all of its own, since it may be an id.
std::string with_shown_digits(double number) {
  if (number != std::floor(number)) {
    number = decimal_number(fmt::format("{:.15g}", number)).value_or(number);
  }
  return fmt::format("{}", number);
}

constexpr std::int64_t seconds_in_a_day = 86'400;

std::string clock_text(std::int64_t seconds) {
  const std::string text = fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
  return seconds % 60 == 0 ? text : fmt::format("{}:{:02}", text, seconds % 60);
}

std::string calendar_text(std::int64_t day, bool from_1904) {
  namespace chrono = std::chrono;
  // Counting from 1900 includes a 29 February that the year did not have.
  constexpr int false_leap_day = 60;
  if (!from_1904 && day == false_leap_day) return "1900-02-29";
  if (!from_1904) day -= day > false_leap_day ? 2 : 1;
  const chrono::sys_days first = chrono::year(from_1904 ? 1904 : 1900) / 1 / 1;
  const chrono::year_month_day date(first + chrono::days(day));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

CellContent date_or_time(double days, SectionKind kind, bool from_1904) {
  const CellFlaw flaw = kind == SectionKind::date ? CellFlaw::date : CellFlaw::time;
  constexpr double after_year_9999 = 2'958'466;
  if (days < 0 || days >= after_year_9999) return {with_shown_digits(days), NodeKind::text, flaw};
  const std::int64_t seconds = std::llround(days * seconds_in_a_day);
  if (flaw == CellFlaw::time) {
    return {clock_text(kind == SectionKind::time ? seconds % seconds_in_a_day : seconds),
            NodeKind::text, flaw};
  }
  std::string text = calendar_text(seconds / seconds_in_a_day, from_1904);
  if (seconds % seconds_in_a_day != 0) text += " " + clock_text(seconds % seconds_in_a_day);
  return {std::move(text), NodeKind::text, flaw};
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
  constexpr std::size_t sections_for_numbers = 3;  // a fourth is for text
  do {
    sections_.push_back(section_of(take_format_section(code)));
  } while (!code.empty() && sections_.size() < sections_for_numbers);
}

NumberFormat NumberFormat::built_in(unsigned id) {
  const auto is_in = [&](unsigned first, unsigned last) { return id >= first && id <= last; };
  // 27 to 36 and 50 to 58 are Chinese, Japanese and Korean, and those from 59 on are Thai. A few
  // are a time in one of these languages and a date in another.
  if (is_in(9, 10) || is_in(67, 68)) return NumberFormat("0%");
  if (id == 46 || id == 79) return NumberFormat("[h]");
  if (is_in(18, 21) || is_in(32, 33) || is_in(45, 47) || is_in(75, 76) || is_in(78, 80)) {
    return NumberFormat("h");
  }
  if (is_in(14, 22) || is_in(27, 36) || is_in(50, 58) || is_in(71, 81)) return NumberFormat("d");
  return NumberFormat();
}

const NumberFormat::Section& NumberFormat::section_for(double number) const {
  auto chosen = sections_.begin();
  if (std::ranges::any_of(sections_, &Section::has_condition)) {
    chosen = std::ranges::find_if(sections_, [&](const Section& section) {
      if (number == section.bound) return section.takes_equal;
      return number < section.bound ? section.takes_below : section.takes_above;
    });
  } else if (number <= 0) {
    chosen += std::min<std::ptrdiff_t>(number < 0 ? 1 : 2, std::ssize(sections_));
  }
  // A section that shows only a dash or a word does not change what the number is.
  return chosen == sections_.end() || chosen->kind == SectionKind::words ? sections_[0] : *chosen;
}

CellContent NumberFormat::show(double number, bool from_1904) const {
  const Section& section = section_for(number);
  if (section.kind == SectionKind::percent) return {fmt::format("{:.15g}%", 100 * number)};
  if (section.kind != SectionKind::number && section.kind != SectionKind::words) {
    return date_or_time(number, section.kind, from_1904);
  }
  std::string text = with_shown_digits(number);
  if (text.size() < section.digits && text.find_first_not_of("0123456789") == std::string::npos) {
    text.insert(0, section.digits - text.size(), '0');
  }
  return {std::move(text), NodeKind::number};
}

CellContent iso_date_content(std::string text) {
  const bool has_day = text.size() > 4 && text[4] == '-';
  if (text.ends_with('Z')) text.pop_back();
  if (text.ends_with(".000")) text.resize(text.size() - 4);
  if (has_day && text.ends_with("T00:00:00")) text.resize(text.rfind('T'));
  if (has_day) std::ranges::replace(text, 'T', ' ');
  return {std::move(text), NodeKind::text, has_day ? CellFlaw::date : CellFlaw::time};
}

}  // namespace perksim
