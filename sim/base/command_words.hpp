#pragma once

#include <string>
#include <string_view>
#include <vector>

// The words of a suggested command, written so that perksim's own parser reads them as meant. A
// user's path or name may start with a dash, and would then be taken for an option.

namespace perksim {

/// The operand that names this file or folder.
std::string path_operand(const std::string& path);
/// Adds an option and its value, as one word with `=` between them if need be.
void add_option(std::vector<std::string>& words, std::string_view name, const std::string& value);
/// The same as text for a hint, quoted for a shell.
std::string shell_option(std::string_view name, const std::string& value);

}  // namespace perksim
