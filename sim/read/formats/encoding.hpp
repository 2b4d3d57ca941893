#pragma once

#include <string>

// Turns the bytes of a text file into UTF-8, which is the only encoding inside the program.

namespace perksim {

struct DecodedText {
  std::string text;              ///< UTF-8, with no byte order mark
  bool is_windows_1252 = false;  ///< the bytes were not valid UTF-8, so this encoding was assumed
};

/// Decodes UTF-8, UTF-16 or UTF-32 in either byte order, and anything else as Windows-1252. It
/// never fails: an invalid UTF-16 or UTF-32 code unit becomes U+FFFD.
DecodedText decode_text(std::string bytes);

}  // namespace perksim
