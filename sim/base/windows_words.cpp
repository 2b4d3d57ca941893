#include "sim/base/windows_words.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

struct Escape {
  std::string_view mark;
  std::string_view spelled;
};

/// The first protects text that already looks like an escape. PowerShell takes the last three for
/// double quotes.
constexpr std::array<Escape, 8> escapes{{{"<U+", "<U+003C>U+"},
                                         {"\"", "<U+0022>"},
                                         {"$", "<U+0024>"},
                                         {"%", "<U+0025>"},
                                         {"`", "<U+0060>"},
                                         {"\u201C", "<U+201C>"},
                                         {"\u201D", "<U+201D>"},
                                         {"\u201E", "<U+201E>"}}};

/// Escapes or unescapes, by replacing one side of each pair by the other. It skips `except`.
std::string translate(std::string_view text, std::string_view Escape::*from,
                      std::string_view Escape::*to, std::string_view except = {}) {
  std::string result;
  while (!text.empty()) {
    const auto* const found = std::ranges::find_if(escapes, [&](const Escape& each) {
      return each.mark != except && text.starts_with(each.*from);
    });
    const bool is_mark = found != escapes.end();
    result += is_mark ? found->*to : text.substr(0, 1);
    text.remove_prefix(is_mark ? (found->*from).size() : 1);
  }
  return result;
}

}  // namespace

std::string windows_argument(std::string_view text) {
  std::string word = "\"";
  std::size_t backslashes = 0;  // a row of them is doubled if a quote follows
  for (const char c : text) {
    if (c == '"') word.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    word += c;
  }
  return word.append(backslashes, '\\') + '"';
}

std::string windows_shell_word(std::string_view text) {
  if (is_plain_word(text, "_-+=:./\\")) return std::string(text);
  // A lone % names no variable, and "rate=20%" should stay readable.
  const std::string_view except = std::ranges::count(text, '%') == 1 ? "%" : "";
  return windows_argument(translate(printable(text), &Escape::mark, &Escape::spelled, except));
}

std::string with_marks_restored(std::string_view word) {
  return translate(word, &Escape::spelled, &Escape::mark);
}

}  // namespace perksim
