#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <utf8proc.h>

// Reads and writes UTF-8 a character at a time, through utf8proc.

namespace perksim {

/// Calls `visit(code_point, bytes)` for each character. A byte that is not valid UTF-8 is visited
/// by itself, with the code point -1.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    std::int32_t code = static_cast<unsigned char>(text[0]);
    const auto read = code < 0x80
                          ? 1
                          : utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             static_cast<utf8proc_ssize_t>(text.size()), &code);
    const std::size_t length = read > 0 ? static_cast<std::size_t>(read) : 1;
    visit(read > 0 ? code : -1, std::string_view(text.data(), length));
    text.remove_prefix(length);
  }
}

inline bool is_utf8(std::string_view bytes) {
  bool is_valid = true;
  for_each_character(bytes,
                     [&](std::int32_t code, std::string_view /*bytes*/) { is_valid &= code >= 0; });
  return is_valid;
}

/// Appends a character. A surrogate, or a number past the end of Unicode, becomes U+FFFD.
inline void append_utf8(std::string& text, char32_t code) {
  const auto wanted = static_cast<utf8proc_int32_t>(code);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length =
      utf8proc_encode_char(utf8proc_codepoint_valid(wanted) ? wanted : 0xFFFD, bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

}  // namespace perksim
