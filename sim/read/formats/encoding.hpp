#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Turns the bytes of a text file into UTF-8, which is the only encoding inside the program.

namespace perksim {

struct DecodedText {
  std::string text;              ///< UTF-8, with no byte order mark
  bool is_windows_1252 = false;  ///< the bytes were not valid UTF-8, so this encoding was assumed
};

/// Decodes UTF-8, UTF-16 or UTF-32 in either byte order, and anything else as Windows-1252. It
/// never fails: an invalid UTF-16 or UTF-32 code unit becomes U+FFFD.
DecodedText decode_text(std::string bytes);

/// The character of two UTF-16 code units, as escapes such as `\uD83D\uDE00` give them; U+FFFD if
/// they are no surrogate pair.
char32_t join_surrogates(char32_t high, char32_t low);

inline bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code < 0xDC00; }

// The two steps of `decode_text`, for a file that is read a part at a time.

/// Turns the parts of a UTF-16 or UTF-32 file into UTF-8, and passes those of any other through.
class WideDecoder {
 public:
  static constexpr std::size_t sample_bytes = 200;

  /// `start` is at least the file's first `sample_bytes`, or all of it.
  explicit WideDecoder(std::string_view start);
  /// A part may end within a character, which then comes with the next.
  std::string decode(std::string part);

  struct Encoding;

 private:
  const Encoding* encoding_;
  std::string held_;
};

/// Leaves UTF-8 as it is, and takes anything else for Windows-1252.
DecodedText decode_narrow(std::string bytes);

}  // namespace perksim
