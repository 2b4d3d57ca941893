#include "sim/base/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

#include <fmt/format.h>
#include <utf8proc.h>

#include "sim/base/utf8.hpp"
#include "sim/base/windows_words.hpp"

namespace perksim {
namespace {

bool is_separator(utf8proc_int32_t code) {
  return code == '_' || code == '-' || code == ' ' || code == '\t' || code == 0xA0;
}

/// Characters that a terminal obeys, or that reorder the text around them.
bool is_control(utf8proc_int32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

/// Applies Unicode normalisation form NFKC, so that a combining accent or a full-width letter
/// equals the usual character. Invalid UTF-8 stays as it is.
std::string normalised(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }))
    return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

}  // namespace

std::string fold(std::string_view text) {
  std::string folded;
  for_each_character(normalised(text), [&](utf8proc_int32_t code, std::string_view bytes) {
    if (code < 0) {
      folded += bytes;
    } else if (!is_separator(code)) {
      append_utf8(folded, utf8proc_tolower(code));
    }
  });
  return folded;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  std::string joined;
  for (const auto& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string join_with_and(std::span<const std::string> pieces) {
  if (pieces.size() < 2) return join(pieces, "");
  return join(pieces.first(pieces.size() - 1), ", ") + " and " + pieces.back();
}

bool glob_matches(std::string_view pattern, std::string_view text) {
  std::size_t at = 0;
  std::size_t star = std::string_view::npos;
  std::size_t star_end = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      star_end = i;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[i])) {
      ++at;
      ++i;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      i = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() - a.size() > limit) return limit + 1;
  // Only a band around the diagonal can stay within the limit, so long texts cost linear time.
  std::vector<std::size_t> before(b.size() + 1, limit + 1);
  std::vector<std::size_t> row(b.size() + 1, limit + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::iota(last.begin(), last.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::size_t first = i > limit ? i - limit : 1;
    std::size_t least = row[first - 1] = first == 1 ? i : limit + 1;
    for (std::size_t j = first; j <= std::min(b.size(), i + limit); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    if (least > limit) return limit + 1;
    before.swap(last);
    last.swap(row);
  }
  return std::min(last.back(), limit + 1);
}

std::optional<std::string> nearest(std::string_view typed, std::span<const std::string> known) {
  const std::string folded = fold(typed);
  std::size_t limit = std::clamp<std::size_t>((folded.size() + 1) / 3, 1, 3);
  std::optional<std::string> best;
  for (const auto& name : known) {
    const std::size_t distance = edit_distance(folded, fold(name), limit);
    if (distance > limit) continue;
    best = name;
    if (distance == 0) break;
    limit = distance - 1;
  }
  return best;
}

std::string suggest(std::string_view typed, std::span<const std::string> known) {
  constexpr std::size_t max_listed = 16;
  if (known.empty()) return "there is none to choose from";
  if (const auto name = nearest(typed, known)) return "did you mean " + in_quotes(*name) + "?";
  const auto listed = known.first(std::min(known.size(), max_listed));
  return "choose from " + printable(join(listed, ", ")) +
         (known.size() > max_listed ? ", ..." : "");
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view /*bytes*/) {
    width += code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
  });
  return width;
}

std::string printable(std::string_view text) {
  std::string shown;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    if (code < 0) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    } else if (code == '\n') {
      shown += "\\n";
    } else if (code == '\t') {
      shown += "\\t";
    } else if (is_control(code)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += bytes;
    }
  });
  return shown;
}

std::string_view truncate_utf8(std::string_view text, std::size_t max_bytes) {
  std::size_t kept = std::min(text.size(), max_bytes);
  while (kept > 0 && kept < text.size() && is_continuation_byte(text[kept])) --kept;
  return text.substr(0, kept);
}

std::string in_quotes(std::string_view text) {
  const std::string_view kept = truncate_utf8(text, 120);
  return fmt::format("\"{}{}\"", printable(kept), kept.size() < text.size() ? "..." : "");
}

std::string quoted_list(const std::vector<std::string>& names) {
  constexpr std::size_t max_listed = 24;
  std::vector<std::string> pieces(std::min(names.size(), max_listed));
  for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i] = in_quotes(names[i]);
  if (names.size() > max_listed) pieces.push_back(with_commas(names.size() - max_listed) + " more");
  return join_with_and(pieces);
}

bool is_plain_word(std::string_view text, std::string_view marks) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           marks.find(c) != std::string_view::npos;
  });
}

std::string shell_word(std::string_view text) {
#ifdef _WIN32
  return windows_shell_word(text);
#else
  if (is_plain_word(text, "_-+=:,./%@")) return std::string(text);
  const auto quoted = [](std::string_view plain) {
    std::string word = "'";
    for (const char c : plain) word += c == '\'' ? "'\\''" : std::string(1, c);
    return word + "'";
  };
  if (printable(text) == text) return quoted(text);
  // A terminal must not get these bytes, so the shell is told to make them.
  std::string escaped;
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '\\';
    escaped +=
        is_plain ? std::string(1, c) : fmt::format("\\0{:03o}", static_cast<unsigned char>(c));
  }
  return "\"$(printf %b " + quoted(escaped) + ")\"";
#endif
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(std::uint64_t count, std::string_view noun, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(count), plural);
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace perksim
