#include "sim/read/formats/encoding.hpp"

#include <array>
#include <string_view>

#include <boost/endian/arithmetic.hpp>
#include <boost/locale/utf.hpp>

#include "sim/base/utf8.hpp"

namespace perksim {

struct WideDecoder::Encoding {
  std::string_view byte_order_mark;
  std::string (*decode)(std::string_view bytes);
  std::size_t (*whole_bytes)(std::string_view bytes);
};

namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Decodes UTF-16 or UTF-32. `Unit` is a Boost.Endian integer that gives the width and byte order.
///
/// Boost's decoder is called for each character, because its whole-string conversions also drop the
/// unit after a lone surrogate, which may be a closing quote or a line end. UTF-32 goes through it
/// too, since some converters only widen the units of UTF-16 and leave the surrogate pairs.
template <class Unit>
std::string from_wide(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  const auto* unit = reinterpret_cast<const Unit*>(bytes.data());
  const Unit* const end = unit + bytes.size() / sizeof(Unit);
  std::string text;
  while (unit != end) {
    const Unit* const first = unit;
    const char32_t code =
        *unit > 0xFFFF ? char32_t{*unit++} : utf::utf_traits<char16_t>::decode(unit, end);
    if (!utf::is_valid_codepoint(code)) unit = first + 1;
    append_utf8(text, code);
  }
  return text;
}

/// How many of the bytes are whole units, without the first half of a surrogate pair at their end.
template <class Unit>
std::size_t whole_characters_in(std::string_view bytes) {
  const auto* units = reinterpret_cast<const Unit*>(bytes.data());
  std::size_t count = bytes.size() / sizeof(Unit);
  if (count > 0 && is_high_surrogate(units[count - 1])) --count;
  return count * sizeof(Unit);
}

using WideEncoding = WideDecoder::Encoding;

template <class Unit>
constexpr WideEncoding encoding_with(std::string_view byte_order_mark) {
  return {byte_order_mark, from_wide<Unit>, whole_characters_in<Unit>};
}

constexpr WideEncoding utf16_le = encoding_with<boost::endian::little_uint16_t>("\xFF\xFE"sv);
constexpr WideEncoding utf16_be = encoding_with<boost::endian::big_uint16_t>("\xFE\xFF"sv);
constexpr WideEncoding utf32_le = encoding_with<boost::endian::little_uint32_t>("\xFF\xFE\0\0"sv);
constexpr WideEncoding utf32_be = encoding_with<boost::endian::big_uint32_t>("\0\0\xFE\xFF"sv);

/// Null if the bytes are neither UTF-16 nor UTF-32.
const WideEncoding* wide_encoding_of(std::string_view bytes) {
  // UTF-32 comes first, since its little-endian mark starts like that of UTF-16.
  for (const WideEncoding* encoding : {&utf32_le, &utf32_be, &utf16_le, &utf16_be}) {
    if (bytes.starts_with(encoding->byte_order_mark)) return encoding;
  }
  // UTF-16 without a mark is recognised by the zero byte in each of its ASCII characters.
  const std::string_view start = bytes.substr(0, WideDecoder::sample_bytes);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[1] > start.size() / 5 && zeros[0] < zeros[1] / 4 + 1) return &utf16_le;
  if (zeros[0] > start.size() / 5 && zeros[1] < zeros[0] / 4 + 1) return &utf16_be;
  return nullptr;
}

/// This is a table and not a call to iconv, which a static program cannot use because glibc loads
/// each encoding as a shared module. iconv also fails on the five bytes that the encoding leaves
/// undefined, which here keep their value.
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
  if (const WideEncoding* encoding = wide_encoding_of(bytes)) bytes = encoding->decode(bytes);
  std::size_t start = 0;
  while (std::string_view(bytes).substr(start).starts_with(utf8_mark)) start += utf8_mark.size();
  bytes.erase(0, start);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the end-of-file mark of DOS
  return decode_narrow(std::move(bytes));
}

char32_t join_surrogates(char32_t high, char32_t low) {
  namespace utf = boost::locale::utf;
  const std::array units{high, low};
  const char32_t* unit = units.data();
  const char32_t code = utf::utf_traits<char16_t>::decode(unit, units.data() + units.size());
  return is_high_surrogate(high) && utf::is_valid_codepoint(code) ? code : 0xFFFD;
}

WideDecoder::WideDecoder(std::string_view start) : encoding_(wide_encoding_of(start)) {}

std::string WideDecoder::decode(std::string part) {
  if (encoding_ == nullptr) return part;
  part.insert(0, held_);
  const std::size_t whole = encoding_->whole_bytes(part);
  held_ = part.substr(whole);
  return encoding_->decode(std::string_view(part).substr(0, whole));
}

DecodedText decode_narrow(std::string bytes) {
  if (is_utf8(bytes)) return {std::move(bytes)};
  return {from_windows_1252(bytes), true};
}

}  // namespace perksim
