#include "sim/base/windows_words.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

struct MarkSpelling {
  std::string_view mark;
  std::string_view spelled;
};

/// The first keeps a text that already looks spelled out as it is. PowerShell takes the last three
/// for double quotes.
constexpr std::array<MarkSpelling, 8> mark_spellings{{{"<U+", "<U+003C>U+"},
                                                      {"\"", "<U+0022>"},
                                                      {"$", "<U+0024>"},
                                                      {"%", "<U+0025>"},
                                                      {"`", "<U+0060>"},
                                                      {"\u201C", "<U+201C>"},
                                                      {"\u201D", "<U+201D>"},
                                                      {"\u201E", "<U+201E>"}}};

/// With one side of each spelling replaced by the other, except for the mark `spared`.
std::string respelled(std::string_view text, std::string_view MarkSpelling::*from,
                      std::string_view MarkSpelling::*to, std::string_view spared = {}) {
  std::string result;
  while (!text.empty()) {
    const auto* const found = std::ranges::find_if(mark_spellings, [&](const MarkSpelling& each) {
      return each.mark != spared && text.starts_with(each.*from);
    });
    const bool is_mark = found != mark_spellings.end();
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
  const std::string_view spared = std::ranges::count(text, '%') == 1 ? "%" : "";
  return windows_argument(
      respelled(printable(text), &MarkSpelling::mark, &MarkSpelling::spelled, spared));
}

std::string with_marks_restored(std::string_view word) {
  return respelled(word, &MarkSpelling::spelled, &MarkSpelling::mark);
}

}  // namespace perksim
