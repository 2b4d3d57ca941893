#include "sim/read/formats/encoding.hpp"

#include <array>
#include <optional>

#include <utf8proc.h>

namespace perksim {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t replacement_character = 0xFFFD;

struct WideEncoding {
  std::string_view mark;  ///< as long as one code unit
  bool big_endian;
};

/// UTF-32 comes first, since its little-endian mark starts like that of UTF-16.
constexpr std::array<WideEncoding, 4> wide_encodings{{{"\xFF\xFE\0\0"sv, false},
                                                      {"\0\0\xFE\xFF"sv, true},
                                                      {"\xFF\xFE"sv, false},
                                                      {"\xFE\xFF"sv, true}}};

/// With no mark, UTF-16 shows by the zero half of its ASCII characters.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  const std::string_view start = bytes.substr(0, 200);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[1] > start.size() / 5 && zeros[0] < zeros[1] / 4 + 1) return wide_encodings[2];
  if (zeros[0] > start.size() / 5 && zeros[1] < zeros[0] / 4 + 1) return wide_encodings[3];
  return std::nullopt;
}

std::string from_wide(std::string_view bytes, const WideEncoding& encoding) {
  const std::size_t width = encoding.mark.size();
  const auto unit_at = [&](std::size_t at) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i) {
      const std::size_t byte = at + (encoding.big_endian ? i : width - 1 - i);
      unit = (unit << 8) | static_cast<unsigned char>(bytes[byte]);
    }
    return unit;
  };
  std::string text;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    char32_t code = unit_at(at);
    if (code >> 10 == 0xD800 >> 10 && unit_at(at + width) >> 10 == 0xDC00 >> 10) {
      at += width;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
    }
    append_utf8(text, code);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         static_cast<utf8proc_ssize_t>(bytes.size()), &code);
    if (length <= 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  // Only the bytes 0x80 to 0x9F differ from Unicode.
  constexpr std::u16string_view upper = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(upper.size() == 0x20);
  std::string text;
  for (const unsigned char byte : bytes) {
    append_utf8(text, byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte);
  }
  return text;
}

}  // namespace

DecodedText decode_text(std::string bytes) {
  if (const auto encoding = wide_encoding_of(bytes)) bytes = from_wide(bytes, *encoding);
  std::size_t start = 0;
  while (std::string_view(bytes).substr(start).starts_with(utf8_mark)) start += utf8_mark.size();
  bytes.erase(0, start);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the end-of-file mark of DOS
  if (is_utf8(bytes)) return {std::move(bytes)};
  return {from_windows_1252(bytes), true};
}

void append_utf8(std::string& text, char32_t code) {
  const bool valid = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(
      static_cast<utf8proc_int32_t>(valid ? code : replacement_character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string_view without_padding(std::string_view text) {
  static constexpr std::array<std::string_view, 8> blanks{" ",      "\t",     "\r",     "\n",
                                                          "\u00A0", "\u200B", "\u3000", utf8_mark};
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

}  // namespace perksim
