#include "sim/read/formats/script/decoding.hpp"

#include <charconv>

#include "sim/base/utf8.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::script {
namespace {

bool take_prefix(std::string_view& rest, std::string_view prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest.remove_prefix(prefix.size());
  return true;
}

bool take_line_break(std::string_view& rest) {
  return take_prefix(rest, "\r\n") || take_prefix(rest, "\r") || take_prefix(rest, "\n");
}

std::string_view take_all(std::string_view& rest, std::string_view characters) {
  const std::string_view taken = rest.substr(0, rest.find_first_not_of(characters));
  rest.remove_prefix(taken.size());
  return taken;
}

char32_t take_code(std::string_view& rest, std::size_t max_digits, int base) {
  std::uint32_t code = 0xFFFD;
  const char* start = rest.data();
  const auto read = std::from_chars(start, start + std::min(max_digits, rest.size()), code, base);
  rest.remove_prefix(read.ptr - start);
  return code;
}

/// What follows \u.
char32_t take_unicode(std::string_view& rest) {
  if (take_prefix(rest, "{")) {
    const char32_t code = take_code(rest, 8, 16);
    take_prefix(rest, "}");
    return code;
  }
  const char32_t high = take_code(rest, 4, 16);
  if (!is_high_surrogate(high) || !take_prefix(rest, "\\u")) return high;
  return join_surrogates(high, take_code(rest, 4, 16));
}

/// What follows a backslash.
void take_escape(std::string_view& rest, Language language, std::string& text) {
  const bool is_lua = language == Language::lua;
  if (take_line_break(rest)) {
    if (is_lua) text += '\n';
  } else if (take_prefix(rest, "u")) {
    append_utf8(text, take_unicode(rest));
  } else if (language == Language::gdscript && take_prefix(rest, "U")) {
    append_utf8(text, take_code(rest, 6, 16));
  } else if (is_lua && take_prefix(rest, "z")) {
    take_all(rest, " \t\r\n");
  } else if (rest[0] == 'x' || (rest[0] >= '0' && rest[0] <= '9')) {
    const char32_t code =
        take_prefix(rest, "x") ? take_code(rest, 2, 16) : take_code(rest, 3, is_lua ? 10 : 8);
    if (is_lua) text += static_cast<char>(code);
    if (!is_lua) append_utf8(text, code);
  } else {
    const std::string_view letters = language == Language::javascript ? "bfnrtv" : "bfnrtva";
    const std::size_t letter = letters.find(rest[0]);
    text += letter == std::string_view::npos ? rest[0] : "\b\f\n\r\t\v\a"[letter];
    rest.remove_prefix(1);
  }
}

/// Lua's escapes make bytes, which need not be characters.
std::string as_utf8(const std::string& bytes) {
  std::string text;
  for_each_character(bytes, [&](std::int32_t code, std::string_view character) {
    text += code < 0 ? "\xEF\xBF\xBD" : character;
  });
  return text;
}

std::optional<std::string> decode_whole(std::string_view digits, int base) {
  const auto number = parse_whole<std::uint64_t>(digits, base);
  return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

}  // namespace

std::string decode_string(std::string_view written, Language language) {
  const bool is_long = written[0] == '[';
  const bool is_raw = is_long || written[0] == 'r';
  if (!is_long && written[0] != written.back()) written.remove_prefix(1);
  std::size_t quote = is_long ? written.find('[', 1) + 1 : 1;
  if (written.starts_with(R"(""")") || written.starts_with("'''")) quote = 3;
  std::string_view rest = written.substr(quote, written.size() - 2 * quote);
  if (is_long) take_line_break(rest);
  if (rest.find('\\') == std::string_view::npos && rest.find('\r') == std::string_view::npos) {
    return std::string(rest);
  }
  std::string text;
  while (!rest.empty()) {
    if (take_line_break(rest)) {
      text += '\n';
    } else if (!is_raw && rest.size() > 1 && take_prefix(rest, "\\")) {
      take_escape(rest, language, text);
    } else {
      text += rest[0];
      rest.remove_prefix(1);
    }
  }
  return as_utf8(text);
}

std::optional<std::string> decode_number(std::string_view written) {
  std::string plain(written);
  std::erase(plain, '_');
  if (plain.ends_with('n')) plain.pop_back();
  std::string_view rest = plain;
  if (take_prefix(rest, "0x") || take_prefix(rest, "0X")) return decode_whole(rest, 16);
  if (take_prefix(rest, "0o") || take_prefix(rest, "0O")) return decode_whole(rest, 8);
  if (take_prefix(rest, "0b") || take_prefix(rest, "0B")) return decode_whole(rest, 2);
  constexpr std::string_view digits = "0123456789";
  take_all(rest, "0");
  std::string number(take_all(rest, digits));
  if (number.empty()) number = "0";
  if (take_prefix(rest, ".")) {
    const std::string_view fraction = take_all(rest, digits);
    number.append(".").append(fraction.empty() ? "0" : fraction);
  }
  if (take_prefix(rest, "e") || take_prefix(rest, "E")) {
    number += take_prefix(rest, "+") || !take_prefix(rest, "-") ? "e" : "e-";
    const std::string_view exponent = take_all(rest, digits);
    if (exponent.empty()) return std::nullopt;
    number += exponent;
  }
  return rest.empty() ? std::optional(number) : std::nullopt;
}

}  // namespace perksim::script
