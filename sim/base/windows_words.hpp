#pragma once

#include <string>
#include <string_view>

// Words of a Windows command line. This is plain text work, so it is tested on every system.

namespace perksim {

/// In double quotes, as a Windows program splits its command line. No shell must come between.
std::string windows_argument(std::string_view text);

/// A word that means `text` in both cmd and PowerShell. No quoting tames `"`, `$` or `%PATH%` in
/// both, so such marks are spelled `<U+0024>`, which no Windows path can hold.
std::string windows_shell_word(std::string_view text);
/// The text of such a word, once the shell has passed it on.
std::string with_marks_restored(std::string_view word);

}  // namespace perksim
