#pragma once

#include <string>
#include <string_view>

namespace perksim {

struct DecodedText {
  std::string text;              ///< UTF-8, with no byte order mark
  bool is_windows_1252 = false;  ///< a guess: the bytes were no Unicode
};

/// From UTF-8, UTF-16 or UTF-32 in either byte order, or else Windows-1252.
DecodedText decode_text(std::string bytes);

void append_utf8(std::string& text, char32_t code);

/// Without the blanks at its ends, the invisible ones that spreadsheets leave included.
std::string_view without_padding(std::string_view text);

}  // namespace perksim
