#pragma once

#include <string>
#include <string_view>

// Quotes the arguments of a Windows command line. It calls no Windows function, so it is tested on
// every system.

namespace perksim {

/// Quotes an argument for a program that is started directly, with no shell in between.
std::string windows_argument(std::string_view text);

/// Quotes an argument so that it means `text` in both cmd and PowerShell. No quoting protects `"`,
/// `$` or `%PATH%` in both, so such characters are escaped as in `<U+0024>`, which cannot occur in
/// a Windows path.
std::string windows_shell_word(std::string_view text);
/// Undoes those escapes in an argument that the shell has passed to this program.
std::string with_marks_restored(std::string_view word);

}  // namespace perksim
